import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as b from '../../demo/build-blocks';
import { databaseBlock, databaseOf, row } from '../../demo/build-database';
import { newId } from '../../src/blocks/ids';
import { OPERATIONS, PENDING, recordPath } from '../../src/journal/layout';
import { moveFile, removeFile } from '../../src/kernel/files';
import { createSnapshot, tagPath } from '../../src/kernel/repo';
import { putDatabase } from '../support/databases';

// For every write, a workspace to make it in. A scene gives the arguments, or a function that makes them for each try.

const edited = (workspace) => workspace.withHistory(b.doc('Edited', 'old'), b.doc('Edited', 'new text'));
const picture = (name) => new File(['picked'], name);

async function unusedAsset(workspace, content = newId()) {
  const path = `assets/photo-${newId()}.png`;
  await workspace.writeText(`data/${path}`, content);
  return path;
}

async function usedAsset(workspace, content) {
  const path = await unusedAsset(workspace, content);
  await workspace.put(b.doc('Album', b.p(b.image('', path))));
  return path;
}

async function tree(workspace) {
  const top = await workspace.put(b.doc('Top', 'a'));
  await workspace.put(b.doc('Child', 'b'), `data/${workspace.notebook}/${top}`);
  return top;
}

async function template(workspace, text = '# Week') {
  const path = `weekly-${newId()}.md`;
  await workspace.writeText(`data/templates/${path}`, text);
  return path;
}

const keyed = new WeakSet();

/** Once only, since a new key empties the repo. */
async function ensureRepoKey(workspace) {
  if (!keyed.has(workspace)) await workspace.api('repo/initRepoKey');
  keyed.add(workspace);
}

export const SCENES = {
  timeline: {
    'timeline.create_node': async (workspace) => ({ name: 'x', scope: 'document', documentId: await tree(workspace) }),
    'timeline.rename_node': async (workspace) => ({ ...(await edited(workspace)), name: 'Other' }),
    'timeline.delete_node': edited,
    async 'timeline.rollback_document'(workspace) {
      const books = databaseOf('Books', 'Title');
      await putDatabase(workspace, books(row('Emma')));
      const [old, current] = [b.doc('Shelf', databaseBlock(books.id), 'old'), b.doc('Renamed', 'new text')];
      const args = await workspace.withHistory(old, current);
      await putDatabase(workspace, books());
      return args;
    },
    async 'timeline.rollback_block'(workspace) {
      const args = await edited(workspace);
      return { ...args, changeKey: (await workspace.changes(args.documentId, args.tag))[0].changeKey };
    },
    'timeline.restore_as_new': edited,
    async 'timeline.restore_block_state'(workspace) {
      const old = b.p('old');
      const args = await workspace.withHistory(b.doc('Block', old), b.doc('Block', b.edited(old, b.p('new'))));
      return { ...args, id: old.ID };
    },
    async 'timeline.link_node'(workspace) {
      await ensureRepoKey(workspace);
      await workspace.writeText(tagPath('sisyphustimelineOld'), await createSnapshot(workspace.kernel, 'Old'));
      return { tag: 'sisyphustimelineOld' };
    },
    async 'timeline.create_node, of the workspace'(workspace) {
      await ensureRepoKey(workspace);
      return { name: 'All', scope: 'global' };
    },
  },

  recovery: {
    async 'recovery.restore_deleted'(workspace) {
      const id = await workspace.put(b.doc('Alone', 'a'));
      await workspace.call('document.remove', { id });
      return { id };
    },
    async 'recovery.recover_assets'(workspace) {
      const path = await usedAsset(workspace);
      await workspace.call('file.delete_asset', { path, force: true });
      return { paths: [path] };
    },
    async 'recovery.undo, of a removal'(workspace) {
      const { operationId } = await workspace.call('document.remove', { id: await tree(workspace) });
      return { operationId };
    },
    async 'recovery.undo, of a write that was cut off'(workspace) {
      const args = await edited(workspace);
      const { operationId } = await workspace.call('timeline.rollback_document', args);
      await moveFile(workspace.kernel, recordPath(OPERATIONS, operationId), recordPath(PENDING, operationId));
      return { operationId };
    },
    async 'recovery.undo, of a renamed asset'(workspace) {
      const args = { oldPath: await usedAsset(workspace), newName: 'renamed' };
      return { operationId: (await workspace.call('file.rename_asset', args)).operationId };
    },
  },

  assets: {
    async 'file.upload_asset'() {
      const file = join(mkdtempSync(join(tmpdir(), 'archivist-')), 'scan.png');
      writeFileSync(file, 'scanned');
      return { file };
    },
    'file.upload_files': async () => ({ files: [picture('one.png'), picture('two.png')] }),
    'file.rename_asset': async (workspace) => ({ oldPath: await usedAsset(workspace), newName: 'renamed' }),
    'file.delete_asset': async (workspace) => ({ path: await usedAsset(workspace), force: true }),
    'file.remove_unused_assets': async (workspace) => ({
      paths: [await unusedAsset(workspace), await unusedAsset(workspace)],
    }),
    'file.remove_ticked_assets': async (workspace) => ({ paths: [await unusedAsset(workspace)], despite: [] }),
    'file.keep_assets': async (workspace) => ({ paths: [await unusedAsset(workspace)], keep: true }),
    'file.merge_assets': async (workspace) => ({
      groups: [[await usedAsset(workspace, 'twin'), await usedAsset(workspace, 'twin')]],
      despite: [],
    }),
    async 'file.relink_asset'(workspace) {
      const path = await usedAsset(workspace);
      await removeFile(workspace.kernel, `data/${path}`);
      return { path, to: await unusedAsset(workspace) };
    },
    'file.repair_import': async (workspace) => ({
      id: await workspace.put(b.doc('Imported', b.p(b.image('', 'lost.png')))),
      expected: ['lost.png'],
      files: new Map([['lost.png', picture('lost.png')]]),
    }),
  },

  templates: {
    'file.create_template': async () => ({ path: 'Weekly (v2).md', markdown: '# Week' }),
    'file.update_template': async (workspace) => ({ path: await template(workspace), markdown: '# Month' }),
    'file.delete_template': async (workspace) => ({ path: await template(workspace) }),
    async 'file.move_template'(workspace) {
      const path = await template(workspace);
      const conf = `data/${workspace.notebook}/.siyuan/conf.json`;
      const settings = { ...JSON.parse(await workspace.readText(conf)), dailyNoteTemplatePath: `/${path}` };
      await workspace.writeText(conf, JSON.stringify(settings));
      return { path, newPath: 'plans/' };
    },
    'file.save_doc_as_template': async (workspace) => ({ id: await tree(workspace), name: 'Saved' }),
    'file.create_doc_from_template': async (workspace) => ({
      path: await template(workspace, 'About .action{.title}'),
      parentID: workspace.notebook,
      title: 'From a template',
    }),
  },

  documents: {
    'document.create': async ({ notebook }) => ({ notebook, path: '/Inbox/Note', markdown: '# One\n\ntext' }),
    async 'document.ensure_link_targets'(workspace) {
      const { notebook } = workspace;
      const args = { notebook, parentId: await tree(workspace), mode: 'create', targets: [{ key: 'k', title: 'New' }] };
      return async () => {
        const preflight = await workspace.call('document.ensure_link_targets', { ...args, validateOnly: true });
        return { ...args, requestId: preflight.requestId, expectedStructureHash: preflight.expectedStructureHash };
      };
    },
    'document.rename': async (workspace) => ({ id: await tree(workspace), title: 'Renamed' }),
    'document.remove': async (workspace) => ({ id: await tree(workspace) }),
    async 'document.remove, with database rows'(workspace) {
      const books = databaseOf('Books', 'Title', 'Author');
      const bound = b.withAttributes(b.p('Emma'), { 'custom-avs': books.id });
      await putDatabase(workspace, books({ ...row('Emma', 'Austen'), bound: bound.ID }));
      await workspace.put(b.doc('Shelf', databaseBlock(books.id)));
      return { id: await workspace.put(b.doc('Read', bound)) };
    },
    'document.move': async (workspace) => ({ fromIDs: [await tree(workspace)], toID: await tree(workspace) }),
    async 'document.reorder'(workspace) {
      const parentID = await workspace.put(b.doc('Parent', 'a'));
      const child = (title) => workspace.put(b.doc(title, 'b'), `data/${workspace.notebook}/${parentID}`);
      return { parentID, orderedIDs: [await child('One'), await child('Two')] };
    },
    'document.set_attr': async (workspace) => ({ id: await tree(workspace), attrs: { memo: 'noted' } }),
    'document.duplicate': async (workspace) => ({ id: await tree(workspace) }),
    async 'document.heading_to_doc'(workspace) {
      const heading = b.h(1, 'Section');
      await workspace.put(b.doc('Long', 'intro', heading, 'body'));
      return { headingID: heading.ID, targetNotebook: workspace.notebook };
    },
    'document.doc_to_heading': async (workspace) => ({
      srcID: await workspace.put(b.doc('Short', 'body')),
      targetID: await workspace.put(b.doc('Long', 'intro')),
    }),
    'document.create_daily_note': async ({ notebook }) => ({ notebook }),
  },
};

/** Only SiYuan reads Markdown and renders templates. */
export const NEED_SIYUAN = ['file.create_doc_from_template', 'document.create', 'document.create_daily_note'];

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { keyOf } from '../../src/actions/switches';
import { newId } from '../../src/blocks/ids';
import { catalog } from '../../src/catalog';
import { LEVELS } from '../../src/kernel/access';
import { writeFile } from '../../src/kernel/files';
import { PNG } from '../assets/support';
import { onSiyuan } from '../support/workspace';
import { actionNamed, ALL_ON, useAgent } from './support';

const { workspace, folder, configure, call, operationCount } = useAgent();

const put = (...blocks) => workspace.put(b.doc('Secret title', ...(blocks.length > 0 ? blocks : ['Secret text'])));
const oneDocument = async () => ({ id: await put() });
const inNotebook = (args) => () => ({ notebook: workspace.notebook, ...args });
const localPath = () => join(folder, newId());

async function edited() {
  const paragraph = b.p('Secret text');
  const root = b.doc('Secret title', paragraph);
  const after = b.replace(root, paragraph.ID, b.edited(paragraph, b.p('Secret edit')));
  return { ...(await workspace.withHistory(root, after)), id: paragraph.ID };
}

const version = async () => (({ id, ...rest }) => rest)(await edited());
const removed = async () => workspace.call('document.remove', { id: await put() });

async function asset() {
  const path = `assets/${newId()}.png`;
  await writeFile(workspace.kernel, `data/${path}`, PNG);
  return path;
}

async function illustrated() {
  const path = await asset();
  return { id: await put(b.p(b.image('Secret figure', path))), path };
}

async function template() {
  const path = `${newId()}.md`;
  await workspace.writeText(`data/templates/${path}`, '# .action{.title}');
  return { path };
}

async function family() {
  const parentID = await put();
  const under = `data/${workspace.notebook}/${parentID}`;
  const ids = [await workspace.put(b.doc('Secret 1', 'a'), under), await workspace.put(b.doc('Secret 2', 'b'), under)];
  return { parentID, ids };
}

/** For each action: the level that it needs on the notebook, that on workspace files, and its arguments. */
const TABLE = {
  'timeline.list_nodes': ['r', 'none', async () => ({ scope: 'all', documentId: (await version()).documentId })],
  'timeline.list_versions': ['r', 'none', async () => ({ documentId: (await version()).documentId })],
  'timeline.create_node': ['rw', 'none', async () => ({ name: 'A', scope: 'document', documentId: await put() })],
  'timeline.rename_node': ['rw', 'none', async () => ({ ...(await version()), name: 'B' })],
  'timeline.compare_node': ['r', 'none', version],
  'timeline.delete_node': ['rwd', 'none', version],
  'timeline.rollback_document': ['rwd', 'none', version],
  'timeline.rollback_block': [
    'rwd',
    'none',
    async () => {
      const { documentId, tag } = await version();
      return { documentId, tag, changeKey: (await workspace.changes(documentId, tag))[0].changeKey };
    },
  ],
  'timeline.restore_as_new': ['rw', 'none', version],
  'timeline.block_history': ['r', 'none', async () => ({ id: (await edited()).id })],
  'timeline.restore_block_state': ['rwd', 'none', edited],

  'recovery.list_operations': ['none', 'none', () => ({})],
  'recovery.undo': ['rwd', 'none', async () => ({ operationId: (await removed()).operationId })],
  'recovery.list_deleted': ['none', 'none', () => removed().then(() => ({}))],
  'recovery.restore_deleted': ['rw', 'none', async () => ({ id: (await removed()).ids[0] })],
  'recovery.list_losses': ['none', 'none', () => ({})],
  'recovery.recover_assets': [
    'none',
    'rw',
    async () => ({ paths: [(await workspace.call('file.delete_asset', { path: await asset() })).path] }),
  ],

  'file.upload_asset': [
    'none',
    'rw',
    () => {
      const file = `${localPath()}.png`;
      writeFileSync(file, PNG);
      return { file };
    },
  ],
  'file.get_doc_assets': ['r', 'none', oneDocument],
  'file.audit_image_refs': ['r', 'none', async () => ({ id: await put(), expectedRefs: [] })],
  'file.read_image': ['r', 'r', illustrated],
  'file.get_image_ocr_text': ['r', 'r', async () => ({ path: (await illustrated()).path })],
  'file.list_unused_assets': ['none', 'r', () => ({})],
  'file.audit_assets': ['none', 'r', () => put(b.p(b.image('a', 'assets/secret.png'))).then(() => ({}))],
  'file.remove_unused_assets': ['none', 'rwd', async () => ({ paths: [await asset()] })],
  'file.rename_asset': ['rw', 'rw', async () => ({ oldPath: (await illustrated()).path, newName: 'renamed' })],
  'file.delete_asset': ['r', 'rwd', async () => ({ path: (await illustrated()).path, force: true })],
  'file.list_templates': ['none', 'r', () => ({})],
  'file.read_template': ['none', 'r', template],
  'file.create_template': ['none', 'rw', () => ({ path: `${newId()}.md`, markdown: 'a' })],
  'file.update_template': ['none', 'rw', async () => ({ ...(await template()), markdown: 'b' })],
  'file.delete_template': ['none', 'rwd', template],
  'file.move_template': ['none', 'rw', async () => ({ ...(await template()), newPath: `${newId()}.md` })],
  'file.save_doc_as_template': ['r', 'rw', async () => ({ id: await put(), name: newId() })],
  'file.create_doc_from_template': [
    'rw',
    'r',
    async () => ({ ...(await template()), parentID: workspace.notebook, title: 'New' }),
  ],
  'file.render': ['r', 'r', async () => ({ ...(await template()), id: await put() })],
  'file.check_template': ['none', 'r', template],
  'file.export_md': ['r', 'none', oneDocument],
  'file.export_markdown_snapshot': ['r', 'none', () => ({ notebookID: workspace.notebook, roots: ['/'], limit: 1 })],
  'file.export_resources': [
    'r',
    'r',
    async () => ({ paths: [await asset(), `/data/${workspace.notebook}/${await put()}.sy`] }),
  ],
  'file.extract_doc': ['r', 'r', async () => ({ id: await put(), outputDir: localPath() })],
  'file.sync_mirror': ['r', 'r', () => ({ notebookID: workspace.notebook, outputDir: localPath() })],

  'document.create': ['rw', 'none', inNotebook({ path: '/Created' })],
  'document.lookup': ['r', 'none', oneDocument],
  'document.ensure_link_targets': [
    'r',
    'none',
    async () => {
      const { parentID, ids } = await family();
      return inNotebook({ parentId: parentID, mode: 'resolve', targets: [{ key: 'a', id: ids[0] }] })();
    },
  ],
  'document.rename': ['rw', 'none', async () => ({ id: await put(), title: 'Renamed' })],
  'document.remove': ['rwd', 'none', oneDocument],
  'document.move': ['rw', 'none', async () => ({ fromIDs: [await put()], toID: await put() })],
  'document.reorder': [
    'rw',
    'none',
    async () => {
      const { parentID } = await family();
      const { docs } = await workspace.call('document.get_child_docs', { id: parentID });
      return { parentID, orderedIDs: docs.map(({ id }) => id).reverse() };
    },
  ],
  'document.get_child_blocks': ['r', 'none', oneDocument],
  'document.get_child_docs': ['r', 'none', () => ({ id: workspace.notebook })],
  'document.set_attr': ['rw', 'none', async () => ({ id: await put(), attrs: { memo: 'a' } })],
  'document.list_tree': ['r', 'none', inNotebook({})],
  'document.search_docs': ['r', 'none', inNotebook({ query: 'title' })],
  'document.get_doc': ['r', 'none', oneDocument],
  'document.get_outline': ['r', 'none', oneDocument],
  'document.create_daily_note': ['rw', 'none', inNotebook({})],
  'document.duplicate': ['rw', 'none', oneDocument],
  'document.heading_to_doc': [
    'rw',
    'none',
    async () => {
      const heading = b.h(2, 'Secret heading');
      await put(b.p('before'), heading, b.p('after'));
      return { headingID: heading.ID, targetNotebook: workspace.notebook };
    },
  ],
  'document.doc_to_heading': ['rw', 'none', async () => ({ srcID: await put(), targetID: await put() })],
};

const NEED_SIYUAN = /\.(render|export_md|save_doc_as_template|create_doc_from_template|create_daily_note)$/;

const reaches = (level, needed) => LEVELS.indexOf(level) >= LEVELS.indexOf(needed);

test('the table has every action', () => {
  expect(Object.keys(TABLE).sort()).toEqual(catalog.map(keyOf).sort());
});

test.for(Object.entries(TABLE))('%s at each level', async ([name, [onNotebook, onFiles, prepare]], { skip }) => {
  if (!onSiyuan && NEED_SIYUAN.test(name)) skip("needs SiYuan's template engine or exporter");
  const args = await prepare();
  const attempt = async (notebook, files, extra) => {
    await configure({ permissions: { [workspace.notebook]: notebook, files }, actions: ALL_ON });
    const outcome = await call(name, { ...args, ...extra });
    if (notebook === 'none') expect(JSON.stringify(outcome)).not.toMatch(RegExp(`secret|${workspace.notebook}`, 'i'));
    return outcome.error;
  };
  const operations = await operationCount();
  const preview = actionNamed(name).writes ? { validateOnly: true } : {};

  for (const [notebook, files] of LEVELS.flatMap((level) => [
    [level, 'rwd'],
    ...(level === 'rwd' ? [] : [['rwd', level]]),
  ])) {
    const label = `with ${notebook} on the notebook and ${files} on files`;
    if (reaches(notebook, onNotebook) && reaches(files, onFiles))
      expect(await attempt(notebook, files, preview), label).toBeUndefined();
    else expect(await attempt(notebook, files), label).toMatchObject({ type: 'permission_denied' });
  }
  expect(await operationCount()).toBe(operations);
  expect(await attempt(onNotebook, onFiles)).toBeUndefined();
});

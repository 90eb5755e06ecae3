import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { catalog } from '../../src/catalog';
import { removeFile, writeFile } from '../../src/kernel/files';
import { absolutePath } from '../../src/kernel/workspace';
import { addAssets, image, PNG } from '../assets/support';
import { onSiyuan, useWorkspace } from '../support/workspace';
import { allowAll, connect } from './client';

const workspace = useWorkspace();
const folder = mkdtempSync(join(tmpdir(), 'archivist-mcp-'));
let agent, notebook, illustrated;

beforeAll(async () => {
  ({ notebook } = workspace);
  await allowAll(workspace.kernel, [notebook]);
  await writeFile(workspace.kernel, 'data/assets/question.png', PNG);
  await workspace.writeText('data/templates/report.md', 'Report on .action{.title}');
  illustrated = await add('Illustrated', b.h(2, 'Figures'), image('assets/question.png'));
  agent = await connect(workspace.running, { answer: () => 'accept' });
});
afterAll(async () => {
  await agent?.client.close();
  rmSync(folder, { recursive: true });
});

const add = (title, ...blocks) => workspace.put(b.doc(title, ...(blocks.length > 0 ? blocks : ['Text'])));
const addUnder = (parent, title) => workspace.put(b.doc(title, 'Text'), `data/${notebook}/${parent}`);
const template = (path) => workspace.readText(`data/templates/${path}`);
const templatePath = (path) => absolutePath(workspace.kernel, `data/templates/${path}`);
const has = (fields) => expect.arrayContaining([expect.objectContaining(fields)]);
const childrenOf = async (id) => (await workspace.call('document.get_child_docs', { id })).docs.map(({ name }) => name);

async function edited() {
  const block = b.p('Old words');
  const history = await workspace.withHistory(b.doc('Draft', block), b.doc('Draft', b.edited(block, b.p('New words'))));
  return { ...history, id: block.ID };
}

async function deleted(title) {
  const id = await add(title);
  return { id, ...(await workspace.call('document.remove', { id })) };
}

/** What the stand-in cannot do. */
const NEEDS_SIYUAN = [
  'file.render',
  'file.export_md',
  'file.create_doc_from_template',
  'document.create',
  'document.create_daily_note',
];

/** A use of each action. `run` calls that action over stdio, and fails on an error. */
const EXAMPLES = {
  async 'timeline.list_nodes'(run) {
    const { documentId, tag } = await edited();
    expect((await run({ scope: 'all', documentId })).nodes).toEqual(has({ tag }));
  },
  async 'timeline.list_versions'(run) {
    const { documentId, tag } = await edited();
    expect((await run({ documentId })).versions).toEqual(has({ tag }));
  },
  async 'timeline.create_node'(run) {
    const { node } = await run({ name: '改写前', scope: 'document', documentId: illustrated });
    expect(await workspace.changes(illustrated, node.tag)).toEqual([]);
  },
  async 'timeline.rename_node'(run) {
    const { documentId, tag } = await edited();
    expect((await run({ documentId, tag, name: 'Final' })).node).toMatchObject({ tag, name: 'Final' });
  },
  async 'timeline.compare_node'(run) {
    const { documentId, tag } = await edited();
    const { changes } = await run({ documentId, tag, page: 1, pageSize: 20 });
    expect(changes).toMatchObject([{ old: { markdown: 'Old words' }, current: { markdown: 'New words' } }]);
  },
  async 'timeline.delete_node'(run) {
    const { documentId, tag } = await edited();
    await run({ documentId, tag });
    expect((await workspace.call('timeline.list_nodes', { scope: 'document', documentId })).nodes).toEqual([]);
  },
  async 'timeline.rollback_document'(run) {
    const { documentId, tag } = await edited();
    await run({ documentId, tag });
    expect(await workspace.source(documentId)).toContain('Old words');
  },
  async 'timeline.rollback_block'(run) {
    const { documentId, tag } = await edited();
    const [{ changeKey }] = await workspace.changes(documentId, tag);
    await run({ documentId, tag, changeKey });
    expect(await workspace.source(documentId)).toContain('Old words');
  },
  async 'timeline.restore_as_new'(run) {
    const { documentId, tag } = await edited();
    expect(await workspace.source((await run({ documentId, tag })).id)).toContain('Old words');
  },
  async 'timeline.block_history'(run) {
    expect((await run({ id: (await edited()).id })).states).toEqual(has({ markdown: 'Old words' }));
  },
  async 'timeline.restore_block_state'(run) {
    const state = await edited();
    await run(state);
    expect(await workspace.source(state.documentId)).toContain('Old words');
  },

  async 'recovery.list_operations'(run) {
    const { operationId } = await agent.call('document.rename', { id: await add('Plain'), title: 'By an agent' });
    expect((await run()).operations).toEqual(has({ operationId, by: 'agent' }));
  },
  async 'recovery.undo'(run) {
    const { id, operationId } = await deleted('Undone');
    await run({ operationId });
    expect(await workspace.source(id)).toContain('Undone');
  },
  async 'recovery.list_deleted'(run) {
    const { id } = await deleted('Binned');
    expect((await run()).documents).toEqual(has({ id, title: 'Binned' }));
  },
  async 'recovery.restore_deleted'(run) {
    const { id } = await deleted('Returned');
    await run({ id });
    expect(await workspace.source(id)).toContain('Returned');
  },
  async 'recovery.list_losses'(run) {
    const { id } = await deleted('Lost');
    expect(JSON.stringify(await run())).toContain(id);
  },
  async 'recovery.recover_assets'(run) {
    await addAssets(workspace, 'lost.txt');
    await workspace.call('file.delete_asset', { path: 'assets/lost.txt' });
    await run({ paths: ['assets/lost.txt'] });
    expect(await workspace.readText('data/assets/lost.txt')).toBe('content of lost.txt');
  },

  async 'file.upload_asset'(run) {
    writeFileSync(join(folder, 'notes.txt'), 'From the disk');
    const { path } = await run({ file: join(folder, 'notes.txt') });
    expect(await workspace.readText(`data/${path}`)).toBe('From the disk');
  },
  async 'file.get_doc_assets'(run) {
    expect((await run({ id: illustrated, assetType: 'image' })).assets).toEqual(['assets/question.png']);
  },
  async 'file.audit_image_refs'(run) {
    const audit = await run({ id: illustrated, expectedRefs: ['assets/cover.png', 'assets/figure.png'] });
    expect(audit).toMatchObject({ ok: false, extraRefs: ['assets/question.png'] });
  },
  async 'file.read_image'(run) {
    const args = { path: 'assets/question.png', id: illustrated };
    const metadata = { ...args, mimeType: 'image/png', bytes: PNG.length };
    expect(await run(args)).toEqual(metadata);
    const { content } = await agent.client.callTool({ name: 'file', arguments: { action: 'read_image', ...args } });
    expect(JSON.parse(content[0].text)).toEqual(metadata);
    expect(content.slice(1)).toEqual([
      { type: 'image', mimeType: 'image/png', data: Buffer.from(PNG).toString('base64') },
    ]);
  },
  async 'file.get_image_ocr_text'(run) {
    expect(await run({ path: 'assets/question.png' })).toMatchObject({ text: '', available: false });
  },
  async 'file.list_unused_assets'(run) {
    await addAssets(workspace, 'idle.txt');
    expect((await run()).assets).toEqual(has({ path: 'assets/idle.txt' }));
  },
  async 'file.audit_assets'(run) {
    await add('Broken', image('assets/absent.png'));
    expect((await run()).missing).toEqual(has({ path: 'assets/absent.png' }));
  },
  async 'file.remove_unused_assets'(run) {
    await addAssets(workspace, 'spare.txt');
    await run({ paths: ['assets/spare.txt'] });
    expect(await workspace.readText('data/assets/spare.txt')).toBeUndefined();
  },
  async 'file.rename_asset'(run) {
    await addAssets(workspace, 'old.png');
    const id = await add('Relinked', image('assets/old.png'));
    const { newPath } = await run({ oldPath: 'assets/old.png', newName: 'new' });
    expect(await workspace.source(id)).toContain(newPath);
  },
  async 'file.delete_asset'(run) {
    await addAssets(workspace, 'doomed.txt');
    await run({ path: 'assets/doomed.txt' });
    expect(await workspace.readText('data/assets/doomed.txt')).toBeUndefined();
  },

  async 'file.list_templates'(run) {
    expect((await run({ query: 'report' })).data).toEqual(has({ relativePath: 'report.md' }));
  },
  async 'file.read_template'(run) {
    expect((await run({ path: await templatePath('report.md') })).markdown).toBe('Report on .action{.title}');
  },
  async 'file.create_template'(run) {
    await run({ path: 'reports/monthly.md', markdown: '# .action{.title}\n\n## Summary\n' });
    expect(await template('reports/monthly.md')).toContain('## Summary');
  },
  async 'file.update_template'(run) {
    await workspace.writeText('data/templates/reports/weekly.md', 'Old');
    await run({ path: 'reports/weekly.md', markdown: '# .action{.title}\n\n## Updated Summary\n' });
    expect(await template('reports/weekly.md')).toContain('## Updated Summary');
  },
  async 'file.delete_template'(run) {
    await workspace.writeText('data/templates/reports/daily.md', 'Old');
    await run({ path: await templatePath('reports/daily.md') });
    expect(await template('reports/daily.md')).toBeUndefined();
  },
  async 'file.move_template'(run) {
    await workspace.writeText('data/templates/here.md', 'Moved');
    await run({ path: 'here.md', newPath: 'there.md' });
    expect(await template('there.md')).toBe('Moved');
  },
  async 'file.save_doc_as_template'(run) {
    await run({ id: await add('Meeting', 'Agenda'), name: 'meeting-note' });
    expect(await template('meeting-note.md')).toContain('Agenda');
  },
  async 'file.create_doc_from_template'(run) {
    const { id } = await run({ path: 'report.md', parentID: notebook, title: 'March' });
    expect(await workspace.source(id)).toContain('Report on March');
  },
  async 'file.render'(run) {
    const rendered = await run({
      engine: 'template',
      id: illustrated,
      path: await templatePath('report.md'),
      preview: true,
    });
    expect(rendered.content).toContain('Report on Illustrated');
    expect((await run({ engine: 'sprig', template: 'Today: {{now | date "2006"}}' })).content).toMatch(
      /^Today: \d{4}$/,
    );
  },
  async 'file.check_template'(run) {
    await workspace.writeText('data/templates/broken.md', 'Fine\n.action{end}');
    expect((await run({ path: 'broken.md' })).problems).toEqual(has({ line: 2 }));
    await removeFile(workspace.kernel, 'data/templates/broken.md');
  },

  async 'file.export_md'(run) {
    expect((await run({ id: illustrated })).content).toContain('## Figures');
  },
  async 'file.export_markdown_snapshot'(run) {
    const { documents } = await run({ notebookID: notebook, documentIDs: [illustrated] });
    expect(documents).toMatchObject([{ id: illustrated, content: expect.stringContaining('## Figures') }]);
  },
  async 'file.export_resources'(run) {
    const outputPath = join(folder, 'resources.zip');
    const { bytes } = await run({ paths: ['data/assets/question.png'], outputPath });
    expect(readFileSync(outputPath)).toHaveLength(bytes);
  },
  async 'file.extract_doc'(run) {
    const { extractedDir } = await run({ id: illustrated, outputDir: join(folder, 'siyuan-extracted') });
    expect(existsSync(join(extractedDir, 'assets/question.png'))).toBe(true);
  },
  async 'file.sync_mirror'(run) {
    await run({ notebookID: notebook, outputDir: join(folder, 'mirror') });
    expect(readFileSync(join(folder, 'mirror/Illustrated.md'), 'utf8')).toContain('## Figures');
  },

  async 'document.create'(run) {
    const { id, hPath } = await run({ notebook, path: '/Inbox/Weekly Note', markdown: '周报正文' });
    expect([hPath, await workspace.source(id)]).toEqual(['/Inbox/Weekly Note', expect.stringContaining('周报正文')]);
  },
  async 'document.lookup'(run) {
    expect((await run({ id: illustrated, include: 'path' })).idPath).toMatchObject({ path: `/${illustrated}.sy` });
  },
  async 'document.ensure_link_targets'(run) {
    const parentId = await add('Index');
    const args = { notebook, parentId, mode: 'create', targets: [{ key: 'source-index', title: 'New Target' }] };
    const { requestId, expectedStructureHash } = await run({ ...args, validateOnly: true });
    const { linkMap } = await run({ ...args, validateOnly: false, requestId, expectedStructureHash });
    const targets = [{ key: 'source-index', id: linkMap['source-index'].id }];
    for (const mode of ['resolve', 'reuse'])
      expect((await run({ notebook, parentId, mode, targets })).linkMap).toEqual(linkMap);
    expect(await childrenOf(parentId)).toEqual(['New Target']);
  },
  async 'document.rename'(run) {
    const id = await add('Working title');
    await run({ id, title: 'Settled' });
    expect(await workspace.source(id)).toContain('Settled');
  },
  async 'document.remove'(run) {
    const parent = await add('Emptied');
    await run({ id: await addUnder(parent, 'Gone') });
    expect(await childrenOf(parent)).toEqual([]);
  },
  async 'document.move'(run) {
    const toID = await add('Destination');
    await run({ fromIDs: [await add('Traveller')], toID });
    expect(await childrenOf(toID)).toEqual(['Traveller']);
  },
  async 'document.reorder'(run) {
    const parentID = await add('Sorted');
    const [first, second] = [await addUnder(parentID, 'A'), await addUnder(parentID, 'B')];
    await run({ parentID, orderedIDs: [second, first] });
    expect(await childrenOf(parentID)).toEqual(['B', 'A']);
  },
  async 'document.get_child_blocks'(run) {
    expect((await run({ id: illustrated })).blocks).toHaveLength(2);
  },
  async 'document.get_child_docs'(run) {
    const id = await add('Parent');
    const child = await addUnder(id, 'Child');
    expect((await run({ id })).docs).toMatchObject([{ id: child, name: 'Child' }]);
  },
  async 'document.set_attr'(run) {
    const id = await add('Marked');
    await run({ id, attrs: { 'custom-state': 'reviewed' } });
    expect((await workspace.read(id)).root.Properties['custom-state']).toBe('reviewed');
  },
  async 'document.list_tree'(run) {
    expect((await run({ notebook, path: '/' })).tree).toEqual(has({ id: illustrated }));
  },
  async 'document.search_docs'(run) {
    expect((await run({ notebook, query: 'Illustr' })).docs).toEqual(has({ id: illustrated }));
  },
  async 'document.get_doc'(run) {
    expect((await run({ id: illustrated })).content).toContain('## Figures');
  },
  async 'document.get_outline'(run) {
    expect((await run({ id: illustrated })).headingCount).toBe(1);
  },
  async 'document.create_daily_note'(run) {
    const { id } = await run({ notebook });
    expect(await workspace.source(id)).toContain('custom-dailynote');
  },
  async 'document.duplicate'(run) {
    expect(await workspace.source((await run({ id: await add('Original', 'Twice') })).id)).toContain('Twice');
  },
  async 'document.heading_to_doc'(run) {
    const heading = b.h(2, 'Chapter');
    await add('Book', 'Preface', heading, 'Its text');
    expect(await workspace.source((await run({ headingID: heading.ID, targetNotebook: notebook })).id)).toContain(
      'Its text',
    );
  },
  async 'document.doc_to_heading'(run) {
    const targetID = await add('Whole');
    await run({ srcID: await add('Part', 'Merged in'), targetID });
    expect(await workspace.source(targetID)).toContain('Merged in');
  },
};

test('every action has an example, and is listed', async () => {
  const names = catalog.map(({ tool, name }) => `${tool}.${name}`).sort();
  expect(Object.keys(EXAMPLES).sort()).toEqual(names);
  const { tools } = await agent.client.listTools();
  const listed = tools.flatMap(({ name, inputSchema }) =>
    inputSchema.properties.action.enum.map((action) => `${name}.${action}`),
  );
  expect(listed.sort()).toEqual(names);
});

test.for(Object.keys(EXAMPLES))('%s runs over stdio', (name, context) => {
  if (!onSiyuan && NEEDS_SIYUAN.includes(name)) return context.skip('needs SiYuan for Markdown and templates');
  return EXAMPLES[name](async (args) => {
    const result = await agent.call(name, args);
    expect(result.error).toBeUndefined();
    return result;
  });
});

import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { databaseBlock, databaseOf, row } from '../../demo/build-database';
import { deleteAsset } from '../../src/features/assets/actions';
import { READS_BLOCKS } from '../../src/features/documents/daily-template';
import { FUNCTIONS } from '../../src/features/templates/language/functions';
import { absolutePath } from '../../src/kernel/workspace';
import { addAssets, image } from '../assets/support';
import { contentsOf, embed } from '../exports/support';
import { putDatabase } from '../support/databases';
import { nextSecond, testOnSiyuan } from '../support/workspace';
import { ALL_ON, useAgent } from './support';

const { workspace, folder, configure, call, refusal } = useAgent();

const secret = b.p('Secret text');
let hidden, hiddenId, openId;

const hide = (settings) =>
  configure({
    permissions: { [workspace.notebook]: 'rwd', [hidden]: 'none', files: 'rwd' },
    actions: ALL_ON,
    ...settings,
  });
const putHidden = (...blocks) => workspace.put(b.doc('Secret title', ...blocks), `data/${hidden}`);

/** The answer, which must tell nothing of the hidden notebook. */
async function discreet(name, args) {
  const outcome = await call(name, args);
  expect(JSON.stringify(outcome)).not.toMatch(RegExp(`secret|${hidden}|${hiddenId}`, 'i'));
  return outcome;
}

const expectDenied = async (name, args) =>
  expect((await discreet(name, args)).error, name).toMatchObject({ type: 'permission_denied' });

async function extracted(id) {
  const result = await discreet('file.extract_doc', { id, outputDir: folder });
  expect(JSON.stringify(contentsOf(result.extractedDir))).not.toMatch(/secret/i);
  return result;
}

/** Every way to read the text of a document. Each must show `shown`. */
async function expectVeiled(id, shown) {
  const notebookID = (await workspace.read(id)).notebook;
  const outputDir = join(folder, id);
  await nextSecond();
  await workspace.call('file.sync_mirror', { notebookID, outputDir });
  expect(JSON.stringify(contentsOf(outputDir))).toContain('Secret');
  await discreet('file.sync_mirror', { notebookID, outputDir });
  expect(JSON.stringify(contentsOf(outputDir))).not.toContain('Secret');
  for (const text of [
    contentsOf(outputDir),
    contentsOf((await extracted(id)).extractedDir),
    await discreet('document.get_doc', { id }),
    await discreet('file.export_md', { id }),
    await discreet('file.export_markdown_snapshot', { notebookID, documentIDs: [id] }),
  ])
    expect(JSON.stringify(text)).toContain(shown);
}

async function putApart(root) {
  const notebook = await workspace.addNotebook('Apart');
  await hide({ permissions: { [notebook]: 'rwd', [hidden]: 'none', files: 'rwd' } });
  return workspace.put(root, `data/${notebook}`);
}

beforeAll(async () => {
  hidden = await workspace.addNotebook('Secret notebook');
  await addAssets(workspace, 'secret.png', 'shared.png', 'spare.png');
  await workspace.writeText(`data/${hidden}/assets/secret-local.png`, 'local');
  const both = ['shared', 'lost'].map((name) => `assets/${name}.png`);
  hiddenId = await putHidden(secret, ...[...both, 'assets/secret.png', 'assets/secret-lost.png'].map(image));
  openId = await workspace.put(b.doc('Open', ...both.map(image)));
});
beforeEach(() => hide());

test('asset lists leave it out, and what it uses is still not unused', async () => {
  expect((await discreet('file.list_unused_assets')).assets).toMatchObject([{ path: 'assets/spare.png' }]);
  expect((await discreet('file.audit_assets')).missing).toMatchObject([
    { path: 'assets/lost.png', references: [{ documentId: openId }] },
  ]);
  expect((await discreet('recovery.recover_assets')).notFound).toEqual(['assets/lost.png']);
  await expectDenied('file.delete_asset', { path: 'assets/shared.png' });
  await expectDenied('file.rename_asset', { oldPath: 'assets/shared.png', newName: 'other' });
  expect((await discreet('file.remove_unused_assets')).removed).toEqual(['assets/spare.png']);
});

test('an image that it shows cannot be rolled back from another notebook', async () => {
  await workspace.api('repo/initRepoKey');
  await workspace.writeDated('data/assets/cover.png', 'old', Date.now() - 60_000);
  await putHidden(image('assets/cover.png'));
  const documentId = await workspace.put(b.doc('Open', image('assets/cover.png')));
  const tag = await workspace.save(documentId);
  await workspace.writeText('data/assets/cover.png', 'new');
  await expectDenied('timeline.rollback_document', { documentId, tag });
  expect(await workspace.readText('data/assets/cover.png')).toBe('new');
});

test('its files cannot be packed, however the path is spelled, nor uploaded as local files', async () => {
  for (const path of [hidden, `./data/./${hidden}/`, `\\data\\${hidden.toUpperCase()}`, 'storage/av'])
    await expectDenied('file.export_resources', { paths: ['assets/shared.png', path] });
  for (const path of [`assets/%2e%2e/${hidden}`, `assets/..%2f${hidden}`])
    await expect(workspace.call('file.export_resources', { paths: [path] })).rejects.toMatchObject({
      type: 'asset_not_found',
    });
  await expectDenied('file.upload_asset', { file: await absolutePath(workspace.kernel, 'conf/conf.json') });
});

test('the journal and the bin leave it out, also a document that moved there later', async () => {
  const [deleted, moved] = [await putHidden(b.p('Secret, deleted')), await workspace.put(b.doc('Plain', 'text'))];
  const database = databaseOf('Secret table', 'Name', 'Note');
  const entry = row('Secret row', 'one');
  await putDatabase(workspace, database(entry));
  const documentId = await putHidden(databaseBlock(database.id));
  const tag = await workspace.save(documentId, 'Secret version');
  await putDatabase(workspace, database({ ...entry, cells: ['Secret row', 'two'] }));
  const [{ changeKey }] = await workspace.changes(documentId, tag);
  const operations = [
    await workspace.call('timeline.rollback_block', { documentId, tag, changeKey }),
    await workspace.call('document.remove', { id: deleted }),
    await workspace.call('document.rename', { id: moved, title: 'Secret now' }),
    await workspace.call('document.move', { fromIDs: [moved], toID: hidden }),
  ];
  const own = await workspace.call('document.remove', { id: await workspace.put(b.doc('Gone', 'text')) });

  const listed = await discreet('recovery.list_operations');
  expect(listed.operations[0].operationId).toBe(own.operationId);
  expect(listed.total).toBe(listed.operations.length);
  expect((await discreet('recovery.list_deleted')).documents).toMatchObject([{ title: 'Gone' }]);
  expect((await discreet('recovery.list_losses')).deletedDocuments).toMatchObject([{ title: 'Gone' }]);
  for (const { operationId } of operations) await expectDenied('recovery.undo', { operationId });
  await expectDenied('recovery.restore_deleted', { id: deleted, notebook: workspace.notebook });
});

test('a rollback elsewhere still brings assets back, but changes no database that it shows too', async () => {
  await addAssets(workspace, 'back.png');
  const version = await workspace.withHistory(b.doc('Trip', image('assets/back.png')), b.doc('Trip', 'text'));
  await workspace.call('file.delete_asset', { path: 'assets/back.png' });
  expect((await discreet('timeline.rollback_document', version)).recovered.assets).toEqual(['assets/back.png']);

  const [database, entry] = [databaseOf('Table', 'Name', 'Note'), row('Row', 'one')];
  await putDatabase(workspace, database(entry));
  await putHidden(databaseBlock(database.id));
  const documentId = await workspace.put(b.doc('Sharing', databaseBlock(database.id)));
  const tag = await workspace.save(documentId);
  await putDatabase(workspace, database({ ...entry, cells: ['Row', 'two'] }));
  const [{ changeKey }] = (await discreet('timeline.compare_node', { documentId, tag })).changes;
  await expectDenied('timeline.rollback_block', { documentId, tag, changeKey });
});

test('a block that came from there has no past there, even once that document is deleted', async () => {
  const block = b.p('Secret draft');
  const documentId = await putHidden(block);
  const tag = await workspace.save(documentId);
  await workspace.call('document.remove', { id: documentId });
  await workspace.put(b.doc('Published', b.edited(block, b.p('Final'))));

  expect((await workspace.call('timeline.block_history', { id: block.ID })).states).toHaveLength(2);
  expect((await discreet('timeline.block_history', { id: block.ID })).states).toMatchObject([{ markdown: 'Final' }]);
  await expectDenied('timeline.restore_block_state', { id: block.ID, documentId, tag });
  await expectDenied('timeline.rename_node', { documentId, tag, name: 'Mine' });
});

test('neither a reference nor an embed brings its text along', async () => {
  await expectDenied('document.create', { notebook: workspace.notebook, path: '/Ref', markdown: `((${secret.ID}))` });
  const id = await workspace.put(b.doc('Embedding', embed(`select * from blocks where id='${secret.ID}'`)));
  expect(await extracted(id)).toMatchObject({ embedded: [], unexpandedEmbeds: [expect.any(String)] });
  expect((await discreet('file.export_md', { id })).content).toContain(secret.ID);
  expect((await discreet('document.get_doc', { id })).content).toContain(secret.ID);
});

test('a dynamic reference shows no text of it, not even through another block', async () => {
  const [plain, relay] = [b.p('Harmless'), b.p('See ', b.ref('Secret text', secret.ID, 'd'))];
  await workspace.put(b.doc('Middle', plain, relay));
  const heading = { ...b.h(2, ''), Children: [b.ref('Secret text', secret.ID, 'd')] };
  const references = b.p(b.ref('See Secret text', relay.ID, 'd'), ' ', b.ref('Harmless', plain.ID, 'd'));
  const id = await putApart(b.doc('Citing', heading, references));

  await expectVeiled(id, 'Harmless');
  expect((await discreet('document.get_outline', { id })).headingCount).toBe(1);
  expect((await discreet('document.get_child_blocks', { id })).blocks[1].content).toBe(`${relay.ID} Harmless`);
  await expectDenied('document.get_doc', { id, mode: 'html' });
  const targetNotebook = (await workspace.read(id)).notebook;
  await expectDenied('document.heading_to_doc', { headingID: heading.ID, targetNotebook });
  await expectDenied('file.export_resources', { paths: [targetNotebook] });
  await call('document.rename', { id, title: 'Renamed' });
  expect(await workspace.source(id)).toContain('Secret text');
});

test('a database shows neither the rows bound to it, nor those of a related one that only it shows', async () => {
  const [related, target] = [databaseOf('Secret table', 'Name'), row('Secret row')];
  await putDatabase(workspace, related(target));
  await putHidden(databaseBlock(related.id));
  const shared = databaseOf('Table', 'Name', 'Note', 'Link')({ ...row('Secret text', 'Harmless'), bound: secret.ID });
  const { key, values } = shared.keyValues[2];
  Object.assign(key, { type: 'relation', relation: { avID: related.id } });
  Object.assign(values[0], { type: 'relation', relation: { blockIDs: [target.id] } });
  await putDatabase(workspace, shared);
  const id = await putApart(b.doc('Tabled', databaseBlock(shared.id)));

  expect((await workspace.call('document.get_doc', { id })).content).toContain(
    "'Secret text')) | Harmless | Secret row".replaceAll("'", '"'),
  );
  await expectVeiled(id, 'Harmless');
});

testOnSiyuan('a row in one of its databases does not give that name away', 'database names', async () => {
  const [table, root] = [databaseOf('Secret table', 'Name'), b.doc('Listed', 'text')];
  await putDatabase(workspace, table({ ...row('Listed'), bound: root.ID }));
  await putHidden(databaseBlock(table.id));
  const id = await workspace.put(b.withAttributes(root, { 'custom-avs': table.id, 'av-names': 'Secret table' }));
  expect(JSON.stringify(await workspace.call('document.lookup', { id, include: 'docInfo' }))).toContain('Secret table');
  expect((await discreet('document.lookup', { id, include: 'docInfo' })).docInfo.name).toBe('Listed');
  await expectDenied('document.get_doc', { id, mode: 'html' });
});

test('a zip of the assets leaves out those that only it uses', async () => {
  const outputPath = join(folder, 'assets.zip');
  await addAssets(workspace, 'secret.pdf', 'secret.pdf.sya', 'secret-figure.png');
  await workspace.writeText(
    'data/assets/secret.svg',
    '<image href="secret-figure.png"/><image href="secret-gone.png"/>',
  );
  await workspace.writeText('data/assets/ocr-texts.json', '{"assets/secret.png": "Secret"}');
  await putHidden(b.p(b.link('', 'assets/secret.pdf')), image('assets/secret.svg'));
  await discreet('file.export_resources', { paths: ['assets'], name: 'all', outputPath });
  const names = Object.keys(unzipSync(readFileSync(outputPath)));
  expect([names.includes('all/assets/shared.png'), names.join()]).toEqual([
    true,
    expect.not.stringMatching(/secret|ocr/),
  ]);
  await discreet('file.audit_assets');
  await expectDenied('file.delete_asset', { path: 'assets/secret.pdf.sya', force: true });
  await expectDenied('file.export_resources', { paths: ['assets/secret.png'] });
});

test('a link in another notebook brings along neither the recognised text nor the whole assets folder', async () => {
  const links = ['assets/ocr-texts.json', 'assets/', 'assets', 'assets/.'].map((link) => b.link('all', link));
  const { extractedDir } = await extracted(await workspace.put(b.doc('Greedy', b.p(...links))));
  expect(Object.keys(contentsOf(extractedDir)).join()).not.toContain('assets/');
});

test('what the user did to its assets in the panel is not listed', async () => {
  await addAssets(workspace, 'secret-salary.png');
  await putHidden(image('assets/secret-salary.png'));
  const context = { kernel: workspace.kernel, caller: 'panel' };
  const { operationId } = await deleteAsset.run(context, { path: 'assets/secret-salary.png', force: true });
  await discreet('recovery.list_operations');
  await expectDenied('recovery.undo', { operationId });
});

test('one of its databases cannot be put into another notebook', async () => {
  const table = databaseOf('Secret table', 'Name');
  await putDatabase(workspace, table(row('Secret row')));
  await putHidden(databaseBlock(table.id));
  const markdown = `<div data-type="NodeAttributeView" data-av-id="${table.id}" data-av-type="table"></div>`;
  await expectDenied('document.create', { notebook: workspace.notebook, path: '/Copy', markdown });
});

test('it is not among the notebooks', async () => {
  expect((await discreet('document.list_tree')).tree).toContainEqual(
    expect.objectContaining({ id: workspace.notebook, name: 'Notes' }),
  );
});

testOnSiyuan('a daily note is refused if its template reads blocks', 'templates', async () => {
  const { notebook } = workspace;
  const conf = { name: 'Notes', dailyNoteSavePath: '/Today', dailyNoteTemplatePath: '/day.md' };
  await workspace.api('notebook/setNotebookConf', { notebook, conf });
  await workspace.writeText('data/templates/day.md', `.action{getHPathByID "${secret.ID}"}`);
  await expectDenied('document.create_daily_note', { notebook });
  await workspace.writeText('data/templates/day.md', 'Plan for .action{.title}');
  expect(await discreet('document.create_daily_note', { notebook })).toMatchObject({ created: true });
});

test('the check of a daily note knows every function that reads blocks', () => {
  for (const [name, { group }] of FUNCTIONS) expect(READS_BLOCKS.test(name), name).toBe(group === 'group.blocks');
});

testOnSiyuan('an embedded query is not run for an export', 'SQL', async () => {
  const id = await workspace.put(b.doc('Query', embed("select * from blocks where content like 'Sec%text'")));
  expect((await workspace.call('file.export_md', { id })).content).toContain('Secret text');
  expect((await discreet('file.export_md', { id })).content).toContain('select');
  expect((await extracted(id)).unexpandedEmbeds).toHaveLength(1);
});

testOnSiyuan("a template's SQL runs only when switched on, and never while a notebook is hidden", 'SQL', async () => {
  const query = `range queryBlocks "select * from blocks where id = '?'" (print "${secret.ID.replace('-', '" "-')}")`;
  const markdown = `.action{${query}}.action{.Content}.action{end}`;
  await workspace.writeText('data/templates/query.md', markdown);
  const sprig = { engine: 'sprig', template: `.action{{${query}}}{{.Content}}{{end}}` };
  const expectRefused = async () => {
    await expectDenied('file.render', { id: openId, path: 'query.md' });
    await expectDenied('file.render', sprig);
    await expectDenied('file.create_doc_from_template', { path: 'query.md', parentID: openId, title: 'New' });
  };
  await hide({ unrestrictedTemplates: true });
  await expectRefused();
  await expectDenied('file.create_template', { path: 'daily.md', markdown });

  const permissions = { [workspace.notebook]: 'rw' };
  await configure({ permissions });
  await expectRefused();
  await configure({ permissions, unrestrictedTemplates: true });
  expect((await call('file.render', { id: openId, path: 'query.md' })).content).toContain('Secret text');
});

test('no error names it, open or closed', async () => {
  const lookups = async () => [
    await discreet('document.get_doc', { id: secret.ID }),
    await discreet('document.search_docs', { notebook: hidden, query: 'title' }),
    await discreet('document.move', { fromIDs: [openId], toID: hidden }),
  ];
  for (const { error } of await lookups()) expect(error.type).toBe('permission_denied');
  await workspace.api('notebook/closeNotebook', { notebook: hidden });
  for (const { error } of await lookups()) expect(error).toBeDefined();
  expect(await refusal('file.read_image', { documentPath: '/Secret notebook/x', path: 'assets/a.png' })).toBe(
    'document_not_found',
  );
});

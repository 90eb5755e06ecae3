import { readdirSync } from 'node:fs';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { databaseBlock, databaseOf, row } from '../../demo/build-database';
import { absolutePath } from '../../src/kernel/templates';
import { addAssets, image } from '../assets/support';
import { embed } from '../exports/support';
import { putDatabase } from '../support/databases';
import { testOnSiyuan } from '../support/workspace';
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
  await expectDenied('file.extract_doc', { id, outputDir: folder });
  expect(readdirSync(folder)).toEqual([]);
  expect((await discreet('file.export_md', { id })).content).toContain(secret.ID);
  expect((await discreet('document.get_doc', { id })).content).toContain(secret.ID);
});

testOnSiyuan('an embedded query is not run for an export', 'SQL', async () => {
  const id = await workspace.put(b.doc('Query', embed("select * from blocks where content like 'Sec%text'")));
  expect((await workspace.call('file.export_md', { id })).content).toContain('Secret text');
  expect((await discreet('file.export_md', { id })).content).toContain('select');
  await expectDenied('file.extract_doc', { id, outputDir: folder });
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

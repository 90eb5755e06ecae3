import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { serializeDocument } from '../../src/blocks/document';
import { toBytes } from '../../src/common/bytes';
import { Kernel } from '../../src/kernel/client';
import { indexedIds } from '../../src/kernel/documents';
import { removeFile, writeFile } from '../../src/kernel/files';
import { intercepted, testOnSiyuan, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

async function editedDocument() {
  const paragraph = b.p('old');
  const args = await workspace.withHistory(
    b.doc('Fragile', paragraph),
    b.doc('Fragile', b.edited(paragraph, b.p('new'))),
  );
  const { path } = await workspace.read(args.documentId);
  return {
    args,
    path,
    copy: `archivist/versions/${args.documentId}/${args.tag}`,
    before: await workspace.readText(path),
  };
}

const rollback = (args, kernel) => workspace.call('timeline.rollback_document', args, kernel);
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const interrupted = () => workspace.interrupted();

test.each([
  ['cut short', (text) => text.slice(0, 50), 'version_damaged'],
  ['empty', () => '', 'version_damaged'],
  ['not a document', () => '[1]', 'version_damaged'],
  ['another document', () => JSON.stringify(b.doc('Other', 'x')), 'version_damaged'],
  ['gone', () => undefined, 'version_missing'],
])('a version that is %s is refused, and the document stays', async (_, damage, type) => {
  const { args, path, copy, before } = await editedDocument();
  const damaged = damage(await workspace.readText(`${copy}/document.sy`));
  await (damaged === undefined
    ? removeFile(workspace.kernel, `${copy}/document.sy`)
    : workspace.writeText(`${copy}/document.sy`, damaged));
  expect(await failure(rollback(args))).toMatchObject({ type, message: expect.stringContaining('"Before"') });
  expect(await workspace.readText(path)).toBe(before);
  expect((await workspace.call('timeline.list_versions', { documentId: args.documentId })).versions).toMatchObject([
    { unreadable: true },
  ]);
});

test('a record saved with a BOM and CRLF reads like a clean one', async () => {
  const { args, copy } = await editedDocument();
  await workspace.writeText(
    `${copy}/version.json`,
    `\ufeff${(await workspace.readText(`${copy}/version.json`)).replaceAll('\n', '\r\n')}`,
  );
  expect(await workspace.changes(args.documentId, args.tag)).toHaveLength(1);
});

test.each([
  ['{"format": 2}', 'newer_format'],
  ['{"tag', 'record_damaged'],
])('the record %s is left alone, and hides no other', async (text, type) => {
  const { args, copy } = await editedDocument();
  const other = await workspace.save(args.documentId);
  await workspace.writeText(`${copy}/version.json`, text);
  const listed = await workspace.call('timeline.list_nodes', { scope: 'document', documentId: args.documentId });
  expect(listed).toMatchObject({ nodes: [{ tag: other }], warnings: [{ type }] });
  expect((await failure(workspace.call('timeline.delete_node', args))).type).toBe(type);
  expect(await workspace.readText(`${copy}/version.json`)).toBe(text);
});

test.each(['nothing', '../../../conf/conf.json', 'archivist_global_../../x'])(
  'the tag %s is not found',
  async (tag) => {
    const { args } = await editedDocument();
    expect((await failure(rollback({ ...args, tag }))).type).toBe('node_not_found');
    expect((await failure(workspace.call('timeline.delete_node', { tag }))).type).toBe('node_not_found');
  },
);

test('a deleted document, a block in place of a document and a closed notebook are each named', async () => {
  const { args } = await editedDocument();
  const blockId = (await workspace.read(args.documentId)).root.Children[0].ID;
  expect((await failure(rollback({ ...args, documentId: blockId }))).message).toContain(
    `Its document is ${args.documentId}`,
  );
  await workspace.api('filetree/removeDocByID', { id: args.documentId });
  expect((await failure(rollback(args))).type).toBe('document_not_found');

  const notebook = await workspace.addNotebook('Shelved');
  const documentId = await workspace.put(b.doc('Shelved', 'x'), `data/${notebook}`);
  const tag = await workspace.save(documentId);
  await workspace.api('notebook/closeNotebook', { notebook });
  for (const settled of [false, true]) {
    if (settled) await expect.poll(() => indexedIds(workspace.kernel, [documentId])).toEqual([]);
    expect(await failure(rollback({ documentId, tag }))).toMatchObject({
      type: 'notebook_closed',
      message: expect.stringContaining('"Shelved"'),
    });
  }
});

testOnSiyuan(
  'an encrypted notebook is refused by name, unlocked or not, and none of it is stored',
  'encryption',
  async () => {
    const password = 'correct horse battery staple';
    await workspace.api('notebook/enableEncryptedNotebooks', { password });
    const { notebook } = await workspace.api('notebook/createEncryptedNotebook', { name: 'Diary', password });
    await workspace.api('notebook/unlockAndOpenNotebook', { notebook: notebook.id, password }).catch(() => undefined);
    const documentId = await workspace.api('filetree/createDocWithMd', {
      notebook: notebook.id,
      path: '/Secret',
      markdown: 'private',
    });
    const refusal = { type: 'encrypted_notebook', message: expect.stringContaining('"Diary"') };
    expect(await failure(workspace.save(documentId))).toMatchObject(refusal);
    expect(await failure(workspace.call('timeline.list_versions', { documentId }))).toMatchObject(refusal);
    await workspace.api('notebook/lockNotebook', { notebook: notebook.id });
    expect((await failure(workspace.save(documentId))).message).toContain('"Diary"');
    expect(await workspace.api('file/readDir', { path: 'archivist/versions' })).not.toContainEqual(
      expect.objectContaining({ name: documentId }),
    );
  },
);

test('a wrong token is told apart from a kernel that is not there', async () => {
  const { args } = await editedDocument();
  expect((await failure(rollback(args, new Kernel(workspace.running.url, 'wrong')))).type).toBe('unauthorized');
  await workspace.running.kill();
  expect((await failure(rollback(args))).type).toBe('kernel_unreachable');
  await workspace.running.restart();
});

test('a read-only workspace compares, and refuses to write', async () => {
  const { args } = await editedDocument();
  await workspace.running.restart({ readOnly: true });
  try {
    expect(await workspace.changes(args.documentId, args.tag)).toHaveLength(1);
    expect((await failure(rollback(args))).type).toBe('read_only');
  } finally {
    await workspace.running.restart();
  }
});

test('an edit that lands while the restore is being prepared wins', async () => {
  const { args, path } = await editedDocument();
  const theirs = b.edited({ ID: args.documentId }, b.doc('Fragile', 'from a sync'));
  const kernel = intercepted(workspace.running, async (request) => {
    if (request.route.endsWith('putFile') && request.path.includes('/pending/'))
      await writeFile(workspace.kernel, path, serializeDocument(theirs));
  });
  expect((await failure(rollback(args, kernel))).type).toBe('state_changed');
  expect([await workspace.readText(path), await interrupted()]).toEqual([JSON.stringify(theirs), []]);
});

test('a write that the kernel only claims to have made is no success', async () => {
  const { args, path, before } = await editedDocument();
  const kernel = intercepted(workspace.running, (request) => {
    if (request.route.endsWith('putFile') && request.path === path)
      return { status: 200, body: toBytes('{"code":0,"data":null}') };
  });
  expect((await failure(rollback(args, kernel))).type).toBe('readback_mismatch');
  expect(await workspace.readText(path)).toBe(before);
});

test('a kernel that stops mid-write is reported, and the next start offers the way back', async () => {
  const { args, before } = await editedDocument();
  const kernel = intercepted(workspace.running, async ({ route }) => {
    if (route.endsWith('upsertIndexes')) await workspace.running.kill();
  });
  const error = await failure(rollback(args, kernel));
  expect(error).toMatchObject({ type: 'kernel_unreachable', message: expect.stringContaining('undo it') });

  await workspace.running.restart();
  await workspace.expireLock();
  const operationId = error.details.interrupted;
  expect(await interrupted()).toMatchObject([{ operationId, undoable: true }]);
  const next = await workspace.call('timeline.create_node', {
    name: 'Next',
    scope: 'document',
    documentId: await workspace.put(b.doc('Other', 'x')),
  });
  expect(next.warnings).toMatchObject([{ type: 'interrupted', operationId }]);

  await workspace.call('recovery.undo', { operationId });
  expect([await workspace.source(args.documentId), await interrupted()]).toEqual([before, []]);
});

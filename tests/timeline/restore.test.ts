import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { textOf } from '../../src/blocks/content';
import { titleOf } from '../../src/blocks/document';
import { blockIds, newId } from '../../src/blocks/ids';
import { childBlocks, mapNodes } from '../../src/blocks/node';
import { editedDocument } from '../support/edits';
import { essence } from '../support/laws';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

const texts = async (id) => childBlocks((await workspace.read(id)).root).map(textOf);

async function twoEdits() {
  const [first, second] = [b.p('first'), b.p('second')];
  const edited = [b.edited(first, b.p('FIRST')), b.edited(second, b.p('SECOND'))];
  const history = await workspace.withHistory(b.doc('Two', first, second), b.doc('Two', ...edited));
  const keys = (await workspace.changes(history.documentId, history.tag)).map((change) => change.changeKey);
  return { ...history, keys, edited };
}

test('any edit restores through the kernel, and undo gives back the earlier bytes', async () => {
  // 3.7 turns a type that it does not know into a paragraph.
  const known = (root) =>
    mapNodes(root, (node) => (node.Type === 'NodeFromTheFuture' ? { ...node, Type: 'NodeThematicBreak' } : node));
  for (const sample of fc.sample(editedDocument, { seed: 3, numRuns: 40 }).slice(-8)) {
    const { documentId, tag } = await workspace.withHistory(known(sample.old), known(sample.current));
    const before = await workspace.source(documentId);
    const changeKeys = (await workspace.changes(documentId, tag)).map((change) => change.changeKey);
    if (changeKeys.length === 0) continue;
    const { operationId } = await workspace.call('timeline.rollback_block', { documentId, tag, changeKeys });
    expect(essence((await workspace.read(documentId)).root)).toEqual(essence(known(sample.old)));
    await workspace.call('recovery.undo', { operationId });
    expect(await workspace.source(documentId)).toBe(before);
  }
});

test('the keys of one comparison restore one after another', async () => {
  const { documentId, tag, keys } = await twoEdits();
  await workspace.call('timeline.rollback_block', { documentId, tag, changeKey: keys[1] });
  expect(await texts(documentId)).toEqual(['FIRST', 'second']);
  await workspace.call('timeline.rollback_block', { documentId, tag, changeKey: keys[0] });
  expect(await workspace.call('timeline.compare_node', { documentId, tag })).toMatchObject({
    noChanges: true,
    total: 0,
  });
});

test('a block edited after the review is not overwritten', async () => {
  const { documentId, tag, keys, edited } = await twoEdits();
  await workspace.put(
    b.replace((await workspace.read(documentId)).root, edited[0].ID, b.edited(edited[0], b.p('newer'))),
  );
  await expect(workspace.call('timeline.rollback_block', { documentId, tag, changeKeys: keys })).rejects.toMatchObject({
    type: 'stale_change',
  });
  expect(await texts(documentId)).toEqual(['newer', 'SECOND']);
});

test('restoring twice leaves the file in place, and the second time does nothing', async () => {
  const { documentId, tag } = await twoEdits();
  expect(await workspace.call('timeline.rollback_document', { documentId, tag })).toMatchObject({
    restored: { modified: 2 },
  });
  expect(await workspace.call('timeline.rollback_document', { documentId, tag })).not.toHaveProperty('operationId');
  expect(await texts(documentId)).toEqual(['first', 'second']);
});

test('a block whose ID now lives in another document gets a new one, and its own references follow', async () => {
  const [stays, leaves] = [b.p('stays'), b.p('leaves')];
  const pointer = b.p(b.ref('see', leaves.ID));
  const { documentId, tag } = await workspace.withHistory(b.doc('From', stays, leaves, pointer), b.doc('From', stays));
  const other = await workspace.put(b.doc('To', leaves));

  const result = await workspace.call('timeline.rollback_document', { documentId, tag });
  const restored = childBlocks((await workspace.read(documentId)).root);
  expect(result).toMatchObject({ renewedIds: { [leaves.ID]: restored[1].ID }, warnings: [{ type: 'ids_renewed' }] });
  expect(restored.map(textOf)).toEqual(['stays', 'leaves', 'see']);
  expect(restored[2].Children[0].TextMarkBlockRefID).toBe(restored[1].ID);
  expect((await workspace.api('filetree/getPathByID', { id: leaves.ID })).path).toBe(`/${other}.sy`);
});

test.each(['rollback_block', 'rollback_document'])(
  '%s leaves an unchanged reference with the block that moved away',
  async (action) => {
    const leaves = b.p('leaves');
    const pointer = b.p(b.ref('see', leaves.ID));
    const version = await workspace.withHistory(b.doc('From', leaves, pointer), b.doc('From', pointer));
    await workspace.put(b.doc('To', leaves));
    const [{ changeKey }] = await workspace.changes(version.documentId, version.tag);
    await workspace.call(`timeline.${action}`, action === 'rollback_block' ? { ...version, changeKey } : version);
    const [returned, kept] = childBlocks((await workspace.read(version.documentId)).root);
    expect([returned.ID === leaves.ID, kept.Children[0].TextMarkBlockRefID]).toEqual([false, leaves.ID]);
  },
);

test.each(['custom-avs', 'custom-riff-decks'])('undo does not take away a %s that a block got since', async (name) => {
  const { documentId, tag } = await twoEdits();
  const { operationId } = await workspace.call('timeline.rollback_document', { documentId, tag });
  const { root } = await workspace.read(documentId);
  await workspace.put({
    ...root,
    Children: root.Children.with(0, b.withAttributes(root.Children[0], { [name]: newId() })),
  });
  await expect(workspace.call('recovery.undo', { operationId })).rejects.toMatchObject({ type: 'state_changed' });
  expect(await workspace.source(documentId)).toContain(name);
});

test('a version comes back as a new document that shares no ID, and undo removes it', async () => {
  const { documentId, tag } = await twoEdits();
  const { id, operationId } = await workspace.call('timeline.restore_as_new', { documentId, tag, title: 'a/b <"c">' });
  const [copy, original] = [(await workspace.read(id)).root, (await workspace.read(documentId)).root];
  expect([titleOf(copy), ...childBlocks(copy).map(textOf)]).toEqual(['a／b <"c">', 'first', 'second']);
  expect([...blockIds(copy)].filter((shared) => blockIds(original).has(shared))).toEqual([]);

  const child = await workspace.put(b.doc('Child', 'x'), `data/${workspace.notebook}/${id}`);
  await expect(workspace.call('recovery.undo', { operationId })).rejects.toThrow(/child documents/);
  await workspace.api('filetree/moveDocsByID', { fromIDs: [child], toID: documentId });
  await workspace.call('recovery.undo', { operationId });
  await expect(workspace.read(id)).rejects.toMatchObject({ type: 'document_not_found' });
});

test('an undo can be undone, but not made twice', async () => {
  const { documentId, tag } = await twoEdits();
  const restore = await workspace.call('timeline.rollback_document', { documentId, tag });
  const undo = await workspace.call('recovery.undo', { operationId: restore.operationId });
  await expect(workspace.call('recovery.undo', { operationId: restore.operationId })).rejects.toMatchObject({
    type: 'already_undone',
  });
  const redo = await workspace.call('recovery.undo', { operationId: undo.operationId });
  expect(await texts(documentId)).toEqual(['first', 'second']);

  const { operations } = await workspace.call('recovery.list_operations', { pageSize: 3 });
  expect(operations).toMatchObject([
    { operationId: redo.operationId, undoable: true, by: 'cli' },
    { operationId: undo.operationId, undoable: false },
    {
      operationId: restore.operationId,
      undoable: true,
      summary: 'Restore "Two" from version "Before"',
      documentIds: [documentId],
    },
  ]);
});

test('undo follows a document that has moved', async () => {
  const { documentId, tag } = await twoEdits();
  const { operationId } = await workspace.call('timeline.rollback_document', { documentId, tag });
  await workspace.api('filetree/moveDocsByID', {
    fromIDs: [documentId],
    toID: await workspace.put(b.doc('Folder', 'x')),
  });
  await workspace.call('recovery.undo', { operationId });
  expect(await texts(documentId)).toEqual(['FIRST', 'SECOND']);
});

test('undo refuses to overwrite a later edit, and names the version to compare with', async () => {
  const { documentId, tag, edited } = await twoEdits();
  const { operationId } = await workspace.call('timeline.rollback_document', { documentId, tag });
  await workspace.put(
    b.replace((await workspace.read(documentId)).root, edited[1].ID, b.edited(edited[1], b.p('later'))),
  );

  const error = await workspace.call('recovery.undo', { operationId }).catch((thrown) => thrown);
  expect(error.type).toBe('state_changed');
  expect(await texts(documentId)).toEqual(['first', 'later']);
  expect((await workspace.changes(documentId, error.details.tag)).map((change) => change.old.markdown)).toEqual([
    'FIRST',
    'SECOND',
  ]);
});

test('a preflight writes nothing, commits exactly its plan, and a repeat does nothing', async () => {
  const { documentId, tag, keys } = await twoEdits();
  const args = { documentId, tag, changeKey: keys[0] };
  const count = async () => (await workspace.call('recovery.list_operations')).total;
  const before = await count();
  const { plan, requestId, expectedStructureHash } = await workspace.call('timeline.rollback_block', {
    ...args,
    validateOnly: true,
  });
  expect(plan).toMatchObject({
    summary: 'Restore 1 change in "Two" from version "Before"',
    steps: [{ effect: 'replace' }],
  });
  expect([await count(), await texts(documentId)]).toEqual([before, ['FIRST', 'SECOND']]);

  const otherArgs = { ...args, changeKey: keys[1], requestId };
  await expect(workspace.call('timeline.rollback_block', otherArgs)).rejects.toMatchObject({
    type: 'idempotency_conflict',
  });
  const first = await workspace.call('timeline.rollback_block', { ...args, requestId, expectedStructureHash });
  expect(await workspace.call('timeline.rollback_block', { ...args, requestId, expectedStructureHash })).toEqual(first);
  expect([await count(), await texts(documentId)]).toEqual([before + 1, ['first', 'SECOND']]);
});

test('an edit between preflight and commit stops the write', async () => {
  const { documentId, tag, keys } = await twoEdits();
  const { expectedStructureHash } = await workspace.call('timeline.rollback_document', {
    documentId,
    tag,
    validateOnly: true,
  });
  await workspace.call('timeline.rollback_block', { documentId, tag, changeKey: keys[0] });
  await expect(
    workspace.call('timeline.rollback_document', { documentId, tag, expectedStructureHash }),
  ).rejects.toMatchObject({ type: 'state_changed' });
  expect(await texts(documentId)).toEqual(['first', 'SECOND']);
});

test('writers that start together take turns, and each change lands', async () => {
  const { documentId, tag, keys } = await twoEdits();
  await Promise.all(keys.map((changeKey) => workspace.call('timeline.rollback_block', { documentId, tag, changeKey })));
  expect(await texts(documentId)).toEqual(['first', 'second']);
});

test('unchanged blocks are listed in their places on request, and pages add up', async () => {
  const [a, gone, c] = [b.p('a'), b.p('gone'), b.p('c')];
  const { documentId, tag } = await workspace.withHistory(
    b.doc('Pages', a, gone, c),
    b.doc('Pages', a, c, b.h(2, 'new')),
  );
  const page = (number) =>
    workspace.call('timeline.compare_node', { documentId, tag, includeUnchanged: true, pageSize: 3, page: number });
  const [first, second] = [await page(1), await page(2)];
  expect(
    [...first.changes, ...second.changes].map(
      (change) => `${change.status} ${(change.current ?? change.old).markdown}`,
    ),
  ).toEqual(['unchanged a', 'removed gone', 'unchanged c', 'added ## new']);
  expect(first).toMatchObject({
    total: 4,
    pageCount: 2,
    hasMore: true,
    stats: { added: 1, removed: 1, modified: 0, moved: 0 },
  });
});

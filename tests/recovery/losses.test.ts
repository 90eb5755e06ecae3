import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { textOf } from '../../src/blocks/content';
import { newId, timestamp } from '../../src/blocks/ids';
import { childBlocks } from '../../src/blocks/node';
import { findLosses } from '../../src/features/recovery/losses';
import { removeFile } from '../../src/kernel/files';
import { intercepted, nextSecond, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

const essay = (word) => b.p(`${word} `.repeat(60));
const holding = (root, ...blocks) => ({ ...root, Children: blocks });

test('a document with no past is listed as changed without a search for its versions', async () => {
  const id = await workspace.put(b.doc('Imported', essay('imported')));
  const asked = [];
  const kernel = intercepted(workspace.running, ({ path }) => void asked.push(String(path)));
  const { changedDocuments } = await findLosses(kernel, { time: 0 });
  expect(changedDocuments.map((document) => document.id)).toContain(id);
  // The scan for references is what reads the document itself.
  expect(asked.filter((path) => path.includes(id) && !path.startsWith('data/'))).toEqual([]);
});

test('losses since a version or a time are deleted documents, lost text, broken references and missing assets, but no move', async () => {
  await workspace.api('repo/initRepoKey');
  const [lost, moved, pasted] = [essay('lost'), essay('moved'), essay('pasted')];
  const [source, target] = [b.doc('Source', 'stays', lost, moved, pasted), b.doc('Target', 'here')];
  const [asset, neverThere] = [`assets/photo-${newId()}.png`, 'assets/never.png'];
  const citing = b.doc(
    'Citing',
    b.p(b.ref('a', lost.ID), b.ref('b', moved.ID), b.ref('c', newId()), b.image('', asset), b.image('', neverThere)),
  );
  const doomed = b.doc('Doomed', 'x');
  await workspace.writeText(`data/${asset}`, 'pixels');
  for (const root of [source, target, citing, doomed]) await workspace.put(root);
  const { node } = await workspace.call('timeline.create_node', { name: 'Monday', scope: 'global' });

  await nextSecond();
  await workspace.put(holding(source, source.Children[0]));
  await workspace.put(holding(target, ...target.Children, b.edited(moved, b.p(`${textOf(moved)} and more`))));
  await workspace.put(b.doc('New', essay('pasted')));
  await workspace.api('filetree/removeDocByID', { id: doomed.ID });
  await removeFile(workspace.kernel, `data/${asset}`);

  for (const since of [
    node.tag,
    node.created,
    new Date(node.created).toISOString(),
    timestamp(new Date(node.created + 1000)),
  ]) {
    expect(await workspace.call('recovery.list_losses', { since })).toMatchObject({
      deletedDocuments: [{ title: 'Doomed' }],
      textLosses: [{ id: source.ID, characters: textOf(lost).length }],
      brokenReferences: [{ id: citing.ID, targets: [lost.ID] }],
      missingAssets: [{ path: asset, documentIds: [citing.ID] }],
    });
  }
  const later = await workspace.call('recovery.list_losses', { since: '2999-01-01' });
  expect(later).toMatchObject({
    deletedDocuments: [],
    textLosses: [],
    brokenReferences: [],
    missingAssets: [],
    changedDocuments: 0,
  });
  await expect(workspace.call('recovery.list_losses', { since: '01/02/2024' })).rejects.toThrow('not a date like');
});

test("a block's distinct states are followed into another document, and each restores where it is now", async () => {
  const block = b.p('one');
  const [first, second] = [b.doc('First', 'intro'), b.doc('Second', 'intro')];
  const write = async (root, text) => {
    await workspace.put(holding(root, root.Children[0], ...(text ? [b.edited(block, b.p(text))] : [])));
    await workspace.save(root.ID);
  };
  for (const text of ['one', 'one', 'two', undefined]) await write(first, text);
  await write(second, 'three');

  const { states } = await workspace.call('timeline.block_history', { id: block.ID });
  expect(states.map(({ title, markdown, current }) => [title, markdown, current])).toEqual([
    ['Second', 'three', true],
    ['First', 'two', undefined],
    ['First', 'one', undefined],
  ]);
  const texts = async () => childBlocks((await workspace.read(second.ID)).root).map(textOf);
  const restore = ({ documentId, tag }) =>
    workspace.call('timeline.restore_block_state', { id: block.ID, documentId, tag });
  await restore(states[2]);
  expect(await texts()).toEqual(['intro', 'one']);

  await workspace.put(second);
  await restore(states[0]);
  expect(await texts()).toEqual(['intro', 'three']);
  await expect(workspace.call('timeline.block_history', { id: newId() })).rejects.toMatchObject({
    type: 'block_not_found',
  });
});

import { expect } from 'vitest';
import { signatureOf } from '../../src/blocks/content';
import { diffDocuments } from '../../src/blocks/diff';
import { parseDocument, serializeDocument } from '../../src/blocks/document';
import { blockIds } from '../../src/blocks/ids';
import { canContain, childBlocks, isContainer, walkBlocks } from '../../src/blocks/node';
import { obstacleTo, restoreChanges } from '../../src/blocks/splice';

/** A tree apart from noise, worked out without the diff. */
export function essence(block) {
  return [block.ID, signatureOf(block), ...childBlocks(block).map(essence)];
}

export function reread(root) {
  return parseDocument(serializeDocument(root));
}

export function expectValid(root) {
  const faults = [];
  const seen = new Set();
  walkBlocks(root, (block) => {
    if (seen.has(block.ID) || block.Properties.id !== block.ID) faults.push(`the ID of ${block.ID}`);
    if (isContainer(block) && childBlocks(block).length === 0) faults.push(`${block.Type} is empty`);
    for (const child of childBlocks(block))
      if (!canContain(block, child)) faults.push(`${child.Type} in ${block.Type}`);
    seen.add(block.ID);
  });
  expect(faults).toEqual([]);
}

/** Every leaf outside the change keeps its bytes and its order. */
export function expectOthersUntouched(before, after, change) {
  const own = new Set([change.old, change.current].flatMap((entry) => (entry ? [...blockIds(entry.block)] : [])));
  const addTwins = (entry) => {
    if (entry.twin) for (const id of blockIds(entry.twin.block)) own.add(id);
    entry.children.forEach(addTwins);
  };
  if (change.old) addTwins(change.old);
  const others = (root) => {
    const leaves = [];
    walkBlocks(root, (block) => !isContainer(block) && !own.has(block.ID) && leaves.push(block));
    return leaves;
  };
  const known = blockIds(before);
  expect(others(after).filter((leaf) => known.has(leaf.ID))).toEqual(others(before));
}

/** Restores a change at a time, in the order that `pick` chooses, and checks each step. Gives the last tree. */
export function restoreOneByOne(old, current, pick) {
  for (let budget = 4 * diffDocuments(old, current).changes.length + 10; budget > 0; budget--) {
    const diff = diffDocuments(old, current);
    if (diff.changes.length === 0) return current;
    const ready = diff.changes.filter((change) => !obstacleTo(change));
    for (let restored; !restored;) {
      expect(ready, 'some change can be restored').not.toEqual([]);
      const [change] = ready.splice(pick(ready.length), 1);
      try {
        restored = restoreChanges(diff, [change]).root;
      } catch (error) {
        if (error.type === 'change_blocked') continue;
        throw error;
      }
      expectValid(restored);
      expectOthersUntouched(current, restored, change);
      current = reread(restored);
    }
  }
  throw new Error('Restoring one change after another does not come to an end.');
}

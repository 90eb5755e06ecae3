import fc from 'fast-check';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { diffDocuments } from '../../src/blocks/diff';
import { mapNodes } from '../../src/blocks/node';
import { restoreAll, restoreChanges } from '../../src/blocks/splice';
import { findByKeys, keyOf } from '../../src/restore/changes';
import { editedDocument } from '../support/edits';
import { essence, expectValid, reread, restoreOneByOne } from '../support/laws';

const holds = (law) =>
  fc.assert(fc.property(editedDocument, law), {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 400),
  });

test('the diff is empty exactly when the trees are equal apart from noise', () =>
  holds(({ old, current }) => {
    expect(diffDocuments(old, current).changes.length === 0).toBe(isDeepStrictEqual(essence(old), essence(current)));
  }));

test('noise alone is no change', () =>
  holds(({ old }) => {
    const noisy = mapNodes(old, (node) => {
      if (node.Type === 'NodeText') return { ...node, Data: `\u200b${node.Data}` };
      if (!node.ID) return node;
      const ListData = node.ListData && { ...node.ListData, Num: 9 };
      return {
        ...node,
        ListData,
        Properties: { ...node.Properties, updated: '20300101000000', fold: '1', 'custom-avs': 'x' },
      };
    });
    expect(diffDocuments(old, noisy).changes).toEqual([]);
  }));

test('restoring all changes at once gives the old tree', () =>
  holds(({ old, current }) => {
    const diff = diffDocuments(old, current);
    const { root } = restoreChanges(diff, diff.changes);
    expectValid(root);
    expect(essence(root)).toEqual(essence(old));
    expect(restoreAll(diff)).toEqual(old);
  }));

test('restoring one by one, in any order, leaves other blocks alone, stays valid and gives the old tree', () =>
  holds(({ old, current, pick }) => {
    expect(essence(restoreOneByOne(old, current, pick))).toEqual(essence(old));
  }));

test('any selection of changes gives a valid document or a reason', () =>
  holds(({ old, current, pick }) => {
    const diff = diffDocuments(old, current);
    let root;
    try {
      root = restoreChanges(
        diff,
        diff.changes.filter(() => pick(2)),
      ).root;
    } catch (error) {
      return void expect(error.type).toBe('change_blocked');
    }
    expectValid(root);
  }));

test('each change has a key of its own, which survives reading the files again', () =>
  holds(({ old, current }) => {
    const keys = diffDocuments(old, current).changes.map(keyOf);
    const again = diffDocuments(reread(old), reread(current));
    expect(findByKeys(again.changes, keys).map((change) => again.changes.indexOf(change))).toEqual([...keys.keys()]);
  }));

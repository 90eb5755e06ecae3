import * as b from '../../demo/build-blocks';
import { detailsOf } from '../../src/blocks/details';
import { diffDocuments } from '../../src/blocks/diff';
import { parseDocument, serializeDocument } from '../../src/blocks/document';
import { blockIds, newId, replaceIds } from '../../src/blocks/ids';
import { type Block, childBlocks, withChildBlocks } from '../../src/blocks/node';
import { restoreChanges } from '../../src/blocks/splice';
import { toText } from '../../src/common/bytes';
import { report, time } from '../bench';
import { mixedBlocks, seededPick, sentence } from '../notes';

// Documents of awkward shapes, with no kernel in the way: the time here is time for which a window would stand still.

export const needsKernel = false;

const pick = seededPick(3);
const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
const shuffled = (blocks: Block[]) =>
  blocks
    .map((block) => [pick(1e9), block] as const)
    .sort(([x], [y]) => x - y)
    .map(([, block]) => block);

function editedInto(old: Block, current: Block): [Block, Block] {
  const root = b.doc('Shape', old);
  return [root, withChildBlocks(root, [b.edited(old, current)])];
}

const SHAPES: Record<string, () => [Block, Block]> = {
  'a list of 20,000 items, 1% removed': () => {
    const list = b.numbered(...times(20_000, () => sentence(pick, 6)));
    return editedInto(
      list,
      withChildBlocks(
        list,
        childBlocks(list).filter(() => pick(100) > 0),
      ),
    );
  },
  'a table of 2,000 rows, 1% edited': () => {
    const rows = times(2000, (index) => [String(index), sentence(pick, 3), sentence(pick, 3)]);
    return editedInto(
      b.table(['a', 'b', 'c'], ...rows),
      b.table(['a', 'b', 'c'], ...rows.map((row) => (pick(100) ? row : row.with(1, 'edited')))),
    );
  },
  '50,000 Chinese characters, 10 edits': () => {
    const characters = times(50_000, () => String.fromCharCode(0x4e00 + pick(3000)));
    return editedInto(
      b.p(characters.join('')),
      b.p(characters.map((character, index) => (index % 5000 === 9 ? '改' : character)).join('')),
    );
  },
  '20,000 blocks, every ID renewed': () => {
    const root = b.doc('Shape', ...mixedBlocks(pick, 20_000));
    return [root, replaceIds(root, new Map([...blockIds(root)].slice(1).map((id) => [id, newId()])))];
  },
  '20,000 blocks, all shuffled': () => {
    const root = b.doc('Shape', ...mixedBlocks(pick, 20_000));
    return [root, withChildBlocks(root, shuffled(childBlocks(root)))];
  },
  '20,000 blocks, all rewritten': () => {
    const root = b.doc('Shape', ...mixedBlocks(pick, 20_000));
    return [root, withChildBlocks(root, mixedBlocks(pick, 20_000))];
  },
};

export async function run(): Promise<void> {
  for (const [name, make] of Object.entries(SHAPES)) {
    const [old, current] = make().map(serializeDocument);
    const floor = await time(async () => [old, current].map((bytes) => JSON.parse(toText(bytes))));
    const compare = () => diffDocuments(parseDocument(old), parseDocument(current));
    const compareAndMark = async () => {
      const [first] = compare().changes;
      return first?.status === 'modified' && detailsOf(first.old.block, first.current.block);
    };
    report(name, await time(compareAndMark), 'JSON.parse of both', floor, { within: Infinity });
    const diff = compare();
    report(
      '  splice every change',
      await time(async () => restoreChanges(diff, diff.changes)),
      'JSON.parse of both',
      floor,
      { within: Infinity },
    );
  }
}

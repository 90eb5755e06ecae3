import fc from 'fast-check';
import * as b from '../../demo/build-blocks';
import { parseDocument, serializeDocument } from '../../src/blocks/document';
import { blockIds, newId, replaceIds, withId } from '../../src/blocks/ids';
import { canContain, childBlocks, isContainer, roleOf, walkBlocks, withChildBlocks } from '../../src/blocks/node';

// Random documents, and random edits of the kinds that people make. `pick(n)` gives a number below n.

const WORDS = ['alpha', 'beta', 'gamma', 'delta', '档案', '时间线', '<b>&"', 'omega', '  ', '🙂'];

const oneOf = (pick, items) => items[pick(items.length)];
const some = (pick, most, make) => Array.from({ length: 1 + pick(most) }, make);
const words = (pick) => some(pick, 5, () => oneOf(pick, WORDS)).join(' ');

function leaf(pick) {
  return oneOf(pick, [
    () => b.p(words(pick)),
    () => b.p(words(pick)),
    () => b.p(),
    () => b.p(words(pick), b.mark(oneOf(pick, ['strong', 'em', 'tag']), words(pick)), b.math('x<y')),
    () => b.h(1 + pick(3), words(pick)),
    () => b.code('js', `${' '.repeat(pick(3))}${words(pick)}`),
    () => b.table(['a', 'b'], [words(pick), words(pick)]),
    () => b.block('NodeFromTheFuture', { Payload: { depth: pick(3) } }),
  ])();
}

function container(pick, inner) {
  return oneOf(pick, [
    () => b.quote(...inner()),
    () => b.callout('Note', ...inner()),
    () => b.columns(...inner()),
    () => b.list(b.item(...inner())),
  ])();
}

function anyBlock(pick, depth) {
  const inner = () => some(pick, 3, () => anyBlock(pick, depth + 1));
  if (depth > 2 || pick(3) > 0) return leaf(pick);
  return oneOf(pick, [
    () => container(pick, inner),
    () => b.list(...some(pick, 3, () => b.item(...inner()))),
    () => b.numbered(...some(pick, 3, () => b.item(...inner()))),
    () => b.list(...some(pick, 3, () => b.task(pick(2) === 0, ...inner()))),
  ])();
}

function blocksOf(root) {
  const all = [];
  walkBlocks(root, (block) => all.push(block));
  return all;
}

function insert(pick, root, block) {
  const parent = oneOf(
    pick,
    blocksOf(root).filter((other) => isContainer(other) && canContain(other, block)),
  );
  if (!parent) return insert(pick, root, b.list(block));
  const filled = withChildBlocks(parent, childBlocks(parent).toSpliced(pick(childBlocks(parent).length + 1), 0, block));
  return parent === root ? filled : b.replace(root, parent.ID, filled);
}

const isItem = (block) => roleOf(block) === 'item';
const unwrapped = (block) => (roleOf(block) === 'list' ? childBlocks(block).flatMap(childBlocks) : childBlocks(block));

const EDITS = [
  (pick, root) => insert(pick, root, anyBlock(pick, 1)),
  (pick, root) => insert(pick, root, b.item(words(pick))),
  (pick, root, block) => b.replace(root, block.ID),
  (pick, root, block) => insert(pick, b.replace(root, block.ID), block),
  (pick, root, block) => insert(pick, b.replace(root, block.ID), block),
  (pick, root, block) => (isItem(block) ? root : b.replace(root, block.ID, b.edited(block, anyBlock(pick, 2)))),
  (pick, root, block) => b.replace(root, block.ID, b.withAttributes(block, { 'custom-note': words(pick) })),
  (pick, root) => b.withAttributes(root, { title: words(pick) }),
  // Tick, untick, or turn into a plain item.
  (pick, root, block) => {
    const inner = childBlocks(block);
    return isItem(block)
      ? b.replace(root, block.ID, b.edited(block, pick(3) ? b.task(pick(2) === 0, ...inner) : b.item(...inner)))
      : root;
  },
  // Wrap a run of siblings.
  (pick, root, block) => {
    const parent = blocksOf(root).find((other) => childBlocks(other).includes(block));
    const run = childBlocks(parent)
      .slice(childBlocks(parent).indexOf(block))
      .slice(0, 1 + pick(3));
    const wrapper = isItem(block) ? b.item(words(pick), b.list(...run)) : container(pick, () => run);
    return b.replace(
      run.slice(1).reduce((tree, other) => b.replace(tree, other.ID), root),
      block.ID,
      wrapper,
    );
  },
  (pick, root, block) => (isContainer(block) && !isItem(block) ? b.replace(root, block.ID, ...unwrapped(block)) : root),
  // A container takes over the block's ID, as when a paragraph is typed into a list.
  (pick, root, block) =>
    isItem(block)
      ? root
      : b.replace(
          root,
          block.ID,
          b.edited(
            block,
            container(pick, () => [withId(block, newId())]),
          ),
        ),
  // Cut and paste.
  (pick, root, block) =>
    b.replace(root, block.ID, replaceIds(block, new Map([...blockIds(block)].map((id) => [id, newId()])))),
];

/** As the kernel would store it: with no emptied containers, and never empty. */
export function stored(root) {
  const prune = (block) => {
    const children = childBlocks(block).flatMap(prune);
    return !isContainer(block) ? [block] : children.length > 0 ? [withChildBlocks(block, children)] : [];
  };
  return parseDocument(serializeDocument(prune(root)[0] ?? withChildBlocks(root, [b.p()])));
}

/** A document, the same after a few edits, and a source of further choices. */
export const editedDocument = fc.gen().map((gen) => {
  const pick = (below) => gen(fc.nat, { max: Math.max(below - 1, 0) });
  const old = stored(b.doc('Notes', ...some(pick, 7, () => anyBlock(pick, 0))));
  let current = old;
  for (let edits = pick(7); edits > 0; edits--) {
    current = stored(oneOf(pick, EDITS)(pick, current, oneOf(pick, blocksOf(current).slice(1))));
  }
  return { old, current, pick };
});

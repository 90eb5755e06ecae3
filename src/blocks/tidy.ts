import { FOLD_STATE, withAttributesOf } from './attributes';
import { emptyParagraph } from './ids';
import { type Block, ORDERED_LIST, TASK_LIST, withChildBlocks } from './node';
import { levelOf } from './outline';

/**
 * Fills a container whose children have changed, and mends what depends on a block's neighbours.
 * `firstNumber` is where an ordered list starts.
 */
export function refill(container: Block, blocks: readonly Block[], firstNumber: number): Block {
  let children = withoutStaleFolds(blocks);
  // Typing in a document with no block raises an error that cannot be dismissed.
  if (children.length === 0 && container.Type === 'NodeDocument') children = [emptyParagraph()];
  if (container.Type === 'NodeList')
    children = children.map((item, index) => styleItem(item, container, firstNumber + index));
  const activeTab = container.Properties?.['tabs-active-id'];
  const lostTab = activeTab !== undefined && !children.some((child) => child.ID === activeTab);
  return withChildBlocks(lostTab ? withAttributesOf(container, ['tabs-active-id']) : container, children);
}

/** A block marked as hidden by a heading stays hidden for good once no folded heading stands above it. */
function withoutStaleFolds(blocks: readonly Block[]): Block[] {
  let foldedLevel = Infinity;
  return blocks.map((block) => {
    const level = levelOf(block);
    if (level <= foldedLevel) foldedLevel = Infinity;
    if (foldedLevel !== Infinity) return block;
    if (block.Properties?.['heading-fold']) return withAttributesOf(block, FOLD_STATE);
    if (block.Properties?.fold) foldedLevel = level;
    return block;
  });
}

/** An item is drawn by its own data, not by its list's. */
function styleItem(item: Block, list: Block, number: number): Block {
  const data = item.ListData ?? {};
  if (data.Typ === TASK_LIST) return item;
  if (list.ListData?.Typ === ORDERED_LIST) {
    if (data.Typ === ORDERED_LIST && data.Num === number) return item;
    return { ...item, ListData: { Typ: ORDERED_LIST, Delimiter: 46, Marker: btoa(`${number}.`), Num: number } };
  }
  return data.Typ === ORDERED_LIST ? { ...item, ListData: { BulletChar: 42, Marker: btoa('*') } } : item;
}

import type { Entry } from '../../blocks/entry';
import { type Block, childBlocks, isContainer, withChildBlocks } from '../../blocks/node';

/** The start of a subtree, up to a number of leaves, and how many leaves that left out. */
export function excerptOf(block: Block, limit: number): { block: Block; omitted: number } {
  let leaves = 0;
  const cut = (next: Block): Block[] => {
    if (!isContainer(next)) return leaves++ < limit ? [next] : [];
    const children = childBlocks(next).flatMap(cut);
    return children.length > 0 ? [withChildBlocks(next, children)] : [];
  };
  return { block: cut(block)[0] ?? block, omitted: Math.max(0, leaves - limit) };
}

/** A block inside what it needs to be recognised: its bullet, quote or callout. */
export function inContext(entry: Entry, block: Block): Block {
  const parent = entry.parent;
  switch (parent?.block.Type) {
    case 'NodeListItem':
    case 'NodeMindmapItem':
      return entry.index === 0 ? inContext(parent, withChildBlocks(parent.block, [block])) : block;
    case 'NodeList':
    case 'NodeMindmap':
    case 'NodeBlockquote':
    case 'NodeCallout':
    case 'NodeTabItem':
      return withChildBlocks(parent.block, [block]);
    default:
      return block;
  }
}

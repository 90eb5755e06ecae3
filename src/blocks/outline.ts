import { textOf } from './content';
import { type Block, childBlocks, walkBlocks } from './node';

export interface Heading {
  id: string;
  level: number;
  title: string;
}

export interface OutlineItem extends Heading {
  children: OutlineItem[];
}

/** Any other block is below every heading. */
export function levelOf(block: Block): number {
  return block.Type === 'NodeHeading' ? (block.HeadingLevel ?? 1) : Infinity;
}

/** In reading order. Like SiYuan's outline, this passes over those in quotes and callouts. */
export function headingsIn(block: Block): Heading[] {
  if (block.Type === 'NodeHeading') return [{ id: block.ID, level: levelOf(block), title: textOf(block) }];
  return /^Node(Blockquote|Callout)$/.test(block.Type) ? [] : childBlocks(block).flatMap(headingsIn);
}

export function nestHeadings(headings: readonly Heading[]): OutlineItem[] {
  const top: OutlineItem[] = [];
  let open: OutlineItem[] = [];
  for (const heading of headings) {
    const item = { ...heading, children: [] };
    open = open.filter(({ level }) => level < heading.level);
    (open.at(-1)?.children ?? top).push(item);
    open.push(item);
  }
  return top;
}

/** The block that holds another. The root holds itself. */
export function containerOf(root: Block, block: Block): Block {
  let container = root;
  walkBlocks(root, (candidate) => {
    if (candidate.Children?.includes(block)) container = candidate;
  });
  return container;
}

/** What stands under a heading: its later siblings, up to the next heading of its level or a higher one. */
export function sectionOf(root: Block, heading: Block): Block[] {
  const siblings = childBlocks(containerOf(root, heading));
  const later = siblings.slice(siblings.indexOf(heading) + 1);
  const end = later.findIndex((block) => levelOf(block) <= levelOf(heading));
  return end < 0 ? later : later.slice(0, end);
}

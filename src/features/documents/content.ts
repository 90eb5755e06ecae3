import { invalidArguments } from '../../actions/schema';
import { contentOf, textOf } from '../../blocks/content';
import { toMarkdown } from '../../blocks/markdown';
import { databaseMarkdown, type Databases } from '../../blocks/markdown-database';
import { type Block, childBlocks, type SyNode } from '../../blocks/node';
import { type Heading, headingsIn } from '../../blocks/outline';
import { toBytes } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';

export const WINDOW_LIMITS = { bytes: 256 * 1024, blocks: 2000 } as const;

/** A database is one block, which has to fit in a window. */
const MOST_ROWS = 200;
const CHARACTERS_PER_TOKEN = 4;
const SEPARATOR = '\n\n';

/** As in SiYuan's SQL tables. Any other type goes by its full name. */
const SHORT_TYPES: Readonly<Record<string, string>> = {
  NodeParagraph: 'p',
  NodeHeading: 'h',
  NodeList: 'l',
  NodeListItem: 'i',
  NodeBlockquote: 'b',
  NodeSuperBlock: 's',
  NodeCodeBlock: 'c',
  NodeMathBlock: 'm',
  NodeTable: 't',
  NodeThematicBreak: 'tb',
  NodeHTMLBlock: 'html',
  NodeAttributeView: 'av',
  NodeBlockQueryEmbed: 'query_embed',
  NodeCallout: 'callout',
  NodeIFrame: 'iframe',
  NodeWidget: 'widget',
  NodeVideo: 'video',
  NodeAudio: 'audio',
};

const LIST_TYPES: Readonly<Record<number, string>> = { 0: 'u', 1: 'o', 3: 't' };

export interface BlockKind {
  id: string;
  type: string;
  subType?: string;
}

function kindOf(block: Block): BlockKind {
  const { level } = contentOf(block).settings;
  const subType = level ? `h${level}` : block.ListData && LIST_TYPES[block.ListData.Typ ?? 0];
  return { id: block.ID, type: SHORT_TYPES[block.Type] ?? block.Type, subType };
}

export function describeBlock(block: Block): BlockKind & { content: string; markdown: string } {
  return { ...kindOf(block), content: textOf(block), markdown: toMarkdown(block) };
}

export interface WindowRequest {
  blockStart: number;
  blockLimit?: number;
  tokenBudget?: number;
  includeBlockIds?: boolean;
}

export interface Window {
  content: string;
  outline: (Heading & { blockIndex: number })[];
  outlineScope: 'window';
  blockStart: number;
  returnedBlocks: number;
  totalBlocks: number;
  truncated: boolean;
  /** The arguments that read on from here. */
  nextWindow?: WindowRequest & { id: string; mode: 'markdown' };
  blockRefs?: (BlockKind & { blockIndex: number })[];
}

/** Whole top-level blocks from `blockStart` on. The first is returned even if it is over the budget, so reading moves on. */
export function cutWindow(root: Block, request: WindowRequest, databases: Databases = new Map()): Window {
  const { blockStart, blockLimit, tokenBudget, includeBlockIds } = request;
  const all = childBlocks(root);
  if (blockStart > 0 && blockStart >= all.length)
    throw invalidArguments(`blockStart is past the end: the document has ${all.length} blocks, counted from 0.`);

  const expand = (block: SyNode): string | undefined => databaseMarkdown(block, databases, undefined, MOST_ROWS);
  const blocks: Block[] = [];
  let [content, bytes] = ['', 0];
  for (const block of all.slice(blockStart, blockStart + (blockLimit ?? WINDOW_LIMITS.blocks))) {
    const markdown = toMarkdown(block, { expand });
    const piece = content && markdown ? SEPARATOR + markdown : markdown;
    bytes += toBytes(piece).length;
    if (bytes > WINDOW_LIMITS.bytes && blocks.length === 0) throw oversized(block, blockStart);
    const overBudget = content.length + piece.length > (tokenBudget ?? Infinity) * CHARACTERS_PER_TOKEN;
    if (blocks.length > 0 && (overBudget || bytes > WINDOW_LIMITS.bytes)) break;
    content += piece;
    blocks.push(block);
  }

  const end = blockStart + blocks.length;
  const truncated = end < all.length;
  return {
    content,
    outline: blocks.flatMap((block, index) =>
      headingsIn(block).map((heading) => ({ ...heading, blockIndex: blockStart + index })),
    ),
    outlineScope: 'window',
    blockStart,
    returnedBlocks: blocks.length,
    totalBlocks: all.length,
    truncated,
    nextWindow: truncated
      ? { id: root.ID, mode: 'markdown', blockStart: end, blockLimit, tokenBudget, includeBlockIds }
      : undefined,
    blockRefs: includeBlockIds
      ? blocks.map((block, index) => ({ blockIndex: blockStart + index, ...kindOf(block) }))
      : undefined,
  };
}

function oversized({ ID }: Block, blockIndex: number): ArchivistError {
  const message = `Block ${ID} alone is over the limit of 256 KiB. Read its parts with get_child_blocks, or go on with blockStart ${blockIndex + 1}.`;
  return new ArchivistError('limit_exceeded', message, { blockId: ID, blockIndex });
}

import { type Block, isBlock, isContainer } from './node';

/** A block on one side of a comparison, with its place in that tree and its counterpart in the other. */
export interface Entry {
  readonly block: Block;
  readonly parent: Entry | undefined;
  readonly children: readonly Entry[];
  /** Position among the parent's child blocks. */
  readonly index: number;
  /** Position in reading order within the whole document. */
  readonly order: number;
  /** The same block on the other side, in the same role. */
  twin: Entry | undefined;
  /** The block with this ID and parent but another role on the other side, as when a paragraph becomes a list. */
  namesake: Entry | undefined;
  /** Set on both twins when the block has changed its place. */
  moved: boolean;
}

/** One side of a comparison. `entries` are in reading order, starting with the root. */
export interface Side {
  readonly root: Entry;
  readonly entries: readonly Entry[];
}

const NO_CHILDREN: readonly Entry[] = [];

export function indexSide(document: Block): Side {
  const entries: Entry[] = [];
  const add = (block: Block, parent: Entry | undefined, index: number): Entry => {
    const children: Entry[] | undefined = isContainer(block) ? [] : undefined;
    const entry: Entry = {
      block,
      parent,
      children: children ?? NO_CHILDREN,
      index,
      order: entries.length,
      twin: undefined,
      namesake: undefined,
      moved: false,
    };
    entries.push(entry);
    if (children)
      for (const child of block.Children ?? []) if (isBlock(child)) children.push(add(child, entry, children.length));
    return entry;
  };
  return { root: add(document, undefined, 0), entries };
}

/** The nearest ancestor that both sides have. Containers that only one side has are seen through. */
export function sharedParent(entry: Entry): Entry | undefined {
  let parent = entry.parent;
  while (parent && !parent.twin) parent = parent.parent;
  return parent;
}

/** The nearest descendants that both sides have, in reading order. */
export function sharedChildren(entry: Entry, found: Entry[] = []): Entry[] {
  for (const child of entry.children) {
    if (child.twin) found.push(child);
    else sharedChildren(child, found);
  }
  return found;
}

/**
 * What has to change for a subtree that only one side has to come or go: its own leaves, and the shared blocks that it
 * merely wraps. Blocks that were moved in or out are changes of their own.
 */
export function substanceOf(entry: Entry, found: Entry[] = []): Entry[] {
  if (entry.twin ? !entry.moved : entry.children.length === 0) found.push(entry);
  else if (!entry.twin) for (const child of entry.children) substanceOf(child, found);
  return found;
}

export function isWithin(entry: Entry | undefined, ancestor: Entry): boolean {
  while (entry && entry !== ancestor) entry = entry.parent;
  return entry !== undefined;
}

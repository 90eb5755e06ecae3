import { sha256 } from '../common/bytes';
import { append, oncePerObject } from '../common/collections';
import { atOnce, type Sliced } from '../common/slices';
import { sameContent, signatureOf } from './content';
import { type Entry, indexSide, sharedChildren, sharedParent, type Side, substanceOf } from './entry';
import { matchSides } from './match';
import { type Block, isContainer } from './node';
import { longestIncreasing } from './order';
import { boxBelongsToList, withBoxOf } from './tasks';

/** A change belongs to the smallest block that has it. A block that was both moved and edited has two. */
export type Change = (
  | { readonly status: 'added'; readonly old?: undefined; readonly current: Entry }
  | { readonly status: 'removed'; readonly old: Entry; readonly current?: undefined }
  | { readonly status: 'modified' | 'moved'; readonly old: Entry; readonly current: Entry }
) & {
  /** The `order` of the current block, or for a removal of the current block that follows it. */
  readonly position: number;
  /** Sets it apart from the changes of databases and assets. */
  readonly subject?: undefined;
};

export type Status = Change['status'];

export const STATUSES: readonly Status[] = ['added', 'removed', 'modified', 'moved'];

export interface Diff {
  readonly old: Side;
  readonly current: Side;
  /** In the reading order of the current document, with each removal where it was. */
  readonly changes: readonly Change[];
}

export function diffDocuments(oldRoot: Block, currentRoot: Block): Diff {
  return atOnce(diffing(oldRoot, currentRoot));
}

export function* diffing(oldRoot: Block, currentRoot: Block): Sliced<Diff> {
  const old = indexSide(oldRoot);
  const current = indexSide(currentRoot);
  yield* matchSides(old, current);
  yield;
  markMoves(current);
  yield;
  return { old, current, changes: listChanges(old, current) };
}

function listChanges(old: Side, current: Side): Change[] {
  const changes: Change[] = [];
  const removedAfter = removalsByAnchor(old);
  let position = 0;
  const addRemovals = (entries: readonly Entry[] | undefined): void => {
    if (entries) for (const entry of entries) changes.push({ status: 'removed', old: entry, position });
  };
  const visit = (entry: Entry): void => {
    const counterpart = entry.twin ?? replacementOf(entry);
    if (!counterpart) {
      if (isLone(entry)) changes.push({ status: 'added', current: entry, position });
    } else {
      if (entry.moved) changes.push({ status: 'moved', old: counterpart, current: entry, position });
      if (isModified(counterpart, entry))
        changes.push({ status: 'modified', old: counterpart, current: entry, position });
    }
    position++;
    addRemovals(removedAfter.opening.get(entry));
    for (const child of entry.children) visit(child);
    addRemovals(removedAfter.closing.get(entry));
  };
  visit(current.root);
  return changes;
}

/** The leaves of the current side that no change touches, in reading order. */
export function unchangedLeaves({ current, changes }: Diff): Entry[] {
  const touched = new Set(
    changes.flatMap((change) => (change.current ? [change.current, ...substanceOf(change.current)] : [])),
  );
  return current.entries.filter((entry) => entry.twin && !isContainer(entry.block) && !touched.has(entry));
}

export function sameDocument(a: Block, b: Block): boolean {
  return diffDocuments(a, b).changes.length === 0;
}

/** A block has moved when it has another parent, or is not among the most siblings that kept their order. */
function markMoves(current: Side): void {
  const pending = new Set<Entry>();
  for (const parent of current.entries) {
    if (!parent.twin || parent.children.length === 0) continue;
    const children = sharedChildren(parent);
    const natives = children.filter((child) => child.twin && sharedParent(child.twin) === parent.twin);
    const steady = longestIncreasing(natives, (child) => child.twin?.order ?? 0);
    if (steady.length === children.length) continue;
    for (const child of children) pending.add(child);
    for (const child of steady) pending.delete(child);
  }
  for (const entry of pending) for (const side of [entry, entry.twin]) if (side) side.moved = true;
}

function isModified(old: Entry, current: Entry): boolean {
  if (old.block.ID !== current.block.ID) return true;
  if (sameContent(old.block, current.block)) return false;
  return !boxBelongsToList(old) || !sameContent(old.block, withBoxOf(current.block, old.block));
}

/** The top of a subtree that only one side has, unless it is just the shell around blocks that moved. */
function isLone(entry: Entry): boolean {
  return !entry.twin && entry.parent?.twin !== undefined && substanceOf(entry).length > 0;
}

function replacementOf(entry: Entry): Entry | undefined {
  return entry.namesake && isLone(entry) && isLone(entry.namesake) ? entry.namesake : undefined;
}

/** Each removal follows the start of its current parent, or the end of the last sibling that stayed before it. */
function removalsByAnchor(old: Side): Record<'opening' | 'closing', Map<Entry, Entry[]>> {
  const anchors = { opening: new Map<Entry, Entry[]>(), closing: new Map<Entry, Entry[]>() };
  for (const parent of old.entries) {
    if (!parent.twin) continue;
    let previous: Entry | undefined;
    for (const child of parent.children) {
      if (child.twin) {
        if (!child.moved) previous = child.twin;
      } else if (isLone(child) && !replacementOf(child)) {
        append(previous ? anchors.closing : anchors.opening, previous ?? parent.twin, child);
        previous = substanceOf(child).findLast((part) => part.twin)?.twin ?? previous;
      }
    }
  }
  return anchors;
}

/** Whether nothing but the ID differs, as after a cut and paste. It counts, since references name the old one. */
export function isOnlyRenewed({ status, old, current }: Change): boolean {
  return status === 'modified' && old.block.ID !== current.block.ID && sameContent(old.block, current.block);
}

/** Covers what restoring the change would overwrite and bring back. */
export const changeHash = oncePerObject(({ status, old, current }: Change): string => {
  const describe = (entry: Entry): unknown =>
    status === 'moved'
      ? entry.block.ID
      : [
          entry.block.ID,
          signatureOf(entry.block),
          entry.twin ? [] : entry.children.filter((c) => !c.twin).map(describe),
        ];
  return sha256(JSON.stringify([old && describe(old), current && describe(current)]));
});

export function countByStatus(changes: readonly { status: Status }[]): Record<Status, number> {
  const counts = { added: 0, removed: 0, modified: 0, moved: 0 };
  for (const { status } of changes) counts[status]++;
  return counts;
}

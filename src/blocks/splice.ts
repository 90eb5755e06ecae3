import { ArchivistError } from '../common/errors';
import { BINDINGS, FOLD_STATE, LIVE_STATE, withAttributesOf } from './attributes';
import type { Change, Diff } from './diff';
import { Draft } from './draft';
import { type Entry, isWithin, sharedChildren, sharedParent, substanceOf } from './entry';
import { newId, timestamp, withId } from './ids';
import { type Block, canContain, isContainer, mapNodes } from './node';
import { boxBelongsToList, withBoxOf } from './tasks';

export interface Spliced {
  root: Block;
  /** For each old ID that another block of the document still has, the one given instead. */
  renewedIds: Map<string, string>;
}

const OUT_OF_PLACE = 'The block that it belongs in is now inside it. Restore that move first.';
const ID_IN_USE = 'It became a container, and other blocks were moved into that. Restore those moves first.';
const NO_PLACE = 'Its place is inside a block that was added since. Restore that one first.';

/** Why a change cannot be restored by itself yet. */
export function obstacleTo({ status, old, current }: Change): string | undefined {
  if (status === 'moved') return isWithin(sharedParent(old)?.twin, current) ? OUT_OF_PLACE : undefined;
  const heldBack =
    old?.namesake && !isContainer(old.block) && sharedChildren(old.namesake).some((child) => child.moved);
  return heldBack ? ID_IN_USE : undefined;
}

/** The whole old document, but with the database rows and flashcards that its blocks have now. */
export function restoreAll({ old, current }: Diff): Block {
  const twins = new Map(old.entries.map((entry) => [entry.block.ID, entry.twin?.block]));
  const root = mapNodes(old.root.block, (node) => {
    const twin = twins.get(node.ID ?? '');
    return twin?.ID === node.ID && twin ? withAttributesOf(node, BINDINGS, twin) : node;
  });
  return withHigherSpec(root, current.root.block);
}

/** The current document with the chosen changes taken back. Throws `change_blocked` for one that has to wait. */
export function restoreChanges(diff: Diff, changes: readonly Change[]): Spliced {
  const [only] = changes;
  const obstacle = only && changes.length === 1 && obstacleTo(only);
  if (obstacle) throw new ArchivistError('change_blocked', obstacle);

  const splice = new Splice(diff);
  const homeward: Entry[] = [];
  for (const { status, old, current } of changes) {
    if (status === 'moved') homeward.push(old);
    else if (old?.twin) splice.revert(old, old.twin);
    else {
      if (old) for (const part of substanceOf(old)) homeward.push(part);
      for (const part of current ? substanceOf(current) : []) {
        if (part.twin) homeward.push(part.twin);
        else splice.drop(part);
      }
    }
  }
  // In the old reading order, each block finds its parent and the siblings before it already in place.
  const pending = new Set(homeward.sort((a, b) => a.order - b.order));
  for (const entry of pending) splice.sendHome(entry, pending);
  return splice.finish();
}

/** A kernel refuses nothing for a `Spec` that is too high for the content, but mangles blocks under one too low. */
function withHigherSpec(root: Block, other: Block): Block {
  return Number(other.Spec) > Number(root.Spec) ? { ...root, Spec: other.Spec } : root;
}

class Splice {
  private readonly root: Draft;
  private readonly byCurrentOrder: Draft[] = [];
  /** The old blocks that this splice has put in their place. */
  private readonly placed = new Map<Entry, Draft>();
  /** Drafts that take an old ID, and the ID that each keeps if another block has it. */
  private readonly claims = new Map<Draft, string | undefined>();

  constructor(private readonly diff: Diff) {
    this.root = Draft.of(diff.current.root, this.byCurrentOrder);
  }

  /** Gives a block its old content where it stands. */
  revert(old: Entry, current: Entry): void {
    const draft = this.draftOf(current);
    let block = withAttributesOf(old.block, LIVE_STATE, current.block);
    if (old.block.Type !== current.block.Type) block = withAttributesOf(block, FOLD_STATE);
    draft.block = boxBelongsToList(old) ? withBoxOf(block, draft.block) : block;
    if (old.block.ID !== current.block.ID) this.claims.set(draft, current.block.ID);
    for (const item of old.children) {
      if (!item.twin || !boxBelongsToList(item)) continue;
      const itemDraft = this.draftOf(item.twin);
      itemDraft.block = withBoxOf(itemDraft.block, item.block);
    }
  }

  drop(current: Entry): void {
    this.draftOf(current).remove();
  }

  /** Puts an old block where it was, bringing back the containers around it if they are gone. */
  sendHome(old: Entry, pending: ReadonlySet<Entry>): Draft {
    const { parent } = old;
    if (!parent) return this.root;
    const container = parent.twin
      ? this.draftOf(parent.twin)
      : (this.placed.get(parent) ?? this.sendHome(parent, pending));
    const draft = old.twin ? this.draftOf(old.twin) : this.revive(old);
    if (container.branchOf(draft)) throw new ArchivistError('change_blocked', OUT_OF_PLACE);

    const before = this.neighbour(old, -1, container, pending);
    const branch = before?.branchOf(container);
    const wrapped = branch !== before && this.neighbour(old, 1, container, pending)?.branchOf(container) === branch;
    if (!wrapped) container.insert(draft, branch);
    else if (before?.parent && canContain(before.parent.block, old.block)) before.parent.insert(draft, before);
    else if (old.twin?.moved) throw new ArchivistError('change_blocked', NO_PLACE);
    else container.insert(draft, branch);
    this.placed.set(old, draft);
    return draft;
  }

  finish(): Spliced {
    const { old, current } = this.diff;
    const renewedIds = this.settleClaims();
    const root = withHigherSpec(
      withHigherSpec(this.root.build() ?? this.root.block, old.root.block),
      current.root.block,
    );
    return { root: { ...root, Properties: { ...root.Properties, updated: timestamp() } }, renewedIds };
  }

  private draftOf(current: Entry): Draft {
    return this.byCurrentOrder[current.order] as Draft;
  }

  private revive(old: Entry): Draft {
    const draft = new Draft(withAttributesOf(old.block, FOLD_STATE));
    this.claims.set(draft, undefined);
    return draft;
  }

  /** The nearest block on that side of an old one that stands in the container where it used to. */
  private neighbour(old: Entry, step: 1 | -1, container: Draft, pending: ReadonlySet<Entry>): Draft | undefined {
    const search = (siblings: readonly Entry[], from: number): Draft | undefined => {
      for (let index = from, entry = siblings[index]; entry; entry = siblings[(index += step)]) {
        let found = this.placed.get(entry);
        if (!found && !entry.twin) found = search(entry.children, step > 0 ? 0 : entry.children.length - 1);
        else if (!found && entry.twin && !entry.moved && !pending.has(entry)) found = this.draftOf(entry.twin);
        if (found?.branchOf(container)) return found;
      }
      return undefined;
    };
    return search(old.parent?.children ?? [], old.index + step);
  }

  /** An old ID can be in use here only by a block in another role, and that one keeps it. */
  private settleClaims(): Map<string, string> {
    const holders = new Map<string, Draft>();
    for (const { block, order, twin } of this.diff.current.entries) {
      if (twin?.block.ID !== block.ID) holders.set(block.ID, this.byCurrentOrder[order] as Draft);
    }
    const renewedIds = new Map<string, string>();
    for (const [draft, fallback] of this.claims) {
      const id = draft.block.ID;
      const holder = holders.get(id);
      if (holder?.block.ID !== id || !holder.branchOf(this.root) || !holder.build()) continue;
      draft.block = withId(draft.block, fallback && !this.isClaimed(fallback) ? fallback : newId());
      renewedIds.set(id, draft.block.ID);
    }
    return renewedIds;
  }

  private isClaimed(id: string): boolean {
    return [...this.claims.keys()].some((draft) => draft.block.ID === id);
  }
}

import { append } from '../common/collections';
import type { Sliced } from '../common/slices';
import { signatureOf, textOf } from './content';
import type { Entry, Side } from './entry';
import { isContainer, roleOf } from './node';
import { letterPairs, similarities } from './similarity';

/** Below this share of common letter pairs, a removal and an addition read better than an edit. */
const MIN_SIMILARITY = 0.5;
/** How many leftovers ahead an edited block is looked for. It keeps pairing linear. */
const LOOKAHEAD = 12;

/** Sets `twin` and `namesake` on both sides. Blocks are matched by ID; a paste or an import renews IDs, hence the rest. */
export function* matchSides(old: Side, current: Side): Sliced<void> {
  link(old.root, current.root);
  matchById(old, current);
  yield* matchEqual(old.entries.filter(isLeftover), current.entries.filter(isLeftover));
  const currentGaps = gapsOf(current);
  for (const [anchor, leftovers] of gapsOf(old)) {
    const counterparts = anchor.twin && currentGaps.get(anchor.twin);
    if (counterparts) yield* matchSimilar(leftovers, counterparts);
  }
  matchContainers(old);
}

function link(old: Entry, current: Entry): void {
  old.twin = current;
  current.twin = old;
}

function isLeftover(entry: Entry): boolean {
  return !entry.twin && !entry.namesake && !isContainer(entry.block);
}

function matchById(old: Side, current: Side): void {
  const byId = new Map<string, Entry>();
  for (const entry of old.entries) byId.set(entry.block.ID, entry);
  for (const entry of current.entries) {
    const other = byId.get(entry.block.ID);
    if (!other || other.twin || entry.twin) continue;
    if (roleOf(other.block) === roleOf(entry.block)) link(other, entry);
    else if (entry.parent?.twin && entry.parent.twin === other.parent)
      [other.namesake, entry.namesake] = [entry, other];
  }
}

/** The leftover leaves of a side, grouped by the matched block that comes before them in reading order. */
function gapsOf(side: Side): Map<Entry, Entry[]> {
  const gaps = new Map<Entry, Entry[]>();
  let anchor = side.root;
  for (const entry of side.entries) {
    if (entry.twin) anchor = entry;
    else if (isLeftover(entry)) append(gaps, anchor, entry);
  }
  return gaps;
}

function* matchEqual(old: readonly Entry[], current: readonly Entry[]): Sliced<void> {
  if (old.length === 0 || current.length === 0) return;
  const waiting = new Map<string, Entry[]>();
  for (const entry of old.toReversed()) {
    append(waiting, signatureOf(entry.block), entry);
    yield;
  }
  for (const entry of current) {
    const other = waiting.get(signatureOf(entry.block))?.pop();
    if (other) link(other, entry);
    yield;
  }
}

/** Only within one gap: far apart, two similar paragraphs are more likely two paragraphs. */
function* matchSimilar(old: readonly Entry[], current: readonly Entry[]): Sliced<void> {
  const pairs: number[][] = [];
  let from = 0;
  for (const entry of current) {
    const ahead = old.slice(from, from + LOOKAHEAD);
    const candidates = ahead.map(({ block }, index) =>
      block.Type === entry.block.Type ? (pairs[from + index] ??= letterPairs(textOf(block))) : [],
    );
    const scores = similarities(textOf(entry.block), candidates);
    const best = scores.indexOf(Math.max(MIN_SIMILARITY, ...scores));
    const other = ahead[best];
    if (other) link(other, entry);
    from += best + 1;
    yield;
  }
}

/** Two leftover containers are one when they hold the same block. */
function matchContainers(old: Side): void {
  for (let entry of old.entries) {
    while (entry.twin?.parent && entry.parent) {
      const [mine, theirs] = [entry.parent, entry.twin.parent];
      if (mine.twin || theirs.twin || roleOf(mine.block) !== roleOf(theirs.block)) break;
      for (const side of [mine, theirs]) {
        if (side.namesake) side.namesake.namesake = undefined;
        side.namesake = undefined;
      }
      link(mine, theirs);
      entry = mine;
    }
  }
}

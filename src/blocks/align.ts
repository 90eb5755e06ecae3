import { diffArrays } from 'diff';

/**
 * More edits than this and the two sides are shown as replaced outright. It bounds the work at about 100 ms, and
 * unlike a time limit gives the same answer on every machine.
 */
const MAX_EDITS = 1000;

/** A stretch that both sides have in common, or what each has in its place. */
export interface Stretch<Item> {
  same: boolean;
  old: Item[];
  current: Item[];
}

/** Lines up two sequences by their keys. Common and differing stretches alternate. */
export function align<Item>(
  old: readonly Item[],
  current: readonly Item[],
  keyOf: (item: Item) => string,
): Stretch<Item>[] {
  const parts = diffArrays(old.map(keyOf), current.map(keyOf), { maxEditLength: MAX_EDITS });
  if (!parts) return [{ same: false, old: [...old], current: [...current] }];
  const stretches: Stretch<Item>[] = [];
  let [inOld, inCurrent] = [0, 0];
  for (const { added, removed, count } of parts) {
    extend(stretches, {
      same: !added && !removed,
      old: added ? [] : old.slice(inOld, (inOld += count)),
      current: removed ? [] : current.slice(inCurrent, (inCurrent += count)),
    });
  }
  return stretches;
}

/** Appends a stretch, joining it to the last when both differ. */
export function extend<Item>(stretches: Stretch<Item>[], next: Stretch<Item>): void {
  const last = stretches.at(-1);
  if (!last || last.same || next.same) stretches.push(next);
  else Object.assign(last, { old: last.old.concat(next.old), current: last.current.concat(next.current) });
}

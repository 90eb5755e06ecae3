/**
 * The items of a longest subsequence whose ranks increase, by patience sorting: O(n log n) however disordered they are.
 * Ties always fall the same way, so putting one stray item back does not change which of the others are strays.
 */
export function longestIncreasing<Item>(items: readonly Item[], rankOf: (item: Item) => number): Item[] {
  interface Link {
    item: Item;
    rank: number;
    previous: Link | undefined;
  }
  const tails: Link[] = [];
  for (const item of items) {
    const rank = rankOf(item);
    // Nearly everything is in order, so look at the end first.
    let high = tails.length;
    let low = rank > (tails.at(-1)?.rank ?? -1) ? high : 0;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((tails[middle]?.rank ?? rank) < rank) low = middle + 1;
      else high = middle;
    }
    tails[low] = { item, rank, previous: low > 0 ? tails[low - 1] : undefined };
  }
  const sequence: Item[] = [];
  for (let link = tails.at(-1); link; link = link.previous) sequence.push(link.item);
  return sequence.reverse();
}

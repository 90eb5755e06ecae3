/** Two texts that agree this far are the same block, and two that do not would make an unreadable edit. */
const COMPARED_CHARACTERS = 600;
const HASH_BITS = 16;

/** For each hash, the number of the last text that had it. Far quicker than a set for each text. */
const lastSeenIn = new Float64Array(2 ** HASH_BITS);
let texts = 0;

/** The hashes of a text's distinct pairs of letters. Pairs need no word boundaries, so they serve Chinese and English alike. */
export function letterPairs(text: string): number[] {
  const pairs: number[] = [];
  texts++;
  for (let at = 1; at < Math.min(text.length, COMPARED_CHARACTERS); at++) {
    const pair = Math.imul((text.charCodeAt(at - 1) << 16) | text.charCodeAt(at), 0x9e3779b1) >>> (32 - HASH_BITS);
    if (lastSeenIn[pair] !== texts) pairs.push(pair);
    lastSeenIn[pair] = texts;
  }
  return pairs;
}

/** The Sørensen–Dice coefficient of a text and each of the others, given by their `letterPairs`. */
export function similarities(text: string, others: readonly (readonly number[])[]): number[] {
  const own = letterPairs(text).length;
  return others.map((pairs) => {
    let common = 0;
    for (const pair of pairs) if (lastSeenIn[pair] === texts) common++;
    return (2 * common) / (own + pairs.length || 1);
  });
}

import { isAtom } from '../../blocks/inline';
import type { Block } from '../../blocks/node';
import type { Piece } from '../../blocks/words';

/** Which side of an edit is drawn. `both` interleaves them. */
export type Shown = 'old' | 'current' | 'both';

/** The two states of the one block whose differences are marked. */
export interface Marking {
  old: Block;
  current: Block;
  shown: Shown;
}

export function isShown(edit: Piece['edit'], shown: Shown): boolean {
  return !(edit === 'added' && shown === 'old') && !(edit === 'removed' && shown === 'current');
}

export function piecesFor(pieces: readonly Piece[], shown: Shown): Piece[] {
  const visible = pieces.filter((piece) => isShown(piece.edit, shown));
  return shown === 'old'
    ? visible.map((piece) => (piece.was ? { ...piece, format: piece.was.format } : piece))
    : visible;
}

/** An unchanged stretch longer than this is cut down to its two ends. */
const LONGEST_STRETCH = 3000;
const KEPT_AT_EACH_END = 200;

/** A very long paragraph without the middle of its unchanged stretches, and how many characters that leaves out. */
export function abridge(pieces: readonly Piece[]): { pieces: Piece[]; omitted: number } {
  let omitted = 0;
  const shortened = pieces.map((piece) => {
    if (piece.edit !== 'same' || piece.text.length <= LONGEST_STRETCH || isAtom(piece.format)) return piece;
    const characters = Array.from(piece.text);
    omitted += characters.splice(KEPT_AT_EACH_END, characters.length - 2 * KEPT_AT_EACH_END, ' ⋯ ').length;
    return { ...piece, text: characters.join('') };
  });
  return { pieces: shortened, omitted };
}

/** The rows of a table or the lines of code to draw: those near a change, and counts of the ones between. */
export function foldUnchanged<Item>(
  items: readonly Item[],
  isChanged: (item: Item) => boolean,
  context: number,
): (Item | number)[] {
  const changed = items.map(isChanged);
  const folded: (Item | number)[] = [];
  items.forEach((item, index) => {
    const near = index === 0 || changed.slice(Math.max(0, index - context), index + context + 1).includes(true);
    const last = folded.at(-1);
    if (near) folded.push(item);
    else if (typeof last === 'number') folded[folded.length - 1] = last + 1;
    else folded.push(1);
  });
  return folded;
}

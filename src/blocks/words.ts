import { align, extend, type Stretch } from './align';
import { formatKey, isAtom, PLAIN, type Run } from './inline';

export type Edit = 'same' | 'removed' | 'added' | 'reformatted';

/** A run with what happened to it. A reformatted one has its current format, and `was` is the old run. */
export interface Piece extends Run {
  edit: Edit;
  was?: Run;
}

/**
 * Each Chinese or Japanese character is a token: one changed character is then marked alone, which a dictionary's
 * words cannot do, and the result is the same in every browser. Elsewhere a token is a word, spaces or one symbol.
 */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}_])+|[^\S\n]+|\p{RI}{2}|.(?:\p{M}|\p{EMod}|\u200d.)*/gsu;

/** Between two edits, a common stretch this many times shorter than both is a coincidence that only clutters. */
const COINCIDENCE_RATIO = 3;
const LONGEST_COINCIDENCE = 4;

export function unchanged(runs: readonly Run[]): Piece[] {
  return runs.map((run) => ({ ...run, edit: 'same' }));
}

/** Both sides as one sequence, each removal before what replaces it. */
export function diffRuns(old: readonly Run[], current: readonly Run[]): Piece[] {
  const pieces: Piece[] = [];
  const add = ({ text, format }: Run, edit: Edit, was?: Run): void => {
    const last = pieces.at(-1);
    if (last?.edit === edit && last.format === format && last.was?.format === was?.format) last.text += text;
    else pieces.push({ text, format, edit, was });
  };
  for (const stretch of dropCoincidences(align(tokenize(old), tokenize(current), tokenKey))) {
    if (!stretch.same) for (const token of stretch.old) add(token, 'removed');
    stretch.current.forEach((token, index) => {
      const was = stretch.old[index];
      if (!stretch.same || !was) add(token, 'added');
      else if (was.format === token.format || formatKey(was.format) === formatKey(token.format)) add(token, 'same');
      else add(token, 'reformatted', was);
    });
  }
  return pieces;
}

export interface Line {
  edit: Exclude<Edit, 'reformatted'>;
  pieces: Piece[];
}

/** Line by line; where as many lines came as went, each pair also has its words marked. */
export function diffLines(old: string, current: string): Line[] {
  const plain = (text: string): Run[] => [{ text, format: PLAIN }];
  return align(old.split('\n'), current.split('\n'), (line) => line).flatMap((stretch): Line[] => {
    const whole = (edit: Line['edit'], lines: string[]): Line[] =>
      lines.map((text) => ({ edit, pieces: unchanged(plain(text)) }));
    if (stretch.same) return whole('same', stretch.current);
    if (stretch.old.length !== stretch.current.length)
      return [...whole('removed', stretch.old), ...whole('added', stretch.current)];
    const pairs = stretch.old.map((text, index) => diffRuns(plain(text), plain(stretch.current[index] ?? '')));
    return [
      ...pairs.map((pieces): Line => ({ edit: 'removed', pieces: pieces.filter((piece) => piece.edit !== 'added') })),
      ...pairs.map((pieces): Line => ({ edit: 'added', pieces: pieces.filter((piece) => piece.edit !== 'removed') })),
    ];
  });
}

function tokenize(runs: readonly Run[]): Run[] {
  return runs.flatMap((run) =>
    isAtom(run.format) ? run : (run.text.match(TOKEN) ?? []).map((text) => ({ text, format: run.format })),
  );
}

function tokenKey({ text, format }: Run): string {
  if (format.marks.includes('img')) return `\0img ${format.target ?? ''} ${text}`;
  if (format.dynamic) return `\0ref ${format.target ?? ''}`;
  return isAtom(format) ? `\0atom ${text}` : text;
}

function dropCoincidences(stretches: readonly Stretch<Run>[]): Stretch<Run>[] {
  const length = (tokens: readonly Run[]): number => tokens.reduce((sum, token) => sum + token.text.length, 0);
  const size = (stretch?: Stretch<Run>): number =>
    stretch ? Math.max(length(stretch.old), length(stretch.current)) : 0;
  const merged: Stretch<Run>[] = [];
  stretches.forEach((stretch, index) => {
    const around = Math.min(size(stretches[index - 1]), size(stretches[index + 1]));
    const short = size(stretch) <= LONGEST_COINCIDENCE && size(stretch) * COINCIDENCE_RATIO <= around;
    const coincidence = stretch.same && short && !stretch.current.some((token) => isAtom(token.format));
    extend(merged, coincidence ? { ...stretch, same: false } : stretch);
  });
  return merged;
}

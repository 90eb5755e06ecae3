import { type Cell, contentOf, sameCell } from './content';
import { type Format, PLAIN, type Run } from './inline';
import type { Block } from './node';
import { alignTables } from './tables';
import { diffRuns } from './words';

/** A difference that marked words cannot show, to be spelled out. A side is empty where it had no value. */
export interface Detail {
  kind: 'type' | 'id' | 'setting' | 'attribute' | 'format';
  name: string;
  old: string;
  current: string;
  /** The words or the cell that it concerns. */
  subject?: string;
}

type Values = Readonly<Record<string, string | undefined>>;

export function detailsOf(oldBlock: Block, currentBlock: Block): Detail[] {
  const [old, current] = [contentOf(oldBlock), contentOf(currentBlock)];
  const details = [
    ...compareValues('type', { type: old.type }, { type: current.type }),
    ...compareValues('id', { id: oldBlock.ID }, { id: currentBlock.ID }),
    ...(old.type === current.type ? compareValues('setting', old.settings, current.settings) : []),
    ...compareValues('attribute', old.attributes, current.attributes),
  ];
  if (old.body.kind === 'inline' && current.body.kind === 'inline') {
    return [...details, ...compareRuns(old.body.runs, current.body.runs)];
  }
  if (old.body.kind === 'table' && current.body.kind === 'table') {
    return [...details, ...compareTables(old.body.rows, current.body.rows)];
  }
  return details;
}

function compareValues(kind: Detail['kind'], old: Values, current: Values, subject?: string): Detail[] {
  return Object.keys({ ...old, ...current })
    .filter((name) => old[name] !== current[name])
    .map((name) => ({ kind, name, old: old[name] ?? '', current: current[name] ?? '', subject }));
}

function compareRuns(old: readonly Run[], current: readonly Run[]): Detail[] {
  if ([...old, ...current].every(({ format }) => format === PLAIN)) return [];
  const pieces = diffRuns(old, current);
  return pieces.flatMap((piece, index) => {
    // A link, reference or image that was replaced by another reads the same at a glance, whatever its words.
    const previous = pieces[index - 1];
    const retargeted =
      piece.edit === 'added' && piece.format.target && previous?.edit === 'removed' && previous.format.target;
    const was = retargeted ? previous : piece.was;
    return was ? compareValues('format', formatValues(was.format), formatValues(piece.format), piece.text) : [];
  });
}

function formatValues({ marks, dynamic, attributes, ...values }: Format): Values {
  return { ...attributes, ...values, marks: [...marks, ...(dynamic ? ['dynamic'] : [])].join(' ') };
}

function compareTables(old: readonly Cell[][], current: readonly Cell[][]): Detail[] {
  return alignTables(old, current).flatMap((row, rowIndex) =>
    row.flatMap((cell, column) => {
      if (!cell.old || !cell.current || sameCell(cell.old, cell.current)) return [];
      const address = `R${rowIndex + 1}C${column + 1}`;
      return [
        ...compareValues('attribute', cell.old.attributes, cell.current.attributes, address),
        ...compareRuns(cell.old.runs, cell.current.runs),
      ];
    }),
  );
}

import { align } from './align';
import type { Cell } from './content';
import { textOfRuns } from './inline';

/** A thing as each side has it. At least one side is there. */
export interface Pair<Item> {
  old?: Item;
  current?: Item;
}

/** Rows and cells have no IDs, so columns are lined up by their headers, and rows by the columns that both sides have. */
export function alignTables(old: readonly Cell[][], current: readonly Cell[][]): Pair<Cell>[][] {
  const text = (cell: Cell | undefined): string => textOfRuns(cell?.runs ?? []);
  const columns = pairUp((old[0] ?? []).map(text), (current[0] ?? []).map(text));
  const common = columns.filter((column) => column.old !== undefined && column.current !== undefined);
  const cellAt = (row: readonly Cell[] | undefined, column: number | undefined): Cell | undefined =>
    row?.[column ?? -1];
  const keys = (rows: readonly Cell[][], side: keyof Pair<number>): string[] =>
    rows.map((row) => common.map((column) => text(cellAt(row, column[side]))).join('\0'));

  return pairUp(keys(old, 'old'), keys(current, 'current')).map((row) =>
    columns.map((column) => ({
      old: cellAt(old[row.old ?? -1], column.old),
      current: cellAt(current[row.current ?? -1], column.current),
    })),
  );
}

/** Positions on both sides. Where the keys differ, what went and what came are taken as edits of each other, in order. */
function pairUp(old: readonly string[], current: readonly string[]): Pair<number>[] {
  return align([...old.entries()], [...current.entries()], ([, key]) => key).flatMap((stretch) =>
    Array.from({ length: Math.max(stretch.old.length, stretch.current.length) }, (_, index) => ({
      old: stretch.old[index]?.[0],
      current: stretch.current[index]?.[0],
    })),
  );
}

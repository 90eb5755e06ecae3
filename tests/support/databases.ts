import { cellsByRow, cellText, layOut, parseDatabase } from '../../src/blocks/database';
import { toBytes } from '../../src/common/bytes';
import { readFile } from '../../src/kernel/files';
import { databasePath } from '../../src/kernel/paths';
import { writeDatabase } from '../../src/kernel/refresh';

export const putDatabase = ({ kernel }, database) =>
  writeDatabase(kernel, database.id, toBytes(JSON.stringify(database)));

export const readDatabase = async ({ kernel }, id) => parseDatabase(await readFile(kernel, databasePath(id)));

/** A database's rows as lines of text, in the order of its view. */
export function linesOf(database) {
  const { columns, rowIds } = layOut(database);
  return rowIds.map((id) => columns.map((column) => cellText(column.key, cellsByRow(column).get(id))).join('|'));
}

/** The same, as SiYuan itself draws the database. */
export async function drawnLines(workspace, id) {
  const { view } = await workspace.api('av/renderAttributeView', { id });
  return view.rows.map(({ cells }) => cells.map(({ value }) => value[value.type].content).join('|'));
}

import { attribute } from '../../blocks/attributes';
import {
  boundBlockOf,
  cellsByRow,
  cellText,
  type CellValue,
  type Column,
  type Database,
  isComputed,
  layOut,
  parseDatabase,
  primaryCells,
  relatedDatabases,
  shownDatabases,
} from '../../blocks/database';
import { PLAIN, type Run } from '../../blocks/inline';
import { tableMarkdown } from '../../blocks/markdown';
import { type Addresses, escapeText, inlineMarkdown } from '../../blocks/markdown-inline';
import type { Block, SyNode } from '../../blocks/node';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { databasePath } from '../../kernel/paths';

/** By ID. One whose file is gone is `undefined`. */
export type Databases = Map<string, Database | undefined>;

/** The databases that a tree shows, and those that their relations lead to. */
export async function readDatabases(kernel: Kernel, root: Block): Promise<Databases> {
  const databases: Databases = new Map();
  const read = async (id: string): Promise<void> => {
    if (databases.has(id)) return;
    const bytes = await readFile(kernel, databasePath(id));
    databases.set(id, bytes && parseDatabase(bytes, `The file ${databasePath(id)}`));
  };
  for (const id of shownDatabases(root)) {
    await read(id);
    const database = databases.get(id);
    for (const related of database ? relatedDatabases(database) : []) await read(related);
  }
  return databases;
}

/** Every row and every stored column, in the order of the block's view. */
export function databaseMarkdown(block: SyNode, databases: Databases, addresses: Addresses): string | undefined {
  const database = databases.get(block.AttributeViewID ?? '');
  if (!database) return undefined;
  const { columns, rowIds } = layOut(database, attribute(block, 'custom-sy-av-view'));
  const written = columns
    .filter(({ key }) => !isComputed(key))
    .map((column) => {
      const cells = cellsByRow(column);
      const related = databases.get(column.key.relation?.avID ?? '');
      const names = new Map((related ? primaryCells(related) : []).map((cell) => [cell.blockID, cell.block?.content]));
      const nameOf = (rowId: string): string => names.get(rowId) ?? rowId;
      const body = rowIds.map((rowId) => inlineMarkdown(cellRuns(column.key, cells.get(rowId), nameOf), addresses));
      return [escapeText(column.key.name), ...body];
    });
  const table = tableMarkdown(['', ...rowIds].map((_, row) => written.map((column) => column[row] ?? '')));
  if (!database.name) return table;
  return `${inlineMarkdown([{ text: database.name, format: { marks: ['strong'] } }])}\n\n${table}`;
}

function cellRuns(column: Column, cell: CellValue | undefined, nameOf: (rowId: string) => string): Run[] {
  const text = cellText(column, cell, nameOf);
  const marked = (label: string, mark: string, target: string): Run => ({
    text: label,
    format: { marks: [mark], target },
  });
  const bound = cell && column.type === 'block' ? boundBlockOf(cell) : undefined;
  if (bound) return [marked(text, 'block-ref', bound)];
  if (column.type === 'url' && text) return [marked(text, 'a', text)];
  if (column.type !== 'mAsset') return [{ text, format: PLAIN }];
  return (cell?.mAsset ?? [])
    .flatMap(({ type, name = '', content }) => [
      { text: ' ', format: PLAIN },
      marked(name, type === 'image' ? 'img' : 'a', content),
    ])
    .slice(1);
}

import { attribute } from './attributes';
import {
  boundBlockOf,
  cellsByRow,
  cellText,
  type CellValue,
  type Column,
  type Database,
  isComputed,
  layOut,
  rowNamer,
} from './database';
import { PLAIN, type Run } from './inline';
import { tableMarkdown } from './markdown';
import { type Addresses, escapeText, inlineMarkdown } from './markdown-inline';
import type { SyNode } from './node';

/** By ID. One whose file is gone is `undefined`. */
export type Databases = Map<string, Database | undefined>;

/** Every stored column and up to `mostRows` rows, in the order of the block's view. */
export function databaseMarkdown(
  block: SyNode,
  databases: Databases,
  addresses?: Addresses,
  mostRows = Infinity,
): string | undefined {
  const database = databases.get(block.AttributeViewID ?? '');
  if (!database) return undefined;
  const { columns, rowIds: all } = layOut(database, attribute(block, 'custom-sy-av-view'));
  const rowIds = all.slice(0, mostRows);
  const written = columns
    .filter(({ key }) => !isComputed(key))
    .map((column) => {
      const cells = cellsByRow(column);
      const nameOf = rowNamer([databases.get(column.key.relation?.avID ?? '')]);
      const body = rowIds.map((rowId) => inlineMarkdown(cellRuns(column.key, cells.get(rowId), nameOf), addresses));
      return [escapeText(column.key.name), ...body];
    });
  return [
    database.name && inlineMarkdown([{ text: database.name, format: { marks: ['strong'] } }]),
    tableMarkdown(['', ...rowIds].map((_, row) => written.map((column) => column[row] ?? ''))),
    all.length > mostRows && `(The first ${mostRows} of ${all.length} rows.)`,
  ]
    .filter(Boolean)
    .join('\n\n');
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

import * as z from 'zod/mini';
import { toText } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import { attribute } from './attributes';
import { ID_PATTERN, timestamp } from './ids';
import { type Block, type SyNode, walkBlocks } from './node';

// A database as SiYuan stores it, in `data/storage/av/<id>.json`. Fields that we do not know stay in the objects.

export interface Column {
  id: string;
  name: string;
  type: string;
  options?: { name: string }[];
  relation?: { avID: string; isTwoWay?: boolean; backKeyID?: string };
  [field: string]: unknown;
}

interface DateRange {
  content?: number;
  isNotEmpty?: boolean;
  isNotTime?: boolean;
  hasEndDate?: boolean;
  content2?: number;
}

export interface CellValue {
  id?: string;
  keyID?: string;
  /** The row's ID, whatever its name says. */
  blockID: string;
  type?: string;
  /** In the primary column: the row is bound to no block. */
  isDetached?: boolean;
  block?: { id?: string; content?: string };
  number?: { content?: number; isNotEmpty?: boolean };
  date?: DateRange;
  mSelect?: { content: string }[];
  mAsset?: { type?: string; name?: string; content: string }[];
  checkbox?: { checked?: boolean };
  relation?: { blockIDs?: string[] | null };
  [field: string]: unknown;
}

export interface ColumnValues {
  key: Column;
  values?: CellValue[] | null;
}

export interface ViewField {
  id: string;
  hidden?: boolean;
}

export interface DatabaseView {
  id: string;
  name?: string;
  type?: (typeof LAYOUTS)[number];
  itemIds?: string[];
  table?: { id?: string; columns?: ViewField[]; rowIds?: string[] | null };
  gallery?: { fields?: ViewField[] };
  kanban?: { fields?: ViewField[] };
  [field: string]: unknown;
}

export interface Database {
  id: string;
  name?: string;
  spec?: number;
  keyValues: ColumnValues[];
  keyIDs?: string[] | null;
  viewID?: string;
  views?: DatabaseView[];
  [field: string]: unknown;
}

/** SiYuan works these out as it draws, so the file says nothing about them. */
const COMPUTED_TYPES: ReadonlySet<string> = new Set(['template', 'created', 'updated', 'rollup', 'lineNumber']);

const listOf = (item: z.ZodMiniType): z.ZodMiniType => z.nullish(z.array(item));
const fields = listOf(z.object({ id: z.string() }));

/** What every comparison walks. The content of cells is read with care where it is used. */
const outline = z.object({
  keyValues: z.array(z.object({ key: z.object({ id: z.string(), type: z.string() }), values: listOf(z.object({})) })),
  views: listOf(
    z.object({
      itemIds: listOf(z.string()),
      filters: listOf(z.object({})),
      sorts: listOf(z.object({})),
      table: z.nullish(z.object({ columns: fields })),
      gallery: z.nullish(z.object({ fields })),
      kanban: z.nullish(z.object({ fields })),
    }),
  ),
});

export function parseDatabase(bytes: Uint8Array, name = 'The database'): Database {
  try {
    const database = JSON.parse(toText(bytes)) as Database;
    const [fault] = outline.safeParse(database).error?.issues ?? [];
    if (!fault) return database;
    throw new Error(`${fault.path.join('.') || 'its top'} has the wrong shape`);
  } catch (error) {
    throw new ArchivistError(
      'document_damaged',
      `${name} is not a readable SiYuan database (${(error as Error).message}).`,
    );
  }
}

export function isComputed(column: Column): boolean {
  return COMPUTED_TYPES.has(column.type);
}

/** The cells of the primary column, one for each row. Other columns can keep cells of rows that are gone. */
export function primaryCells(database: Database): CellValue[] {
  return database.keyValues.find(({ key }) => key.type === 'block')?.values ?? [];
}

export function boundBlockOf(primary: CellValue): string | undefined {
  return primary.isDetached ? undefined : primary.block?.id;
}

export function relatedDatabases({ keyValues }: Database): string[] {
  return keyValues.flatMap(({ key }) => (key.relation && ID_PATTERN.test(key.relation.avID) ? key.relation.avID : []));
}

/** Names a row of any of these databases, the last one first. One that none has is known by its ID. */
export function rowNamer(databases: readonly (Database | undefined)[]): (rowId: string) => string {
  const cells = databases.flatMap((database) => (database ? primaryCells(database) : []));
  const names = new Map(cells.map(({ blockID, block }) => [blockID, block?.content]));
  return (rowId) => names.get(rowId) || rowId;
}

export function cellsByRow({ values }: ColumnValues): Map<string, CellValue> {
  return new Map(values?.map((value) => [value.blockID, value]));
}

/** A view keeps each layout that it has ever had, and each of those lists the columns. */
export const LAYOUTS = ['table', 'gallery', 'kanban'] as const;

/** A view's own list of its columns, by default in the layout that it has now. */
export function fieldsOf(view: DatabaseView, layout = view.type ?? 'table'): ViewField[] {
  return (layout === 'table' ? view.table?.columns : view[layout]?.fields) ?? [];
}

/** Rows and columns in the order of a view, by default the first. Its filters and sorts are not applied. */
export function layOut(database: Database, viewId?: string): { columns: ColumnValues[]; rowIds: string[] } {
  const view = database.views?.find(({ id }) => id === viewId) ?? database.views?.[0];
  const ordered = <Item>(items: readonly Item[], idOf: (item: Item) => string, order: readonly string[]): Item[] => {
    const ranks = new Map(order.map((id, rank) => [id, rank]));
    return items.toSorted((a, b) => (ranks.get(idOf(a)) ?? order.length) - (ranks.get(idOf(b)) ?? order.length));
  };
  const fields = view ? fieldsOf(view) : [];
  return {
    columns: ordered(
      database.keyValues,
      ({ key }) => key.id,
      fields.map(({ id }) => id),
    ),
    rowIds: ordered(
      primaryCells(database).map(({ blockID }) => blockID),
      (id) => id,
      view?.itemIds ?? view?.table?.rowIds ?? [],
    ),
  };
}

/** A cell as plain text. A relation gives the IDs of its rows, unless `nameOf` knows better. */
export function cellText(
  column: Column,
  cell: CellValue | undefined,
  nameOf = (rowId: string): string => rowId,
): string {
  if (!cell || isComputed(column)) return '';
  switch (column.type) {
    case 'number':
      return cell.number?.isNotEmpty ? String(cell.number.content ?? 0) : '';
    case 'date':
      return dateText(cell.date ?? {});
    case 'select':
    case 'mSelect':
      return (cell.mSelect ?? []).map((option) => option.content).join(', ');
    case 'mAsset':
      return (cell.mAsset ?? []).map((asset) => asset.content).join(', ');
    case 'checkbox':
      return cell.checkbox?.checked ? '✓' : '';
    case 'relation':
      return (cell.relation?.blockIDs ?? []).map(nameOf).join(', ');
    default: {
      const content = (cell[column.type] as { content?: unknown } | undefined)?.content;
      return typeof content === 'string' ? content : '';
    }
  }
}

function dateText({ content = 0, content2 = 0, isNotEmpty, isNotTime, hasEndDate }: DateRange): string {
  const format = (time: number): string =>
    timestamp(new Date(time)).replace(/^(....)(..)(..)(..)(..)..$/, isNotTime ? '$1-$2-$3' : '$1-$2-$3 $4:$5');
  return isNotEmpty ? [content, ...(hasEndDate ? [content2] : [])].map(format).join(' → ') : '';
}

/** The databases that a tree shows. */
export function shownDatabases(root: Block): string[] {
  const ids = new Set<string>();
  walkBlocks(root, ({ AttributeViewID }) => {
    if (AttributeViewID && ID_PATTERN.test(AttributeViewID)) ids.add(AttributeViewID);
  });
  return [...ids];
}

/** The databases in which a block says that it has a row. */
export function boundDatabases(block: SyNode): string[] {
  return block.Properties?.['custom-avs']
    ? attribute(block, 'custom-avs')
        .split(',')
        .filter((id) => ID_PATTERN.test(id))
    : [];
}

/** The databases that a tree shows, or has rows in. */
export function databasesOf(root: Block): string[] {
  const ids = new Set(shownDatabases(root));
  walkBlocks(root, (block) => boundDatabases(block).forEach((id) => ids.add(id)));
  return [...ids];
}

import { sha256 } from '../common/bytes';
import {
  boundBlockOf,
  cellsByRow,
  cellText,
  type CellValue,
  type Column,
  type Database,
  fieldsOf,
  isComputed,
  primaryCells,
} from './database';

/** One side of a database's comparison, with its cells at hand. */
export class DatabaseSide {
  readonly rows: ReadonlyMap<string, CellValue>;
  readonly columns: ReadonlyMap<string, { column: Column; cells: ReadonlyMap<string, CellValue> }>;

  /** `nameOf` names the rows of related databases. */
  constructor(
    readonly database: Database,
    private readonly nameOf?: (rowId: string) => string,
  ) {
    this.rows = new Map(primaryCells(database).map((cell) => [cell.blockID, cell]));
    this.columns = new Map(
      database.keyValues.map((values) => [values.key.id, { column: values.key, cells: cellsByRow(values) }]),
    );
  }

  rowName(rowId: string): string | undefined {
    return this.rows.get(rowId)?.block?.content;
  }

  text(rowId: string, columnId: string): string {
    const found = this.columns.get(columnId);
    return found ? cellText(found.column, found.cells.get(rowId), this.nameOf) : '';
  }

  /** Equal for two cells exactly when they say the same. */
  signature(rowId: string, columnId: string): string {
    const found = this.columns.get(columnId);
    const cell = found?.cells.get(rowId);
    if (!found || !cell || isComputed(found.column)) return '';
    const { type } = found.column;
    // The text of a bound row follows its block.
    if (type === 'block') return boundBlockOf(cell) ?? `"${cell.block?.content ?? ''}`;
    return this.text(rowId, columnId) && JSON.stringify(cell[type === 'select' ? 'mSelect' : type], withoutDerived);
  }
}

/** `file` is the whole database, when it is gone. `settings` are its name, its views and the order of its rows. */
export type DatabasePart = 'cell' | 'row' | 'column' | 'settings' | 'file';

export interface DatabaseChange {
  readonly subject: 'database';
  readonly status: 'added' | 'removed' | 'modified';
  readonly part: DatabasePart;
  readonly rowId?: string;
  readonly columnId?: string;
  readonly was: DatabaseSide;
  readonly now: DatabaseSide | undefined;
  /** Where it is listed among a document's changes. */
  readonly position: number;
}

/** With the order of its rows and columns, and which are hidden, this is what counts of a view. */
export const VIEW_SETTINGS = ['id', 'name', 'type', 'filters', 'sorts', 'group'] as const;

function withoutDerived(field: string, value: unknown): unknown {
  return /^(formattedContent|contents|color|format|result)$/.test(field) ? undefined : withoutEmpty(field, value);
}

/** Newer kernels add fields with empty values as they save. */
function withoutEmpty(_: string, value: unknown): unknown {
  return value && !(Array.isArray(value) && value.length === 0) ? value : undefined;
}

/** Cells count only where both sides have the row and the column. Any other belongs to its row's or column's change. */
export function diffDatabases(
  old: Database,
  current: Database | undefined,
  position: number,
  nameOf?: (rowId: string) => string,
): DatabaseChange[] {
  const [was, now] = [new DatabaseSide(old, nameOf), current && new DatabaseSide(current, nameOf)];
  const changes: DatabaseChange[] = [];
  const add = (
    status: DatabaseChange['status'],
    part: DatabasePart,
    place: { rowId?: string; columnId?: string } = {},
  ): void => {
    changes.push({ subject: 'database', status, part, ...place, was, now, position });
  };
  if (!now) {
    add('removed', 'file');
    return changes;
  }

  const comparable: string[] = [];
  for (const [columnId, { column }] of was.columns) {
    const twin = now.columns.get(columnId)?.column;
    if (!twin) add('removed', 'column', { columnId });
    else if (columnSignature(column, column) !== columnSignature(twin, column)) add('modified', 'column', { columnId });
    if (twin?.type === column.type) comparable.push(columnId);
  }
  for (const columnId of now.columns.keys()) if (!was.columns.has(columnId)) add('added', 'column', { columnId });
  for (const rowId of was.rows.keys()) {
    if (!now.rows.has(rowId)) add('removed', 'row', { rowId });
    else
      for (const columnId of comparable)
        if (was.signature(rowId, columnId) !== now.signature(rowId, columnId))
          add('modified', 'cell', { rowId, columnId });
  }
  for (const rowId of now.rows.keys()) if (!was.rows.has(rowId)) add('added', 'row', { rowId });
  if (settingsSignature(was, now) !== settingsSignature(now, was)) add('modified', 'settings');
  return changes;
}

/** Typing a new choice into a cell adds an option to its column, which is that cell's change and not a second one. */
function columnSignature(column: Column, old: Column): string {
  const options = column.options?.filter(({ name }) => old.options?.some((option) => option.name === name));
  return JSON.stringify({ ...column, options }, withoutEmpty);
}

function settingsSignature({ database }: DatabaseSide, other: DatabaseSide): string {
  // The kernel rearranges the inside of views as it upgrades a file, which is nobody's edit.
  const views = database.views ?? [];
  if (database.spec !== other.database.spec)
    return JSON.stringify([database.name, views.map(({ id, name }) => [id, name])], withoutEmpty);
  const described = views.map((view) => [
    VIEW_SETTINGS.map((field) => view[field]),
    fieldsOf(view)
      .filter(({ id }) => other.columns.has(id))
      .map(({ id, hidden }) => [id, hidden]),
    view.itemIds?.filter((id) => other.rows.has(id)),
  ]);
  return JSON.stringify([database.name, described], withoutEmpty);
}

/** Covers both sides of what the change concerns. */
export function databaseChangeHash({ part, rowId, columnId, was, now }: DatabaseChange): string {
  const describe = (side: DatabaseSide | undefined, other: DatabaseSide | undefined): unknown => {
    if (!side || !other) return undefined;
    if (part === 'settings') return settingsSignature(side, other);
    const [rowIds, columnIds] = [
      rowId ? [rowId] : [...side.rows.keys()],
      columnId ? [columnId] : [...side.columns.keys()],
    ];
    // A column that only changes its name or options leaves its cells alone.
    const column = part === 'column' ? side.columns.get(columnId ?? '')?.column : undefined;
    if (column && column.type === other.columns.get(column.id)?.column.type) return column;
    return [column, rowIds.flatMap((row) => columnIds.map((id) => side.signature(row, id))).filter(Boolean)];
  };
  return sha256(JSON.stringify([describe(was, now), describe(now, was)]));
}

import { cellText, type CellValue } from './database';
import type { DatabaseChange, DatabaseSide } from './database-diff';

/** One value of a database change, as each side has it. A side that does not have the row or column has none. */
export interface ChangedValue {
  label: string;
  old?: string;
  current?: string;
  /** Whether it is prose, in which single words are worth marking. A date or a number changes as a whole. */
  prose?: boolean;
}

/** What a change concerns: the database's name, then the row's and the column's. */
export function placeOf({ rowId, columnId, was, now }: DatabaseChange): string[] {
  const either = (name: (side: DatabaseSide) => string | undefined): string => (now && name(now)) || (name(was) ?? '');
  const place = [
    either(({ database }) => database.name),
    rowId && either((side) => side.rowName(rowId)),
    columnId && either((side) => side.columns.get(columnId)?.column.name),
  ];
  return place.flatMap((name) => name || []);
}

/** The cells of a change, or for a column or the settings their own values. */
export function valuesOf({ part, rowId = '', columnId = '', was, now }: DatabaseChange): ChangedValue[] {
  const both = (label: string, value: (side: DatabaseSide) => string | undefined): ChangedValue => ({
    label,
    old: value(was),
    current: now && value(now),
  });
  const cell = (side: DatabaseSide, row: string, column: string): string | undefined =>
    side.rows.has(row) && side.columns.has(column) ? side.text(row, column) : undefined;
  const differing = (values: ChangedValue[]): ChangedValue[] =>
    values.filter(({ old = '', current = '' }) => old !== current);
  const columns = [...(was.rows.has(rowId) ? was : (now ?? was)).columns.values()].map(({ column }) => column);
  const rows = [...new Set([...was.rows.keys(), ...(now?.rows.keys() ?? [])])];

  switch (part) {
    case 'cell': {
      const { name = '', type } = was.columns.get(columnId)?.column ?? {};
      return [{ ...both(name, (side) => cell(side, rowId, columnId)), prose: type === 'text' || type === 'block' }];
    }
    case 'row':
      return differing(columns.map(({ id, name }) => both(name, (side) => cell(side, rowId, id))));
    case 'column': {
      const own = differing(
        ['name', 'type', 'options', 'template', 'desc', 'numberFormat', 'icon'].map((field) =>
          both(field, (side) => fieldText(side, columnId, field)),
        ),
      );
      const retyped = was.columns.get(columnId)?.column.type !== now?.columns.get(columnId)?.column.type;
      return [
        ...own,
        ...(retyped
          ? differing(
              rows.map((row) => both(was.rowName(row) ?? now?.rowName(row) ?? '', (side) => cell(side, row, columnId))),
            )
          : []),
      ];
    }
    case 'settings':
      return differing([
        both('name', ({ database }) => database.name),
        both('views', ({ database }) => database.views?.map(({ name }) => name).join(', ')),
        both('sorts', (side) => rulesText(side, 'sorts')),
        both('filters', (side) => rulesText(side, 'filters')),
      ]);
    case 'file':
      return [both('rows', (side) => String(side.rows.size))];
  }
}

function fieldText({ columns }: DatabaseSide, columnId: string, field: string): string | undefined {
  const column = columns.get(columnId)?.column;
  const value = field === 'options' ? column?.options?.map(({ name }) => name).join(', ') : column?.[field];
  return typeof value === 'string' ? value : undefined;
}

interface Rule {
  column?: string;
  order?: string;
  operator?: string;
  value?: CellValue;
  /** A group of filters. */
  filters?: Rule[];
}

function rulesText({ database, columns }: DatabaseSide, field: 'sorts' | 'filters'): string {
  const words = ({ column: id = '', order, operator, value, filters = [] }: Rule): string[] => {
    const column = columns.get(id)?.column;
    return column
      ? [`${column.name} ${order ?? operator ?? ''} ${cellText(column, value)}`.trim()]
      : filters.flatMap(words);
  };
  const views = (database.views ?? []).flatMap((view) => {
    const rules = ((view[field] ?? []) as Rule[]).flatMap(words);
    return rules.length > 0 ? `${view.name ?? ''}: ${rules.join(', ')}` : [];
  });
  return views.join('; ');
}

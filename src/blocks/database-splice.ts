import { append } from '../common/collections';
import {
  type CellValue,
  type ColumnValues,
  type Database,
  type DatabaseView,
  fieldsOf,
  LAYOUTS,
  primaryCells,
} from './database';
import { type DatabaseChange, type DatabaseSide, VIEW_SETTINGS } from './database-diff';

type Selection = Pick<DatabaseChange, 'status' | 'part' | 'rowId' | 'columnId'>;

/** A copy of the current database with some changes taken back to how `was` has them. */
export function spliceDatabase(was: DatabaseSide, current: Database, changes: readonly Selection[]): Database {
  const result = structuredClone(current);
  const idsOf = (part: Selection['part'], ...statuses: Selection['status'][]): Set<string> =>
    new Set(
      changes
        .filter((change) => change.part === part && statuses.includes(change.status))
        .map((change) => change.rowId ?? change.columnId ?? ''),
    );

  restoreColumns(was, result, idsOf('column', 'removed', 'modified'), idsOf('column', 'added'));
  const [returning, leaving] = [idsOf('row', 'removed'), idsOf('row', 'added')];
  for (const column of result.keyValues) {
    const edited = changes
      .filter(({ part, columnId }) => part === 'cell' && columnId === column.key.id)
      .map(({ rowId }) => rowId ?? '');
    restoreCells(was, column, new Set([...returning, ...edited]), leaving);
  }
  if (changes.some(({ part }) => part === 'settings')) restoreSettings(was.database, result);
  const regrouped = (view: DatabaseView): boolean =>
    changes.some(
      ({ part, columnId }) =>
        part === 'row' || part === 'settings' || columnId === (view.group as { field?: string } | undefined)?.field,
    );
  for (const view of result.views ?? []) fitView(view, result, was.database, regrouped(view));
  if (result.keyIDs)
    result.keyIDs = mergeOrder(
      result.keyValues.map(({ key }) => key.id),
      result.keyIDs,
      was.database.keyIDs ?? [],
    );
  return result;
}

function restoreColumns(
  was: DatabaseSide,
  result: Database,
  returning: ReadonlySet<string>,
  leaving: ReadonlySet<string>,
): void {
  const columns = new Map(
    result.keyValues.filter(({ key }) => !leaving.has(key.id)).map((column) => [column.key.id, column]),
  );
  const present = [...columns.keys()];
  for (const old of was.database.keyValues.filter(({ key }) => returning.has(key.id))) {
    const column = columns.get(old.key.id);
    if (column?.key.type !== old.key.type) columns.set(old.key.id, structuredClone(old));
    else column.key = withOptionsUsedBy(column.values ?? [], structuredClone(old.key), column.key);
  }
  result.keyValues = mergeOrder([...columns.keys()], present, [...was.columns.keys()]).flatMap(
    (id) => columns.get(id) ?? [],
  );
}

function restoreCells(
  was: DatabaseSide,
  column: ColumnValues,
  returning: ReadonlySet<string>,
  leaving: ReadonlySet<string>,
): void {
  const old = was.columns.get(column.key.id);
  const taken = old?.column.type === column.key.type ? returning : new Set<string>();
  const cells = new Map(
    (column.values ?? []).filter(({ blockID }) => !leaving.has(blockID)).map((cell) => [cell.blockID, cell]),
  );
  const present = [...cells.keys()];
  for (const rowId of taken) {
    const cell = old?.cells.get(rowId);
    if (cell) cells.set(rowId, structuredClone(cell));
    else cells.delete(rowId);
  }
  const values = mergeOrder([...cells.keys()], present, [...(old?.cells.keys() ?? [])]).flatMap(
    (id) => cells.get(id) ?? [],
  );
  if (column.values || values.length > 0) column.values = values;
  if (old) column.key = withOptionsUsedBy(values, column.key, old.column);
}

/** Only what the comparison looks at. Widths, totals and the like stay as they are now. */
function restoreSettings(old: Database, result: Database): void {
  result.name = old.name;
  result.views = structuredClone(old.views)?.map((oldView) => {
    const view = result.views?.find(({ id }) => id === oldView.id);
    if (!view) return oldView;
    if (old.spec !== result.spec) return { ...view, name: oldView.name };
    const restored: DatabaseView = { ...oldView, ...view, itemIds: oldView.itemIds };
    for (const name of VIEW_SETTINGS) Object.assign(restored, { [name]: oldView[name] });
    const fields = fieldsOf(restored);
    const known = new Map(fields.map((field) => [field.id, field]));
    const oldFields = fieldsOf(oldView).map((field) => ({ ...(known.get(field.id) ?? field), hidden: field.hidden }));
    const newer = fields.filter(({ id }) => !oldFields.some((field) => field.id === id));
    fields.splice(0, fields.length, ...oldFields, ...newer);
    return restored;
  });
  if (!result.views?.some(({ id }) => id === result.viewID)) result.viewID = old.viewID;
}

/** SiYuan does not show a choice that its column has no option for. */
function withOptionsUsedBy(
  cells: readonly CellValue[],
  key: ColumnValues['key'],
  source: ColumnValues['key'],
): ColumnValues['key'] {
  const used = new Set(cells.flatMap((cell) => cell.mSelect ?? []).map(({ content }) => content));
  const lacking =
    source.options?.filter(({ name }) => used.has(name) && !key.options?.some((option) => option.name === name)) ?? [];
  return lacking.length > 0 ? { ...key, options: [...(key.options ?? []), ...lacking] } : key;
}

/** Makes a view list the rows and columns that there are, each returning one where it used to be. */
function fitView(view: DatabaseView, database: Database, old: Database, regroup: boolean): void {
  const oldView = old.views?.find(({ id }) => id === view.id);
  if (view.itemIds || oldView?.itemIds) {
    view.itemIds = mergeOrder(
      primaryCells(database).map(({ blockID }) => blockID),
      view.itemIds ?? [],
      oldView?.itemIds ?? [],
    );
  }
  for (const layout of LAYOUTS) {
    const [fields, oldFields] = [fieldsOf(view, layout), oldView ? fieldsOf(oldView, layout) : []];
    const known = new Map([...oldFields, ...fields].map((field) => [field.id, field]));
    const order = mergeOrder(
      database.keyValues.map(({ key }) => key.id),
      fields.map(({ id }) => id),
      oldFields.map(({ id }) => id),
    );
    fields.splice(0, fields.length, ...order.map((id) => known.get(id) ?? { id }));
  }
  // Groups list their rows, and the kernel works them out again only when there are none.
  if (regroup) delete view.groups;
}

/** The wanted IDs: in the present order, each newcomer after what it followed in the old one, and any other at the end. */
function mergeOrder(wanted: readonly string[], present: readonly string[], old: readonly string[]): string[] {
  const [isWanted, isPresent] = [new Set(wanted), new Set(present)];
  const followers = new Map<string, string[]>();
  let anchor = '';
  for (const id of old.filter((other) => isWanted.has(other))) {
    if (isPresent.has(id)) anchor = id;
    else append(followers, anchor, id);
  }
  const merged = ['', ...present.filter((id) => isWanted.has(id))].flatMap((id) => [id, ...(followers.get(id) ?? [])]);
  return [...new Set([...merged.slice(1), ...wanted])];
}

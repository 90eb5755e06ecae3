import { type Database, type DatabaseView, fieldsOf, LAYOUTS } from '../blocks/database';

// How a database is set up: widths, column order, totals, filters, card sizes, colours of options. A comparison passes
// over most of that, but it is the user's work, and an undo must not take it back.

type Fields = Record<string, unknown>;

/** What SiYuan works out as it draws or upgrades a view, and what has a description of its own below. */
const DERIVED_IN_VIEW = /^(group(s|Created|Key)|itemIds|table|gallery|kanban|filters|sorts|pageSize)$/;
const DERIVED_IN_LAYOUT = /^(id|spec|rowIds|cardIds|columns|fields|filters|sorts|pageSize|showIcon)$/;
const DERIVED_ANYWHERE = /^(result|formattedContent|contents)$/;

const DEFAULT_PAGE_SIZE = 50;
const HIDDEN_BY_HAND = 2;
/** An upgrade to this format moves filters, sorts and the page size out of the table, and turns its icons on. */
const SPEC_WITH_VIEWS = 2;

/** Whether two states of a database differ in their set-up by no more than SiYuan changes by itself. */
export function sameSetup(one: Database, other: Database): boolean {
  return describe(one, other) === describe(other, one);
}

function describe(database: Database, other: Database): string {
  const { keyValues, keyIDs, views, newItemTemplates, defaultTemplateID } = database;
  const columnIds = new Set(keyValues.map(({ key }) => key.id));
  const setup = {
    options: keyValues.map(({ key }) => key.options),
    // SiYuan completes this list when it first shows a row's attributes.
    order: keyIDs?.filter((id) => other.keyIDs?.includes(id)),
    views: views?.map((view) => describeView(view, columnIds, database.spec ?? 0)),
    newItemTemplates,
    defaultTemplateID,
  };
  return JSON.stringify(canonical(setup) ?? null);
}

function describeView(view: DatabaseView, columnIds: ReadonlySet<string>, spec: number): Fields {
  const layouts = LAYOUTS.map((layout): Fields | undefined => view[layout]);
  const [table] = layouts;
  const isOld = spec < SPEC_WITH_VIEWS;
  const listed = (field: string): Fields[] => (view[field] ?? (isOld ? table?.[field] : undefined) ?? []) as Fields[];
  // SiYuan drops what is left of a deleted column, and gathers filters in a group.
  const rulesOf = (rules: readonly Fields[]): Fields[] =>
    rules.flatMap(({ filters, ...rule }): Fields[] => {
      if (typeof rule.column === 'string' && rule.column !== '') return columnIds.has(rule.column) ? [rule] : [];
      const inner = rulesOf((filters ?? []) as Fields[]);
      return inner.length > 0 && rule.combination === 'or' ? [{ ...rule, filters: inner }] : inner;
    });
  return {
    ...without(view, DERIVED_IN_VIEW),
    layouts: layouts.map((layout) => layout && without(layout, DERIVED_IN_LAYOUT)),
    icons: layouts.map((layout) => layout?.showIcon === true || (isOld && layout !== undefined && layout === table)),
    fields: LAYOUTS.map((layout) => fieldsOf(view, layout).filter(({ id }) => columnIds.has(id))),
    filters: rulesOf(listed('filters')),
    sorts: rulesOf(listed('sorts')),
    pageSize: (isOld && table?.pageSize) || view.pageSize || DEFAULT_PAGE_SIZE,
    hiddenGroups: listed('groups').flatMap(({ id, groupHidden }) => (groupHidden === HIDDEN_BY_HAND ? [id] : [])),
  };
}

function without(fields: Fields, names: RegExp): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.test(name)));
}

/** With fields in one order, and without empty ones, which SiYuan adds and drops as it saves. */
function canonical(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value || undefined;
  const entries = Object.entries(without(value as Fields, DERIVED_ANYWHERE))
    .map(([name, field]) => [name, canonical(field)] as const)
    .filter(([, field]) => field !== undefined);
  return entries.length > 0 ? entries.sort(([a], [b]) => (a < b ? -1 : 1)) : undefined;
}

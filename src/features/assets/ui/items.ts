import { notebookAt } from '../../../references/layout';
import { folded } from '../../../references/resolve';
import { type Asset, type Audit, isUnused, type Use } from '../../../references/usage';
import { type FileType, fileTypeOf } from '../file-types';
import { baseNameOf } from '../names';
import { type Place, placeFinder } from '../places';

export const TABS = ['all', 'unused', 'missing', 'duplicates', 'kept'] as const;
const ORDERS = ['size', 'newest', 'oldest', 'name', 'uses', 'place'] as const;

export type Tab = (typeof TABS)[number];
export type Order = (typeof ORDERS)[number];

/** The orders that a tab offers, its default first. A missing file has no size and no date. */
export function ordersOf(tab: Tab): readonly [Order, ...Order[]] {
  return tab === 'missing' ? ['place', 'name', 'uses'] : ORDERS;
}

/** A file as the panel lists it. A missing one has no `asset`. */
export interface Item {
  path: string;
  name: string;
  type: FileType;
  size: number;
  updated: number;
  state: 'used' | 'unused' | 'kept' | 'missing';
  places: Place[];
  /** Where its space is counted: the ID of the one notebook that uses it, or `shared`, `elsewhere` or `unused`. */
  home: string;
  asset?: Asset;
}

export interface Filter {
  query: string;
  type?: string;
  home?: string;
}

export interface Items {
  files: Item[];
  missing: Item[];
  byPath: ReadonlyMap<string, Item>;
}

export const NO_ITEMS: Items = { files: [], missing: [], byPath: new Map() };

export function itemsOf(audit: Audit): Items {
  const placeOf = placeFinder(audit.index);
  const toItem = (path: string, uses: readonly Use[], asset?: Asset): Item => {
    const places = uses.map(placeOf);
    const state = !asset ? 'missing' : asset.kept ? 'kept' : isUnused(asset) ? 'unused' : 'used';
    const { size = 0, updated = 0 } = asset ?? {};
    const home = state === 'unused' ? state : homeOf(path, places);
    return { path, name: baseNameOf(path), type: fileTypeOf(path), size, updated, state, places, home, asset };
  };
  const files = audit.assets.map((asset) => toItem(asset.path, asset.uses, asset));
  const missing = audit.missing.map(({ path, uses }) => toItem(path, uses));
  return { files, missing, byPath: new Map(files.concat(missing).map((item) => [item.path, item])) };
}

function homeOf(path: string, places: readonly Place[]): string {
  const first = places.find(({ notebook }) => notebook)?.notebook;
  if (!first) return notebookAt(`data/${path}`) ?? 'elsewhere';
  return places.every(({ notebook = first }) => notebook === first) ? first : 'shared';
}

/** Every word has to be in the file's path, or in the title of a place that uses it. */
export function matcher({ query, type, home }: Filter): (item: Item) => boolean {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const holds = ({ path, places }: Item, word: string): boolean =>
    folded(path).includes(word) || places.some(({ title }) => folded(title).includes(word));
  return (item) =>
    item.type === (type ?? item.type) && item.home === (home ?? item.home) && words.every((word) => holds(item, word));
}

const collator = new Intl.Collator(undefined, { numeric: true });
const byPlace = (a: Item, b: Item): number => collator.compare(a.places[0]?.title ?? '', b.places[0]?.title ?? '');

export const COMPARISONS: Record<Order, (a: Item, b: Item) => number> = {
  size: (a, b) => b.size - a.size,
  newest: (a, b) => b.updated - a.updated,
  oldest: (a, b) => a.updated - b.updated,
  name: (a, b) => collator.compare(a.name, b.name),
  uses: (a, b) => b.places.length - a.places.length,
  place: byPlace,
};

/** The space that the files take, by one of their traits, the largest share first. */
export function sharesOf(items: readonly Item[], trait: 'type' | 'home'): [key: string, bytes: number][] {
  const shares = new Map<string, number>();
  for (const item of items) shares.set(item[trait], (shares.get(item[trait]) ?? 0) + item.size);
  return [...shares].sort(([, a], [, b]) => b - a);
}

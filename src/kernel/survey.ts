import * as z from 'zod/mini';
import { unescapeStored } from '../blocks/attributes';
import { inParallel } from '../common/async';
import { type Kernel, tolerateRefusal } from './client';
import { readFile } from './files';
import { CUSTOM_SORT_MODE, notebookSettingsPath, parseSettings, ranksPath, sortModeOf } from './sorting';
import { query, sqlList } from './sql';
import { flush } from './system';

// Each listing of a folder makes the kernel count all references in the workspace, so a large tree is read in bulk:
// its shape from the disk, its titles from SQL. Wherever that cannot give the kernel's own answer, it gives none.

/** A document as a listing has it. */
export interface Listed {
  id: string;
  name: string;
  icon: string;
  name1: string;
  alias: string;
  subFileCount: number;
}

interface Shape {
  id: string;
  children?: Shape[];
}

type Attributes = Partial<Record<string, string>>;
type SortKey = (id: string, attributes: Attributes) => string | number | undefined;

const shape: z.ZodMiniType<Shape> = z.object({ id: z.string(), children: z.optional(z.array(z.lazy(() => shape))) });

/** The children of the parents and of their descendants, `depth` levels down, by the parent's storage path. */
export async function surveyTree(
  kernel: Kernel,
  notebook: string,
  parentPaths: readonly string[],
  { depth, hidden }: { depth: number; hidden: boolean },
): Promise<Map<string, Listed[]>> {
  const listings = new Map<string, Listed[]>();
  const sort = await sorterOf(kernel, notebook);
  if (!sort) return listings;
  const [folders] = await Promise.all([readShapes(kernel, notebook, parentPaths, depth), flush(kernel)]);
  const ids = [...folders.values()]
    .flat()
    .flatMap(({ id, children = [] }) => [id, ...children.map((child) => child.id)]);
  const attributes = await readAttributes(kernel, [...new Set(ids)]);
  const isVisible = ({ id }: Shape): boolean => attributes.get(id)?.['custom-hidden'] !== 'true';

  for (const [path, siblings] of folders) {
    // SQL lacks a document while the index is being built.
    if (!siblings.every(({ id }) => attributes.has(id))) continue;
    const listing = sort(
      siblings.filter((sibling) => hidden || isVisible(sibling)),
      attributes,
    )?.map(({ id, children = [] }) => {
      const { title = '', icon = '', name = '', alias = '' } = attributes.get(id) ?? {};
      return { id, name: title, icon, name1: name, alias, subFileCount: children.filter(isVisible).length };
    });
    if (listing) listings.set(path, listing);
  }
  return listings;
}

async function readShapes(
  kernel: Kernel,
  notebook: string,
  parentPaths: readonly string[],
  depth: number,
): Promise<Map<string, Shape[]>> {
  const folders = new Map<string, Shape[]>();
  const add = (path: string, children: Shape[] | null | undefined, levels: number): void => {
    if (!children || levels === 0) return;
    folders.set(path, children);
    for (const child of children) add(path.replace(/\.sy$/, `/${child.id}.sy`), child.children, levels - 1);
  };
  await inParallel(parentPaths, async (path) => {
    const reply = kernel.call(
      '/api/filetree/listDocTree',
      { notebook, path },
      z.object({ tree: z.nullable(z.array(shape)) }),
    );
    add(path, (await reply.catch(tolerateRefusal()))?.tree, depth);
  });
  return folders;
}

async function readAttributes(kernel: Kernel, ids: readonly string[]): Promise<Map<string, Attributes>> {
  const statement = `SELECT id, ial FROM blocks WHERE id IN (${sqlList(ids)}) LIMIT ${2 * ids.length}`;
  const rows = await query(kernel, statement, z.object({ id: z.string(), ial: z.string() })).catch(tolerateRefusal());
  const parse = (ial: string): Attributes =>
    Object.fromEntries(
      [...ial.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, name = '', value = '']) => [name, unescapeStored(value)]),
    );
  return new Map(rows?.map(({ id, ial }) => [id, parse(ial)]));
}

type Sorter = (siblings: readonly Shape[], attributes: ReadonlyMap<string, Attributes>) => Shape[] | undefined;

/** For the orders by rank, title and date. Ties go to the newer document. */
async function sorterOf(kernel: Kernel, notebook: string): Promise<Sorter | undefined> {
  const [settings, rankFile] = await Promise.all([
    readFile(kernel, notebookSettingsPath(notebook)),
    readFile(kernel, ranksPath(notebook)),
  ]);
  const ranks = parseSettings(rankFile);
  const created = (id: string): string => id.slice(0, 14);
  const updated: SortKey = (id, attributes) => attributes.updated ?? created(id);
  const orders: Partial<Record<number, [SortKey, direction: number]>> = {
    0: [titleKey, 1],
    1: [titleKey, -1],
    2: [updated, 1],
    3: [updated, -1],
    [CUSTOM_SORT_MODE]: [(id) => Number(ranks[id] ?? 0), 1],
    9: [created, 1],
    10: [created, -1],
  };
  const order = orders[Number(await sortModeOf(kernel, settings))];
  if (!order) return undefined;
  const [keyOf, direction] = order;
  const compare = (a: string | number, b: string | number): number => (a < b ? -1 : Number(a > b));
  return (siblings, attributes) => {
    const keyed = siblings.flatMap((sibling) => {
      const key = keyOf(sibling.id, attributes.get(sibling.id) ?? {});
      return key === undefined ? [] : { sibling, key };
    });
    if (keyed.length < siblings.length) return undefined;
    keyed.sort((a, b) => direction * compare(a.key, b.key) || compare(created(b.sibling.id), created(a.sibling.id)));
    return keyed.map(({ sibling }) => sibling);
  };
}

let gbkCodes: Map<string, string> | undefined;

/** SiYuan sorts titles by their bytes in GBK, which puts common Chinese characters in pinyin order. */
function titleKey(_: string, { title = '', 'custom-sy-title-empty': untitled }: Attributes): string | undefined {
  const codes = (gbkCodes ??= tabulateGbk());
  const key = Array.from(title.toLowerCase(), (character) =>
    /[ -~]/.test(character) ? character : codes.get(character),
  );
  return untitled || key.includes(undefined) ? undefined : key.join('');
}

/** The hanzi and CJK punctuation of GB 2312, each with its two bytes as one character. */
function tabulateGbk(): Map<string, string> {
  const codes = Array.from(
    { length: 87 * 94 },
    (_, index) => [0xa1 + Math.floor(index / 94), 0xa1 + (index % 94)] as const,
  );
  const characters = Array.from(new TextDecoder('gbk').decode(Uint8Array.from(codes.flat())));
  const table = codes.map(([lead, trail], index): [string, string] => [
    characters[index] ?? '',
    String.fromCharCode(lead * 256 + trail),
  ]);
  return new Map(table.filter(([character]) => /[\p{Script=Han}、。《》（），：；！？]/u.test(character)));
}

import { invalidArguments } from '../../actions/schema';
import { ArchivistError } from '../../common/errors';
import type { Kernel } from '../../kernel/client';
import { type DocumentInfo, readDocumentInfo } from '../../kernel/editing';
import type { Notebook } from '../../kernel/notebooks';
import { flush } from '../../kernel/system';
import { flattenTree, requireNotebook, type TreeDocument } from '../../kernel/tree';
import { ambiguous, type CreatedDocument, followTitles, splitHPath } from '../../restore/create';
import { namedDocument, placeOf } from './targets';

const INCLUDABLE = ['id', 'ids', 'path', 'hpath', 'docinfo'];

interface LookupRequest {
  id?: string;
  notebook?: string;
  path?: string;
  hpath?: string;
  hPath?: string;
  include?: string | string[];
}

export interface Lookup {
  humanPath: { notebookName: string; hPath: string };
  /** With several matches there are only the `ids`. */
  idPath: { id?: string; ids: string[]; notebook: string; path?: string };
  docInfo?: DocumentInfo;
}

/** IDs and paths cost nothing, so they are always there. Asking for `ids` accepts several documents at one path. */
export async function lookUp(kernel: Kernel, request: LookupRequest): Promise<Lookup> {
  const include = [request.include ?? []].flat().flatMap((words) => words.toLowerCase().match(/[^\s,]+/g) ?? []);
  const unknown = include.find((word) => !INCLUDABLE.includes(word));
  if (unknown) throw invalidArguments(`include has "${unknown}". It takes id, ids, path, hpath and docInfo.`);

  await flush(kernel);
  const [first, ...others] = await findMatches(kernel, request);
  const ids = [first, ...others].map(({ id }) => id);
  if (others.length > 0 && (!include.includes('ids') || include.includes('docinfo')))
    throw ambiguous(first.hPath, [first, ...others]);
  const { id, notebook, path, hPath } = first;
  return {
    humanPath: { notebookName: (await requireNotebook(kernel, notebook)).name, hPath },
    idPath: others.length > 0 ? { ids, notebook } : { id, ids, notebook, path },
    docInfo: include.includes('docinfo') ? await readInfo(kernel, id) : undefined,
  };
}

/** SiYuan may have noted the names of the databases in which the document has a row, whichever notebook shows them. */
async function readInfo(kernel: Kernel, id: string): Promise<DocumentInfo> {
  const info = await readDocumentInfo(kernel, id);
  if (kernel.access.hidesNotebooks) delete info.ial['av-names'];
  return info;
}

async function findMatches(kernel: Kernel, request: LookupRequest): Promise<[CreatedDocument, ...CreatedDocument[]]> {
  const { id, notebook, path, hpath = request.hPath } = request;
  const ways = [id, path, request.hpath, request.hPath].filter((way) => way !== undefined);
  if (ways.length !== 1 || !(id ?? notebook)) throw invalidArguments('Give either id, or notebook with path or hpath.');
  if (hpath === undefined || !notebook) return [await namedDocument(kernel, request)];

  await requireNotebook(kernel, notebook);
  const {
    matches: [first, ...others],
    missing,
  } = await followTitles(kernel, notebook, splitHPath(hpath));
  if (first && missing.length === 0) return [first, ...others];
  const message = `There is no document at "${hpath}". The path starts below the notebook's name, and letter case counts; search_docs is looser.`;
  throw new ArchivistError('document_not_found', message);
}

export interface ListedDocument extends CreatedDocument {
  name: string;
  icon: string;
  subFileCount: number;
}

export function toListed(document: TreeDocument): ListedDocument {
  return { ...placeOf(document), name: document.title, icon: document.icon, subFileCount: document.childCount };
}

export interface TreeNode {
  id: string;
  name: string;
  icon: string;
  children: TreeNode[];
  /** Only where the tree was cut: how many children there are, and the path that lists them. */
  childCount?: number;
  path?: string;
  /** Only for a notebook whose documents cannot be listed. */
  state?: 'closed' | 'encrypted';
}

export function toNotebookNode({ id, name, closed, encrypted }: Notebook): TreeNode {
  return { id, name, icon: '', children: [], state: encrypted ? 'encrypted' : closed ? 'closed' : undefined };
}

export function toNode({ id, title, icon, children, childCount, path }: TreeDocument): TreeNode {
  const node = { id, name: title, icon, children: children.map(toNode) };
  return childCount > children.length ? { ...node, childCount, path } : node;
}

export function drawTree(nodes: readonly TreeNode[], indent = ''): string[] {
  return nodes.flatMap(({ id, name, children, childCount, state }) => [
    `${id}  ${indent}${name}${childCount ? ` (${childCount} more below)` : ''}${state ? ` (${state})` : ''}`,
    ...drawTree(children, `${indent}  `),
  ]);
}

/**
 * The documents that have every word in their path or names, and at least one in their own title or names, so that a
 * matching parent does not bring all its descendants. An exact title comes first, then a title with all the words.
 */
export function searchTree(tree: readonly TreeDocument[], query: string): TreeDocument[] {
  const fold = (text: string): string => text.normalize('NFKC').toLowerCase();
  const words = fold(query)
    .split(/[\s/]+/)
    .filter(Boolean);
  const ranked = flattenTree(tree).flatMap((document) => {
    const [own, path] = [fold([document.title, ...document.aliases].join('\n')), fold(document.hPath)];
    const inOwn = words.filter((word) => own.includes(word)).length;
    if (inOwn === 0 || !words.every((word) => own.includes(word) || path.includes(word))) return [];
    return { document, rank: fold(document.title) === fold(query) ? 0 : inOwn === words.length ? 1 : 2 };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ document }) => document);
}

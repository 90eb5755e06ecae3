import { parseDocument } from '../blocks/document';
import type { Block } from '../blocks/node';
import type { Job } from '../common/async';
import type { Bytes } from '../common/bytes';
import { append } from '../common/collections';
import { isError } from '../common/errors';
import type { Kernel } from '../kernel/client';
import { indexedIds } from '../kernel/documents';
import { listFilesUnder } from '../kernel/walk';
import { listNotebooks } from '../kernel/notebooks';
import { documentIdAt, notebookOfDocument } from '../kernel/paths';

import {
  type GoneFilter,
  readRemains,
  type Remains,
  remainsInHistory,
  remainsInJournal,
  remainsInNamedVersions,
  remainsInSnapshots,
} from './remains';

/** A child that went this long before its parent was deleted on its own, and does not come back with it. */
const SAME_DELETION = 2000;

export interface DeletedDocument {
  id: string;
  /** The best copy, and then the others, newest first. */
  remains: [Remains, ...Remains[]];
  /** The documents that went with it. */
  children: DeletedDocument[];
}

export interface DeletedOptions extends Job {
  /** Hears of what the quick sources have, before snapshots are searched. It may give `true` to leave it at that. */
  onPartial?: (found: DeletedDocument[]) => unknown;
}

/** The top of each deleted subtree that any source still has, most recently deleted first. */
export async function listDeleted(kernel: Kernel, options: DeletedOptions = {}): Promise<DeletedDocument[]> {
  const shelving = findShelved(kernel);
  const gone: GoneFilter = async (ids) => {
    const unique = [...new Set(ids)];
    const [indexed, { ids: shelved }] = await Promise.all([indexedIds(kernel, unique), shelving]);
    const live = new Set(indexed);
    return new Set(unique.filter((id) => !live.has(id) && !shelved.has(id)));
  };
  const [{ encrypted }, ...sources] = await Promise.all([
    shelving,
    ...[remainsInHistory, remainsInJournal, remainsInNamedVersions].map((source) => source(kernel, gone)),
  ]);
  // A notebook's hidden document of its own has the notebook's ID, and is no document to the user.
  const usable = (copies: Remains[]): Remains[] =>
    copies.filter(({ id, path }) => !encrypted.has(notebookOfDocument(path)) && id !== notebookOfDocument(path));
  const quick = usable(sources.flat());
  const partial = arrange(quick);
  if (options.onPartial?.(partial) === true) return partial;
  const lastCopies = partial.flatMap(withDescendants).map(({ remains }) => remains[0]);
  const known = new Set(lastCopies.filter(({ final }) => final).map(({ id }) => id));
  const more = usable(await remainsInSnapshots(kernel, gone, known, options));
  // The same list again spares a view from drawing it twice.
  return more.length > 0 ? arrange([...quick, ...more]) : partial;
}

/** The documents of closed notebooks are in no index, and are not deleted. */
async function findShelved(kernel: Kernel): Promise<{ ids: Set<string>; encrypted: Set<string> }> {
  const notebooks = await listNotebooks(kernel);
  const closed = notebooks.filter((notebook) => notebook.closed && !notebook.encrypted);
  const files = await listFilesUnder(
    kernel,
    closed.map(({ id }) => `data/${id}`),
  );
  return {
    ids: new Set(files.flatMap(({ path }) => documentIdAt(path) ?? [])),
    encrypted: new Set(notebooks.filter((notebook) => notebook.encrypted).map(({ id }) => id)),
  };
}

/** The IDs of the documents above one, outermost first. */
export function ancestorsAt(path: string): string[] {
  return path.split('/').slice(2, -1);
}

function arrange(copies: readonly Remains[]): DeletedDocument[] {
  // History has whole seconds, and a copy made on deletion is later than any other of its second.
  const lateness = ({ time, final }: Remains): number => time + (final ? 1000 : 0);
  const byId = new Map<string, Remains[]>();
  for (const copy of copies.toSorted((a, b) => lateness(b) - lateness(a))) append(byId, copy.id, copy);
  const documents = new Map(
    [...byId].map(([id, remains]) => [id, { id, remains, children: [] } as unknown as DeletedDocument]),
  );
  return [...documents.values()].filter((document) => {
    const [own] = document.remains;
    const parent = documents.get(ancestorsAt(own.path).at(-1) ?? '');
    if (!parent || !goesWith(own, parent.remains[0])) return true;
    parent.children.push(document);
    return false;
  });
}

/** Paths have to nest as well, or two documents that once swapped places would each be under the other. */
function goesWith(child: Remains, parent: Remains): boolean {
  const wentBefore = parent.final && (!child.final || child.time < parent.time - SAME_DELETION);
  return !wentBefore && child.path.startsWith(parent.path.replace(/\.sy$/, '/'));
}

/** A deleted document and then its descendants, parents first. */
export function withDescendants(document: DeletedDocument): DeletedDocument[] {
  return [document, ...document.children.flatMap(withDescendants)];
}

export interface ReadRemains {
  remains: Remains;
  bytes: Bytes;
  root: Block;
}

/** The best copy that can be read. */
export async function readDeleted(kernel: Kernel, document: DeletedDocument): Promise<ReadRemains | undefined> {
  for (const remains of document.remains) {
    const bytes = await readRemains(kernel, remains);
    try {
      const root = bytes && parseDocument(bytes);
      if (bytes && root?.ID === document.id) return { remains, bytes, root };
    } catch (error) {
      if (!isError(error, 'document_damaged')) throw error;
    }
  }
  return undefined;
}

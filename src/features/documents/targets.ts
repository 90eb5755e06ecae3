import { invalidArguments } from '../../actions/schema';
import { titleOf } from '../../blocks/document';
import { type Block, walkBlocks } from '../../blocks/node';
import { inParallel } from '../../common/async';
import { ArchivistError, isError } from '../../common/errors';
import type { Warning } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { type LiveDocument, placeOfBlock, readDocument } from '../../kernel/documents';
import { childFolderOf } from '../../kernel/paths';
import { listChildren, type Parent, readHPath, requireNotebook, topOf } from '../../kernel/tree';

// The kernel's routes take any block for its document, and trust a path that has gone stale. These do neither.

const STORAGE_PATH = /^\/?((?:\d{14}-[a-z0-9]{7}\/)*(\d{14}-[a-z0-9]{7}))(?:\.sy|\/)?$/;

export interface Target extends Parent {
  id: string;
  title: string;
  file: LiveDocument;
}

export function isStoragePath(path: string): boolean {
  return STORAGE_PATH.test(path.trim());
}

export function placeOf({ id, notebook, path, hPath }: Parent & { id: string }): Parent & { id: string } {
  return { id, notebook, path, hPath };
}

export async function documentById(kernel: Kernel, id: string): Promise<Target> {
  const file = await readDocument(kernel, id);
  const path = file.path.slice(`data/${file.notebook}`.length);
  return { id, notebook: file.notebook, path, hPath: await readHPath(kernel, id), title: titleOf(file.root), file };
}

/** A path from before a move is refused, since whoever gave it has an outdated idea of the tree. A bare ID says no place. */
export async function documentAt(kernel: Kernel, notebook: string | undefined, storagePath: string): Promise<Target> {
  const [, ids, id] = STORAGE_PATH.exec(storagePath.trim()) ?? [];
  if (!ids || !id) {
    throw invalidArguments(
      `"${storagePath}" is not a storage path like /20240318112233-abc1234.sy. lookup with hpath finds the one for a path of titles.`,
    );
  }
  if (notebook) await requireNotebook(kernel, notebook);
  if (storagePath.trim() === id) return documentIn(kernel, notebook, id);
  const target = await documentById(kernel, id);
  if (target.path === `/${ids}.sy` && target.notebook === (notebook ?? target.notebook)) return target;
  const message = `Document ${id} is not at ${storagePath}${notebook ? ` of notebook ${notebook}` : ''}; it may have moved. Use its ID, or look it up again.`;
  throw new ArchivistError('document_not_found', message, { documentId: id });
}

/** By `id`, or by `notebook` and `path`. */
export function namedDocument(
  kernel: Kernel,
  names: { id?: string; notebook?: string; path?: string },
): Promise<Target> {
  const { id, notebook, path } = names;
  if (id && path === undefined) return documentIn(kernel, notebook, id);
  if (!id && notebook && path !== undefined) return documentAt(kernel, notebook, path);
  throw invalidArguments('Give either id, or notebook and path.');
}

export async function documentIn(kernel: Kernel, notebook: string | undefined, id: string): Promise<Target> {
  const target = await documentById(kernel, id);
  if (notebook && target.notebook !== notebook)
    throw invalidArguments(`Document ${id} is not in notebook ${notebook}.`);
  return target;
}

/** SiYuan 3.7.3 can give a notebook a hidden document with its own ID, which stands for its top. */
function asParent(target: Target): Parent {
  return target.id === target.notebook ? topOf(target.id) : placeOf(target);
}

export function assertOrdinary({ id, notebook }: Target): void {
  if (id === notebook) throw invalidArguments(`${id} is a notebook, not a document in one.`);
}

/** `/`, or a document's storage path. */
export async function parentAt(kernel: Kernel, notebook: string, storagePath: string): Promise<Parent> {
  if (!/^\s*\/?\s*$/.test(storagePath)) return asParent(await documentAt(kernel, notebook, storagePath));
  await requireNotebook(kernel, notebook);
  return topOf(notebook);
}

export function parentOf(kernel: Kernel, { notebook, path }: Target): Promise<Parent> {
  return parentAt(kernel, notebook, path.slice(0, path.lastIndexOf('/')));
}

/** Whether a place is this document or lies under it. */
export function isWithin(place: Parent, { notebook, path }: Target): boolean {
  return place.notebook === notebook && (place.path === path || place.path.startsWith(`${childFolderOf(path)}/`));
}

/** The documents to act on with their subtrees: each once, and none that another takes along. */
export async function outermost(names: readonly string[], find: (name: string) => Promise<Target>): Promise<Target[]> {
  const targets = new Map((await inParallel(names, find)).map((target) => [target.id, target]));
  for (const target of targets.values()) assertOrdinary(target);
  return [...targets.values()].filter(({ path }) => !path.split('/').some((ancestor) => targets.has(ancestor)));
}

/** Any block, with the document that holds it. */
export async function blockById(kernel: Kernel, id: string): Promise<{ block: Block; holder: Target }> {
  const holder = await documentById(kernel, (await placeOfBlock(kernel, id))?.id ?? id).catch((error: unknown) => {
    throw isError(error, 'document_not_found') ? blockNotFound(id) : error;
  });
  let block: Block | undefined;
  walkBlocks(holder.file.root, (candidate) => (block = candidate.ID === id ? candidate : block));
  if (!block) throw blockNotFound(id);
  return { block, holder };
}

function blockNotFound(id: string): ArchivistError {
  return new ArchivistError('block_not_found', `There is no block ${id}. Check the ID; it may have been deleted.`);
}

/** For a title that a child of `parent` is about to get. */
export async function warnOfNamesake(kernel: Kernel, parent: Parent, title: string): Promise<Warning[]> {
  const namesake = (await listChildren(kernel, parent, true)).find((sibling) => sibling.title === title);
  if (!namesake) return [];
  const message = `Document ${namesake.id} has the same path, ${namesake.hPath}. From now on, name either by its ID.`;
  return [{ type: 'same_title', message, documentId: namesake.id }];
}

/** For summaries. */
export function nameAll(targets: readonly { title: string }[]): string {
  const [first, ...others] = targets;
  return `"${first?.title ?? ''}"${others.length > 0 ? ` and ${others.length} more` : ''}`;
}

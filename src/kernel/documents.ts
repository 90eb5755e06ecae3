import * as z from 'zod/mini';
import { parsing } from '../blocks/document';
import { blockIds } from '../blocks/ids';
import type { Block } from '../blocks/node';
import { inParallel, sleep } from '../common/async';
import { inBatches } from '../common/batches';
import type { Bytes } from '../common/bytes';
import { ArchivistError, isError, tolerate } from '../common/errors';
import { inSlices } from '../common/slices';
import { type Kernel, tolerateRefusal } from './client';
import { readFile } from './files';
import { assertUsable, findNotebook, listNotebooks } from './notebooks';
import { documentIdAt } from './paths';
import { query, sql } from './sql';
import { listAllFiles } from './webdav';

export interface DocumentPlace {
  id: string;
  notebook: string;
  /** In the workspace: `data/<notebook>/…/<id>.sy`. */
  path: string;
}

export interface LiveDocument extends DocumentPlace {
  bytes: Bytes;
  root: Block;
}

/** The kernel saves in place, so a read can catch a file half written. */
export const REREAD_DELAY = 50;
/** The kernel puts them all into one SQL statement. */
const IDS_PER_REQUEST = 10_000;

/** Where a document is. SQL may not know yet of a move in the last seconds: flush first if that matters. */
export async function locateDocument(kernel: Kernel, id: string): Promise<DocumentPlace> {
  const place = (await lookUp(kernel, id)) ?? (await placeOfDocument(kernel, id));
  await assertReadable(kernel, place);
  return place;
}

/** A document as it is on disk once `settling` has ended. To have the last edit, give a flush there or make one first. */
export async function readDocument(kernel: Kernel, id: string, settling?: Promise<void>): Promise<LiveDocument> {
  const [known] = await Promise.all([lookUp(kernel, id), settling]);
  const document =
    (known && (await readAt(kernel, known))) ?? (await readAt(kernel, await placeOfDocument(kernel, id)));
  if (!document) throw await explainAbsence(kernel, id);
  return document;
}

async function readAt(kernel: Kernel, place: DocumentPlace, mayRetry = true): Promise<LiveDocument | undefined> {
  const [bytes] = await Promise.all([
    readFile(kernel, place.path).catch(tolerate('encrypted_notebook')),
    assertReadable(kernel, place),
  ]);
  try {
    return bytes && { ...place, bytes, root: await inSlices(parsing(bytes, `The file ${place.path}`)) };
  } catch (error) {
    if (!mayRetry || !isError(error, 'document_damaged')) throw error;
    await sleep(REREAD_DELAY);
    return readAt(kernel, place, false);
  }
}

async function assertReadable(kernel: Kernel, place: DocumentPlace): Promise<void> {
  const notebook = await findNotebook(kernel, place.notebook);
  if (notebook) assertUsable(notebook);
}

/** Tried first, since `getPathByID` parses the whole document to answer. */
async function lookUp(kernel: Kernel, id: string): Promise<DocumentPlace | undefined> {
  const statement = sql`SELECT box, path FROM blocks WHERE id = ${id} LIMIT 1`;
  const rows = await query(kernel, statement, z.object({ box: z.string(), path: z.string() })).catch(tolerateRefusal());
  const place = rows?.[0] && toPlace(rows[0].box, rows[0].path);
  return place?.id === id ? place : undefined;
}

function toPlace(notebook: string, storagePath: string): DocumentPlace {
  const path = `data/${notebook}${storagePath}`;
  return { id: documentIdAt(path) ?? '', notebook, path };
}

/** The document that holds a block, by the kernel's ID index, which is always current. */
export async function placeOfBlock(kernel: Kernel, id: string): Promise<DocumentPlace | undefined> {
  const reply = z.object({ notebook: z.string(), path: z.string() });
  const found = await kernel.call('/api/filetree/getPathByID', { id }, reply).catch(tolerateRefusal());
  return found && toPlace(found.notebook, found.path);
}

async function placeOfDocument(kernel: Kernel, id: string): Promise<DocumentPlace> {
  const place = await placeOfBlock(kernel, id);
  if (!place) throw await explainAbsence(kernel, id);
  if (place.id === id) return place;
  throw new ArchivistError('invalid_arguments', `${id} is a block, not a document. Its document is ${place.id}.`);
}

async function explainAbsence(kernel: Kernel, id: string): Promise<ArchivistError> {
  const unindexed = (await listNotebooks(kernel)).filter((notebook) => notebook.closed || notebook.encrypted);
  for (const notebook of unindexed) {
    const files = await listAllFiles(kernel, `data/${notebook.id}`).catch(tolerate('kernel_error'));
    if (files?.some((path) => documentIdAt(path) === id)) assertUsable(notebook);
  }
  const locked = unindexed.filter((notebook) => notebook.encrypted).map((notebook) => `"${notebook.name}"`);
  const unless = locked.length > 0 ? `, unless it is in an encrypted notebook (${locked.join(', ')})` : '';
  const message = `There is no document ${id}${unless}. Check the ID; it may have been deleted.`;
  return new ArchivistError('document_not_found', message, { documentId: id });
}

/** Those of the IDs that the kernel's index has. It keeps some after their blocks are gone. */
export async function indexedIds(kernel: Kernel, ids: readonly string[]): Promise<string[]> {
  const indexed = await inParallel([...inBatches(ids, IDS_PER_REQUEST)], async (batch) => {
    const found = await kernel.call('/api/block/checkBlocksExist', { ids: batch }, z.record(z.string(), z.boolean()));
    return batch.filter((id) => found[id]);
  });
  return indexed.flat();
}

/** Those of the block IDs that a document other than the given ones holds. Each such document is read once. */
export async function idsHeldElsewhere(
  kernel: Kernel,
  ids: readonly string[],
  documentIds: ReadonlySet<string>,
): Promise<string[]> {
  const held = new Set<string>();
  const read = new Set(documentIds);
  for (const id of await indexedIds(kernel, ids)) {
    const place = held.has(id) ? undefined : await placeOfBlock(kernel, id);
    if (!place || read.has(place.id)) continue;
    read.add(place.id);
    const holder = await readAt(kernel, place).catch(tolerate('encrypted_notebook', 'notebook_closed'));
    for (const heldId of holder ? blockIds(holder.root) : []) held.add(heldId);
  }
  return ids.filter((id) => held.has(id));
}

export function readBlockAttributes(kernel: Kernel, id: string): Promise<Record<string, string>> {
  return kernel.call('/api/attr/getBlockAttrs', { id }, z.record(z.string(), z.string()));
}

import * as z from 'zod/mini';
import { inParallel, until } from '../common/async';
import { append } from '../common/collections';
import { ArchivistError } from '../common/errors';
import { type Kernel, tolerateRefusal } from './client';
import { exists, listFolder, removeFile } from './files';
import { childFolderOf, documentIdAt, folderOf } from './paths';
import { indexDocuments, unindexDocuments } from './refresh';
import { query, sqlList } from './sql';
import { flush } from './system';

// Every path here is relative to the workspace.

/** Which blocks show which database. The kernel can rebuild it, and does when it opens a notebook. */
export const MIRROR_INDEX = 'data/storage/av/blocks.msgpack';

const SETTLE_TIMEOUT = 60_000;

/** By the kernel, which tells open editors their new paths. One request for each new parent. */
export async function moveDocuments(kernel: Kernel, moves: readonly { from: string; to: string }[]): Promise<void> {
  const byParent = new Map<string, string[]>();
  for (const { from, to } of moves)
    append(byParent, folderOf(to).slice(folderOf(to).lastIndexOf('/') + 1), documentIdAt(from) ?? '');
  for (const [toID, fromIDs] of byParent) await kernel.send('/api/filetree/moveDocsByID', { fromIDs, toID });
}

/** By the kernel, which also drops their database rows and closes their tabs. `paths` are those of whole subtrees. */
export async function removeDocuments(kernel: Kernel, paths: readonly string[]): Promise<void> {
  const all = new Set(paths);
  const removed: string[] = [];
  try {
    for (const top of paths.filter((path) => !all.has(parentFileOf(path)))) {
      await kernel.send('/api/filetree/removeDocByID', { id: documentIdAt(top) });
      const descendants = paths.filter((path) => path.startsWith(`${childFolderOf(top)}/`));
      removed.push(top, ...descendants);
      // The kernel keeps these cached, and when a late task loads one, it makes up "Untitled" ancestors for it.
      await unindexDocuments(kernel, descendants);
    }
  } finally {
    await settleRemoval(kernel, removed);
  }
}

function parentFileOf(path: string): string {
  return `${folderOf(path)}.sy`;
}

async function settleRemoval(kernel: Kernel, paths: readonly string[]): Promise<void> {
  const ids = paths.flatMap((path) => documentIdAt(path) ?? []);
  // SQL forgets them in the background, and would also forget a document that was put back before then.
  const forgotten = async (): Promise<boolean> => {
    await flush(kernel);
    const statement = `SELECT id FROM blocks WHERE id IN (${sqlList(ids)}) LIMIT 1`;
    return !(await query(kernel, statement, z.object({})).catch(tolerateRefusal()))?.length;
  };
  if (!(await until(forgotten, SETTLE_TIMEOUT)))
    throw new ArchivistError('workspace_busy', 'SiYuan is still building its index. Try again when it is done.');

  const parents = new Set(paths.map(parentFileOf));
  const ancestors = paths.filter((path) => parents.has(path));
  const madeUp = (await inParallel(ancestors, async (path) => ((await exists(kernel, path)) ? [path] : []))).flat();
  if (madeUp.length === 0) return;
  await inParallel(madeUp, (path) => removeFile(kernel, path));
  await unindexDocuments(kernel, madeUp);
  await removeEmptiedFolders(kernel, madeUp);
  await flush(kernel);
}

/** For documents that have left these paths. The kernel takes a folder for a sign of children. */
export async function removeEmptiedFolders(kernel: Kernel, documentPaths: readonly string[]): Promise<void> {
  const folders = new Set(documentPaths.flatMap((path) => [childFolderOf(path), folderOf(path)]));
  for (const length of [...new Set([...folders].map((folder) => folder.length))].sort((a, b) => b - a)) {
    const level = [...folders].filter((folder) => folder.length === length && documentIdAt(`${folder}.sy`));
    await inParallel(level, async (folder) => {
      if ((await listFolder(kernel, folder)).length === 0) await removeFile(kernel, folder);
    });
  }
}

/**
 * A reference is indexed with the document that held its target at that time. When the target has come back or gone
 * over to one of these documents, backlinks and reference counts stay wrong until the referrer is indexed again.
 */
export async function reindexReferrers(kernel: Kernel, documentIds: readonly string[]): Promise<void> {
  await flush(kernel);
  if (documentIds.length === 0) return;
  const statement = `SELECT DISTINCT r.box AS box, r.path AS path FROM refs r JOIN blocks b ON b.id = r.def_block_id
    WHERE b.root_id IN (${sqlList(documentIds)}) AND r.def_block_root_id != b.root_id LIMIT 1000000`;
  const stale = await query(kernel, statement, z.object({ box: z.string(), path: z.string() })).catch(
    tolerateRefusal(),
  );
  if (!stale?.length) return;
  await indexDocuments(
    kernel,
    stale.map(({ box, path }) => `data/${box}${path}`),
  );
  await flush(kernel);
}

/** The other documents that refer to a block of these, as far as SQL can be asked. */
export async function findReferrers(kernel: Kernel, documentIds: readonly string[]): Promise<string[]> {
  const statement = `SELECT DISTINCT root_id FROM refs WHERE def_block_root_id IN (${sqlList(documentIds)}) LIMIT 1000000`;
  const rows = await query(kernel, statement, z.object({ root_id: z.string() })).catch(tolerateRefusal());
  const own = new Set(documentIds);
  return (rows ?? []).map((row) => row.root_id).filter((id) => !own.has(id));
}

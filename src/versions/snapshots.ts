import * as z from 'zod/mini';
import { inParallel } from '../common/async';
import { readCache, writeCache } from '../kernel/cache';
import type { Kernel } from '../kernel/client';
import { pagesAfterFirst } from '../kernel/history';
import { listSnapshots, type RepoFile, searchRepo } from '../kernel/repo';

const knownFiles = z.object({
  /** How many snapshots there were, and the second of the newest. */
  snapshots: z.number(),
  newest: z.number(),
  files: z.array(z.object({ fileID: z.string(), path: z.string(), updated: z.number() })),
});

/**
 * Every distinct state that snapshots hold of the files with this ID in their name, newest first.
 * Each page of the kernel's search reads every snapshot, so the answer is cached and only topped up.
 */
export async function listRepoFiles(kernel: Kernel, id: string): Promise<RepoFile[]> {
  const cache = `repo-files/${id}`;
  const [snapshots, cached] = await Promise.all([listSnapshots(kernel), readCache(kernel, cache, knownFiles)]);
  if (snapshots.length === 0) return [];
  // A purge or a sync changes the older snapshots, and then nothing known can be relied on.
  const intact = cached && snapshots.filter(({ updated }) => updated <= cached.newest).length === cached.snapshots;
  if (intact && cached.snapshots === snapshots.length) return cached.files;

  const first = await searchRepo(kernel, id, 1);
  const files = new Map([...(intact ? cached.files : []), ...first.files].map((file) => [file.fileID, file]));
  if (files.size !== first.totalCount) {
    const rest = await inParallel(pagesAfterFirst(first.pageCount), (page) => searchRepo(kernel, id, page));
    files.clear();
    for (const file of [first, ...rest].flatMap((page) => page.files)) files.set(file.fileID, file);
  }
  const sorted = [...files.values()].sort((a, b) => b.updated - a.updated);
  const newest = snapshots.reduce((latest, { updated }) => Math.max(latest, updated), 0);
  await writeCache(kernel, cache, { snapshots: snapshots.length, newest, files: sorted });
  return sorted;
}

/** The search also finds an asset whose name ends in the same ID. */
export async function listDocumentFiles(kernel: Kernel, documentId: string): Promise<RepoFile[]> {
  return (await listRepoFiles(kernel, documentId)).filter((file) => file.path.endsWith(`/${documentId}.sy`));
}

import * as z from 'zod/mini';
import { ID_PATTERN } from '../blocks/ids';
import { inParallel } from '../common/async';
import { sha256 } from '../common/bytes';
import { readCache, writeCache } from '../kernel/cache';
import type { Kernel } from '../kernel/client';
import { listSnapshots, type RepoFile, repoFile, searchRepo } from '../kernel/repo';

const knownFiles = z.object({
  /** How many snapshots there were, and the second of the newest. */
  snapshots: z.number(),
  newest: z.number(),
  files: z.array(repoFile),
});

/**
 * Every distinct state that snapshots hold of the files with this ID in their name, newest first.
 * Each page of the kernel's search reads every snapshot, so the answer is cached and only topped up.
 */
export async function listRepoFiles(kernel: Kernel, id: string): Promise<RepoFile[]> {
  const snapshots = await listSnapshots(kernel);
  if (snapshots.length === 0) return [];
  const cache = `repo-files/${ID_PATTERN.test(id) ? id : sha256(id)}`;
  const cached = await readCache(kernel, cache, knownFiles);
  // A purge or a sync changes the older snapshots, and then nothing known can be relied on.
  const intact = cached && snapshots.filter(({ updated }) => updated <= cached.newest).length === cached.snapshots;
  if (intact && cached.snapshots === snapshots.length) return cached.files;

  const first = await searchRepo(kernel, id, 1);
  const files = new Map([...(intact ? cached.files : []), ...first.files].map((file) => [file.fileID, file]));
  if (files.size !== first.totalCount) {
    const pages = Array.from({ length: first.pageCount - 1 }, (_, index) => index + 2);
    const rest = await inParallel(pages, (page) => searchRepo(kernel, id, page));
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

/** The states of a file under `data/`. The search is quick only for a name that ends in an ID, as SiYuan's own do. */
export async function listStatesOf(kernel: Kernel, path: string): Promise<RepoFile[]> {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const keyword = /(\d{14}-[a-z0-9]{7})(\.\w+)?$/.exec(name)?.[1] ?? name;
  return (await listRepoFiles(kernel, keyword)).filter((file) => `data${file.path}` === path);
}

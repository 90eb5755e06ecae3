import * as z from 'zod/mini';
import { inParallel, type Job } from '../common/async';
import { toText } from '../common/bytes';
import { readCache, writeCache } from '../kernel/cache';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import { listFilesUnder } from '../kernel/walk';
import { readRepoFile, readSnapshot, repoFileId } from '../kernel/repo';

const CACHE = 'repo-file-kinds';

/** `order` is a notebook's `sort.json`. Any other file is an empty string, and a document is its ID. */
type Kind = string;

export interface Departed {
  /** From a document's ID to its file in the snapshot. */
  documents: Map<string, string>;
  orderFiles: string[];
}

/**
 * The files of a snapshot that the workspace no longer has in that state. An index lists no paths and no route gives
 * them, so each such file is opened once to see what it is.
 */
export async function findDeparted(kernel: Kernel, snapshotId: string, job: Job = {}): Promise<Departed> {
  const [snapshot, live, cached] = await Promise.all([
    readSnapshot(kernel, snapshotId),
    listFilesUnder(kernel, ['data']),
    readCache(kernel, CACHE, z.record(z.string(), z.string())),
  ]);
  const present = new Set(live.map(({ path, updated }) => repoFileId(path, updated)));
  const departed = snapshot?.files?.filter((id) => !present.has(id)) ?? [];
  const kinds = new Map<string, Kind>(Object.entries(cached ?? {}));
  const unknown = departed.filter((id) => !kinds.has(id));
  await inParallel(unknown, async (id) => kinds.set(id, await kindOf(kernel, id)), job);
  if (unknown.length > 0) await writeCache(kernel, CACHE, Object.fromEntries(kinds));
  return {
    documents: new Map(
      departed.flatMap((id) => (/^\d/.test(kinds.get(id) ?? '') ? [[kinds.get(id) ?? '', id] as const] : [])),
    ),
    orderFiles: departed.filter((id) => kinds.get(id) === 'order'),
  };
}

async function kindOf(kernel: Kernel, fileId: string): Promise<Kind> {
  const head = toText(
    (await readRepoFile(kernel, fileId).catch(tolerateRefusal()))?.subarray(0, 200) ?? new Uint8Array(),
  );
  if (/^\{\s*"\d{14}-\w{7}":\s*-?\d+\s*[,}]/.test(head)) return 'order';
  return (head.includes('"NodeDocument"') ? /^\{\s*"ID":\s*"(\d{14}-\w{7})"/.exec(head)?.[1] : undefined) ?? '';
}

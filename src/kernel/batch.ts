import { unzipSync } from 'fflate';
import pMap from 'p-map';
import * as z from 'zod/mini';
import { inParallel } from '../common/async';
import { inBatches } from '../common/batches';
import type { Bytes } from '../common/bytes';
import type { Kernel } from './client';
import { readFile, removeFile } from './files';
import { isUnreadable } from './walk';

/** The kernel sleeps 50 ms before it makes an archive, in which time it serves about this many single files. */
const WORTH_AN_ARCHIVE = 100;
const FILES_IN_AN_ARCHIVE = 1000;
/** What one archive may unpack to. The rest of its files are fetched singly, which keeps memory bounded. */
const UNPACKED_BYTES = 32 * 2 ** 20;
/** One is unpacked while the kernel makes the next. */
const ARCHIVES_AT_ONCE = 2;

/** What reading a file gave: its bytes, or why there are none. */
export type Fetched = Bytes | 'gone' | 'refused';

export async function fetchFile(kernel: Kernel, path: string): Promise<Fetched> {
  try {
    return (await readFile(kernel, path)) ?? 'gone';
  } catch (error) {
    if (isUnreadable(error)) return 'refused';
    throw error;
  }
}

/** Hands over many small files, in no fixed order, without ever holding them all. */
export async function fetchFiles(
  kernel: Kernel,
  paths: readonly string[],
  take: (path: string, content: Fetched) => void,
  signal?: AbortSignal,
): Promise<void> {
  const fetchBatch = async (batch: string[]): Promise<void> => {
    const unpacked = batch.length < WORTH_AN_ARCHIVE ? new Map<string, Bytes>() : await fetchArchive(kernel, batch);
    for (const [path, bytes] of unpacked) take(path, bytes);
    const rest = batch.filter((path) => !unpacked.has(path));
    await inParallel(rest, async (path) => take(path, await fetchFile(kernel, path)), { signal });
  };
  await pMap(inBatches(paths, FILES_IN_AN_ARCHIVE), fetchBatch, { concurrency: ARCHIVES_AT_ONCE, signal });
}

/** As many of the files as one archive can bring. One that is gone, or a link, makes the kernel refuse them all. */
async function fetchArchive(kernel: Kernel, paths: readonly string[]): Promise<Map<string, Bytes>> {
  // Files land under their base names, where equal ones would overwrite each other.
  const keyOf = (path: string): string =>
    path
      .slice(path.lastIndexOf('/') + 1)
      .normalize()
      .toLowerCase();
  const byName = new Map(paths.map((path) => [keyOf(path), path]));
  const files = new Map<string, Bytes>();
  try {
    const request = { paths: [...byName.values()], name: 'archivist' };
    const archive = await kernel.call('/api/export/exportResources', request, z.object({ path: z.string() }));
    const packed = await readFile(kernel, archive.path);
    await removeFile(kernel, archive.path);
    let room = UNPACKED_BYTES;
    const entries = packed ? unzipSync(packed, { filter: ({ originalSize }) => (room -= originalSize) >= 0 }) : {};
    for (const [name, bytes] of Object.entries(entries)) {
      const path = byName.get(keyOf(name));
      if (path) files.set(path, bytes);
    }
  } catch (error) {
    if (!isUnreadable(error)) throw error;
  }
  return files;
}

import * as z from 'zod/mini';
import { inParallel, type Job } from '../../common/async';
import { hashing, sha256 } from '../../common/bytes';
import { append } from '../../common/collections';
import { tolerate } from '../../common/errors';
import { type Fetched, fetchFile, fetchFiles } from '../../kernel/batch';
import { readCache, writeCache } from '../../kernel/cache';
import type { Kernel } from '../../kernel/client';
import { LARGE_FILE, readInPieces } from '../../kernel/webdav';
import { ANNOTATIONS } from '../../references/layout';
import { CACHE_PARTS, hadSettled } from '../../references/findings';
import { type Asset, type Audit, byPath } from '../../references/usage';

/** Larger files are mostly compressed already, so an archive only slows them down. */
const WORTH_PACKING = 32 * 2 ** 10;

/** Pairs of a file's stamp and its hash. */
const storedHashes = z.array(z.tuple([z.string(), z.string()]));

const stampOf = ({ path, updated, size }: Asset): string => `${updated} ${size} ${path}`;

/** Groups of files with the same bytes, those that waste most first. In each, the one to keep comes first. */
export async function findDuplicates(kernel: Kernel, { assets, index }: Audit, job: Job = {}): Promise<Asset[][]> {
  // Annotations belong to their PDF, however alike they are.
  const comparable = assets.filter(({ size, path }) => size > 0 && !path.endsWith(ANNOTATIONS));
  const candidates = groupsOf(comparable, ({ size }) => size).flat();
  const parts = new Map<number, Asset[]>();
  for (const asset of candidates) append(parts, asset.size % CACHE_PARTS, asset);
  const found: Asset[][][] = [];
  let done = 0;
  for (const [part, files] of parts) {
    const onProgress = (hashed: number): void => job.onProgress?.(done + hashed, candidates.length);
    found.push(await findIdentical(kernel, `asset-hashes/${part}`, files, index.scanned, { ...job, onProgress }));
    done += files.length;
  }
  return found
    .flat()
    .map((group) =>
      group.sort(
        (a, b) =>
          b.uses.length - a.uses.length || a.updated - b.updated || a.path.length - b.path.length || byPath(a, b),
      ),
    )
    .sort((a, b) => wasteOf(b) - wasteOf(a));
}

/** Identical files are of one size, so each part of the cache is done with before the next is read. */
async function findIdentical(
  kernel: Kernel,
  cache: string,
  assets: readonly Asset[],
  scanned: number,
  job: Job,
): Promise<Asset[][]> {
  const stored = new Map(await readCache(kernel, cache, storedHashes));
  const unknown = assets.filter((asset) => !stored.has(stampOf(asset)));
  const fresh = await hashAssets(kernel, unknown, job);
  const hashOf = (asset: Asset): string | undefined => fresh.get(asset.path) ?? stored.get(stampOf(asset));
  if (fresh.size > 0) {
    const settled = assets.filter((asset) => hashOf(asset) && hadSettled(asset, scanned));
    const pairs = settled.map((asset) => [stampOf(asset), hashOf(asset)]);
    await writeCache(kernel, cache, pairs);
  }
  return groupsOf(assets, (asset) => hashOf(asset) ?? asset.path);
}

function wasteOf(group: readonly Asset[]): number {
  return (group.length - 1) * (group[0]?.size ?? 0);
}

function groupsOf(assets: readonly Asset[], keyOf: (asset: Asset) => string | number): Asset[][] {
  const groups = new Map<string | number, Asset[]>();
  for (const asset of assets) append(groups, keyOf(asset), asset);
  return [...groups.values()].filter((group) => group.length > 1);
}

/** By path. A file that cannot be read has no hash. */
export async function hashAssets(kernel: Kernel, assets: readonly Asset[], job: Job): Promise<Map<string, string>> {
  const { signal, onProgress } = job;
  const hashes = new Map<string, string>();
  const note = (file: string, hash: string | undefined): void => {
    if (hash) hashes.set(file.slice('data/'.length), hash);
    onProgress?.(hashes.size, assets.length);
  };
  const take = (file: string, content: Fetched): void =>
    note(file, typeof content === 'string' ? undefined : sha256(content));
  const small = assets.filter(({ size }) => size <= WORTH_PACKING);
  await fetchFiles(
    kernel,
    small.map(({ path }) => `data/${path}`),
    take,
    signal,
  );
  const hashInPieces = async (path: string, size: number): Promise<string> => {
    const hash = hashing();
    for await (const piece of readInPieces(kernel, { path, size })) {
      signal?.throwIfAborted();
      hash.add(piece);
    }
    return hash.end();
  };
  const hashOne = async ({ path, size }: Asset): Promise<void> => {
    const file = `data/${path}`;
    if (size > LARGE_FILE) note(file, await hashInPieces(file, size).catch(tolerate('scan_incomplete')));
    else take(file, await fetchFile(kernel, file));
  };
  await inParallel(
    assets.filter(({ size }) => size > WORTH_PACKING),
    hashOne,
    { signal },
  );
  return hashes;
}

import * as z from 'zod/mini';
import { inParallel, type Job } from '../../common/async';
import { sha256 } from '../../common/bytes';
import { append } from '../../common/collections';
import { HASHED_PIECE, hashInPieces } from '../../kernel/assets';
import { type Fetched, fetchFile, fetchFiles } from '../../kernel/batch';
import { readCache, writeCache } from '../../kernel/cache';
import type { Kernel } from '../../kernel/client';
import { ANNOTATIONS } from '../../references/layout';
import { hadSettled } from '../../references/scan';
import { type Asset, type Audit, byPath } from '../../references/usage';

const CACHE = 'asset-hashes';
/** Larger files are mostly compressed already, so an archive only slows them down. */
const WORTH_PACKING = 32 * 2 ** 10;

/** From a file's path, date and size to its hash. */
const storedHashes = z.record(z.string(), z.string());

const stampOf = ({ path, updated, size }: Asset): string => `${updated} ${size} ${path}`;

/** Groups of files with the same bytes, those that waste most first. In each, the one to keep comes first. */
export async function findDuplicates(kernel: Kernel, { assets, index }: Audit, job: Job = {}): Promise<Asset[][]> {
  // Annotations belong to their PDF, however alike they are.
  const comparable = assets.filter(({ size, path }) => size > 0 && !path.endsWith(ANNOTATIONS));
  const candidates = groupsOf(comparable, ({ size }) => size).flat();
  if (candidates.length === 0) return [];
  const stored = (await readCache(kernel, CACHE, storedHashes)) ?? {};
  const fresh = await hashAssets(
    kernel,
    candidates.filter((asset) => !stored[stampOf(asset)]),
    job,
  );
  const hashOf = (asset: Asset): string | undefined => fresh.get(asset.path) ?? stored[stampOf(asset)];
  if (fresh.size > 0) {
    const settled = candidates.filter((asset) => hadSettled(asset, index.scanned));
    await writeCache(kernel, CACHE, Object.fromEntries(settled.map((asset) => [stampOf(asset), hashOf(asset)])));
  }
  return groupsOf(candidates, (asset) => hashOf(asset) ?? asset.path)
    .map((group) =>
      group.sort(
        (a, b) =>
          b.uses.length - a.uses.length || a.updated - b.updated || a.path.length - b.path.length || byPath(a, b),
      ),
    )
    .sort((a, b) => wasteOf(b) - wasteOf(a));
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
  const hashOne = async ({ path, size }: Asset): Promise<void> => {
    const file = `data/${path}`;
    if (size > HASHED_PIECE) note(file, await hashInPieces(kernel, file, size, signal));
    else take(file, await fetchFile(kernel, file));
  };
  await inParallel(
    assets.filter(({ size }) => size > WORTH_PACKING),
    hashOne,
    { signal },
  );
  return hashes;
}

import * as z from 'zod/mini';
import { append } from '../common/collections';
import { readCache, writeCache } from '../kernel/cache';
import type { Kernel } from '../kernel/client';
import type { ListedFile } from '../kernel/walk';
import type { Source } from './source';

export interface AssetFile extends ListedFile {
  size: number;
}

/** What a scan found out about files. Each entry holds for as long as its file keeps that date. */
export interface Findings {
  sources: Source[];
  assets: AssetFile[];
}

/**
 * A cache is cut into this many files, since parsing or writing JSON takes several times its size in memory. No entry
 * depends on another, so the parts may come from different scans.
 */
export const CACHE_PARTS = 16;

/** The name changes whenever a source would be read differently. */
const cacheName = (part: number): string => `references-3/${part}`;

// Only we write these files, and checking each of their entries would take longer than the rest of a scan.
const storedPart = z.custom<Findings>(
  (value) => z.object({ sources: z.instanceof(Array), assets: z.instanceof(Array) }).safeParse(value).success,
);

const lastScans = new WeakMap<Kernel, Findings>();

/** Dates have whole seconds, or two on some disks: a file dated that close to a scan may have changed after it. */
export function hadSettled({ updated }: ListedFile, scanned: number): boolean {
  return updated < scanned - 1;
}

/** What this or any other window or process found out earlier. */
export async function recall(kernel: Kernel): Promise<Findings> {
  const last = lastScans.get(kernel);
  if (last) return last;
  const parts: (Findings | undefined)[] = [];
  for (let part = 0; part < CACHE_PARTS; part++) parts.push(await readCache(kernel, cacheName(part), storedPart));
  return {
    sources: parts.flatMap((part) => part?.sources ?? []),
    assets: parts.flatMap((part) => part?.assets ?? []),
  };
}

/** Keeps what a scan that began at `scanned` can vouch for. Only the parts with a `fresh` entry are written. */
export async function remember(kernel: Kernel, all: Findings, fresh: Findings, scanned: number): Promise<void> {
  const lasts = (file: ListedFile & Pick<Source, 'problem'>): boolean => !file.problem && hadSettled(file, scanned);
  const lasting = { sources: all.sources.filter(lasts), assets: all.assets.filter(lasts) };
  lastScans.set(kernel, lasting);
  const stale = new Set([...fresh.sources, ...fresh.assets].filter(lasts).map(partOf));
  if (stale.size === 0) return;
  const [sources, assets] = [byPart(lasting.sources), byPart(lasting.assets)];
  for (const part of stale) {
    await writeCache(kernel, cacheName(part), { sources: sources.get(part) ?? [], assets: assets.get(part) ?? [] });
  }
}

function byPart<File extends ListedFile>(files: readonly File[]): Map<number, File[]> {
  const parts = new Map<number, File[]>();
  for (const file of files) append(parts, partOf(file), file);
  return parts;
}

function partOf({ path }: ListedFile): number {
  let sum = 0;
  for (let index = 0; index < path.length; index++) sum += path.charCodeAt(index);
  return sum % CACHE_PARTS;
}

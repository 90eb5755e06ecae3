import * as z from 'zod/mini';

import { append } from '../common/collections';
import { readCache, writeCache } from '../kernel/cache';
import type { Kernel } from '../kernel/client';
import { listFolder } from '../kernel/files';
import { listFilesUnder } from '../kernel/walk';
import { kernelTime } from '../kernel/system';

const CACHE = 'history-folders';
const FOLDER_NAME = /^(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)-(\w+)$/;
/** No two time zones are further apart. */
const WIDEST_ZONE_GAP = 26 * 3_600_000;
/** A folder this old is taken to be complete, and is never listed again. */
const SETTLED_AFTER = 10_000;

export interface HistoryCopy {
  /** Where the file was, under `data/`. */
  path: string;
  /** Where its copy is, and the folder of the copies that were made with it. */
  location: string;
  folder: string;
  /** SiYuan's word for the occasion: `update`, `delete`, `clean`, `sync` and so on. */
  occasion: string;
  time: number;
}

/** Every file in SiYuan's file history, newest first. Its own index lags, and gives at most 32 of a folder's files. */
export async function listHistoryCopies(kernel: Kernel): Promise<HistoryCopy[]> {
  const [entries, cached = {}, now] = await Promise.all([
    listFolder(kernel, 'history'),
    readCache(kernel, CACHE, z.record(z.string(), z.array(z.string()))),
    kernelTime(kernel),
  ]);
  const folders = entries.filter(({ name }) => FOLDER_NAME.test(name)).reverse();
  const unknown = folders.filter(({ name }) => !cached[name]).map(({ name }) => `history/${name}`);

  const found = new Map<string, string[]>();
  for (const { path } of await listFilesUnder(kernel, unknown))
    append(found, path.split('/')[1] ?? '', path.split('/').slice(2).join('/'));
  const filesIn = (name: string): string[] => cached[name] ?? found.get(name) ?? [];

  const settled = folders.filter(({ updated }) => now - updated * 1000 > SETTLED_AFTER);
  if (settled.some(({ name }) => !cached[name]))
    await writeCache(kernel, CACHE, Object.fromEntries(settled.map(({ name }) => [name, filesIn(name)])));
  return folders.flatMap(({ name, updated }) => {
    const [folder, occasion, time] = [`history/${name}`, name.replace(FOLDER_NAME, '$5'), timeOf(name, updated * 1000)];
    return filesIn(name).map((file) => ({
      path: `data/${file}`,
      location: `${folder}/${file}`,
      folder,
      occasion,
      time,
    }));
  });
}

/** The name is in the kernel's time zone, which may not be ours. The date is exact, until the workspace is copied. */
function timeOf(folderName: string, date: number): number {
  const named = Date.parse(folderName.replace(FOLDER_NAME, '$1T$2:$3:$4'));
  return Math.abs(date - named) > WIDEST_ZONE_GAP ? named : date;
}

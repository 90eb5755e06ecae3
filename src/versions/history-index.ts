import * as z from 'zod/mini';
import { append, oncePerObject } from '../common/collections';
import { tolerate } from '../common/errors';
import { readCache, writeCache } from '../kernel/cache';
import type { Kernel } from '../kernel/client';
import { listFolder } from '../kernel/files';
import { oncePerPass } from '../kernel/pass';
import { kernelTime } from '../kernel/system';
import { listFilesUnder } from '../kernel/walk';
import { listAllFiles } from '../kernel/webdav';

// SiYuan's file history, read from its folders. SiYuan's own index lags, gives at most 32 of a folder's files, and
// reads every copy's text to answer each question about a document.

const HISTORY = 'history';
const CACHE = 'history-folders';
const FOLDER_NAME = /^(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)-(\w+)$/;
/** A folder this old is taken to be complete, and is never listed again. */
const SETTLED_AFTER = 120_000;
/** From this many new folders on, listing the whole history at once is quicker than walking each. */
const MANY_FOLDERS = 50;
/** Time zones differ by steps of this size, and by no more than the next. */
const ZONE_STEP = 900_000;
const WIDEST_ZONE_GAP = 26 * 3_600_000;

/** The copies that were made at one time. `files` are relative to the folder, as they were to `data/`. */
const historyFolder = z.object({ name: z.string(), time: z.number(), files: z.array(z.string()) });

type HistoryFolder = z.infer<typeof historyFolder>;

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

/** The settled folders that this process knows, which begin as those that any process has cached. */
const memoryOf = oncePerObject<Kernel, { settled?: Map<string, HistoryFolder> }>(() => ({}));

async function recallSettled(kernel: Kernel): Promise<Map<string, HistoryFolder>> {
  const memory = memoryOf(kernel.unlimited);
  memory.settled ??= new Map((await readCache(kernel, CACHE, z.array(historyFolder)))?.map((one) => [one.name, one]));
  return memory.settled;
}

/** Every file in history, newest first, or every copy of one document. */
export async function listHistoryCopies(kernel: Kernel, documentId?: string): Promise<HistoryCopy[]> {
  const folders = await oncePerPass(kernel, HISTORY, () => listFolders(kernel));
  return folders.flatMap((folder) => copiesIn(folder, documentId));
}

export async function findHistoryCopy(
  kernel: Kernel,
  documentId: string,
  folderName: string,
): Promise<HistoryCopy | undefined> {
  const folder =
    (await recallSettled(kernel)).get(folderName) ??
    (await listFolders(kernel)).find(({ name }) => name === folderName);
  return folder && copiesIn(folder, documentId)[0];
}

function copiesIn({ name, time, files }: HistoryFolder, documentId: string | undefined): HistoryCopy[] {
  const [folder, occasion] = [`${HISTORY}/${name}`, name.slice(name.lastIndexOf('-') + 1)];
  const wanted = documentId ? files.filter((file) => file.endsWith(`/${documentId}.sy`)) : files;
  return wanted.map((file) => ({ path: `data/${file}`, location: `${folder}/${file}`, folder, occasion, time }));
}

async function listFolders(kernel: Kernel): Promise<HistoryFolder[]> {
  const [entries, known] = await Promise.all([listFolder(kernel, HISTORY), recallSettled(kernel)]);
  const listed = entries.filter(({ name }) => FOLDER_NAME.test(name)).reverse();
  const unknown = listed.filter(({ name }) => !known.has(name)).map(({ name }) => name);
  const [now, files] = await Promise.all([unknown.length > 0 ? kernelTime(kernel) : 0, listFilesIn(kernel, unknown)]);
  const folders = listed.map(
    ({ name, updated }) =>
      known.get(name) ?? { name, time: timeOf(name, updated * 1000), files: files.get(name) ?? [] },
  );
  const settled = folders.filter(
    ({ name }, index) => known.has(name) || now - (listed[index]?.updated ?? 0) * 1000 > SETTLED_AFTER,
  );
  if (settled.some(({ name }) => !known.has(name))) {
    memoryOf(kernel.unlimited).settled = new Map(settled.map((folder) => [folder.name, folder]));
    await writeCache(kernel, CACHE, settled);
  }
  return folders;
}

async function listFilesIn(kernel: Kernel, folderNames: readonly string[]): Promise<Map<string, string[]>> {
  const files = new Map<string, string[]>();
  const add = (path: string): void => {
    const [, name = '', ...rest] = path.split('/');
    append(files, name, rest.join('/'));
  };
  if (folderNames.length >= MANY_FOLDERS)
    (await listAllFiles(kernel, HISTORY).catch(tolerate('kernel_error')))?.forEach(add);
  const left = folderNames.filter((name) => !files.has(name)).map((name) => `${HISTORY}/${name}`);
  for (const { path } of await listFilesUnder(kernel, left)) add(path);
  return files;
}

/** The name is in the kernel's time zone, which the folder's date gives away, unless the workspace was copied since. */
function timeOf(folderName: string, date: number): number {
  const named = Date.parse(folderName.replace(FOLDER_NAME, '$1T$2:$3:$4'));
  const gap = Math.round((date - named) / ZONE_STEP) * ZONE_STEP;
  return Math.abs(gap) > WIDEST_ZONE_GAP ? named : named + gap;
}

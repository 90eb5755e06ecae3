import * as z from 'zod/mini';
import { DOCUMENT_LIMITS } from '../blocks/document';
import { ID_PATTERN } from '../blocks/ids';
import { inParallel, type Job, sleep } from '../common/async';
import { type Fetched, fetchFile, fetchFiles } from '../kernel/batch';
import { readCache, writeCache } from '../kernel/cache';
import type { Kernel } from '../kernel/client';
import { listFolder } from '../kernel/files';
import { findNotebook, type Notebook } from '../kernel/notebooks';
import { flush, kernelTime } from '../kernel/system';
import { type ListedFile, readSizes, type Walk, walkFolders } from '../kernel/walk';
import { isScanned, linkPathAt, notebookAt, ROOTS, sourceTypeAt, type SourceType } from './layout';
import { type Problem, readSource, type Source } from './source';

export interface AssetFile extends ListedFile {
  size: number;
}

export interface Unreadable {
  path: string;
  problem: Problem;
  notebook?: string;
  /** The notebook's name. */
  name?: string;
}

interface StoredIndex {
  /** The kernel's second when the scan began. */
  scanned: number;
  sources: Source[];
  assets: AssetFile[];
}

/** Every asset, and what every other file refers to. All paths are the workspace's, from `data/` on. */
export interface ReferenceIndex extends StoredIndex {
  notebooks: Notebook[];
  /** Folders that could not be listed. A file that could not be read is a source with a `problem`. */
  unlisted: Unreadable[];
}

type Listed = ListedFile & { type: SourceType };

/** The name changes whenever a source would be read differently. */
const CACHE = 'references-2';
/** The kernel saves in place, so a read can catch a file half written. */
const REREAD_DELAY = 50;

// Only we write this file, and checking each of its entries would take longer than the rest of a scan.
const storedIndex = z.custom<StoredIndex>(
  (value) =>
    z.object({ scanned: z.number(), sources: z.instanceof(Array), assets: z.instanceof(Array) }).safeParse(value)
      .success,
);

const lastScans = new WeakMap<Kernel, StoredIndex>();

/** Brings the index up to date with the workspace, reading only what changed since any window or process last did. */
export async function scanReferences(kernel: Kernel, job: Job = {}): Promise<ReferenceIndex> {
  const [last, now, notebooks] = await Promise.all([
    lastScans.get(kernel) ?? readCache(kernel, CACHE, storedIndex),
    kernelTime(kernel),
    findNotebooks(kernel),
    flush(kernel),
  ]);
  const { files, refused } = await walkWorkspace(kernel, notebooks, job.signal);
  const listed: Listed[] = [];
  for (const file of files) {
    const type = sourceTypeAt(file.path);
    if (type) listed.push({ ...file, type });
  }
  const sources = sortOut(
    listed,
    last?.sources.filter(({ problem }) => !problem),
    last?.scanned,
  );
  const assets = sortOut(
    files.filter(({ path }) => linkPathAt(path)),
    last?.assets,
    last?.scanned,
  );

  const unsized = [...assets.changed, ...sources.changed.filter((file) => !isSiyuans(file) && file.type !== 'asset')];
  const sizing = readSizes(
    kernel,
    unsized.map(({ path }) => path),
    job.signal,
  );
  const [sizes, read] = await Promise.all([sizing, readSources(kernel, sources.changed, sizing, job)]);
  const index: StoredIndex = {
    scanned: Math.floor(now / 1000),
    sources: sources.known.concat(read),
    assets: assets.known.concat(assets.changed.map((file) => ({ ...file, size: sizes.get(file.path) ?? 0 }))),
  };
  lastScans.set(kernel, index);
  if (read.some(({ problem }) => !problem) || assets.changed.length > 0) await writeCache(kernel, CACHE, index);

  const unlisted: Unreadable[] = [
    ...notebooks
      .filter(({ encrypted }) => encrypted)
      .map(({ id }) => ({ path: `data/${id}`, problem: 'encrypted' as const })),
    ...refused.map((path) => ({ path, problem: 'refused' as const })),
  ];
  return { ...index, notebooks, unlisted };
}

/** By their folders, since SiYuan's own list leaves out a notebook whose settings it cannot read. */
export async function findNotebooks(kernel: Kernel): Promise<Notebook[]> {
  const folders = (await listFolder(kernel, 'data')).filter(({ name, isDir }) => isDir && ID_PATTERN.test(name));
  return inParallel(
    folders,
    async ({ name: id }) => (await findNotebook(kernel, id)) ?? { id, name: id, closed: true },
  );
}

export function walkWorkspace(kernel: Kernel, notebooks: readonly Notebook[], signal?: AbortSignal): Promise<Walk> {
  const encrypted = new Set(notebooks.filter((notebook) => notebook.encrypted).map(({ id }) => id));
  return walkFolders(kernel, ROOTS, (folder) => isScanned(folder) && !encrypted.has(notebookAt(folder) ?? ''), signal);
}

/** Dates have whole seconds, or two on some disks: a file dated that close to a scan may have changed after it. */
export function hadSettled({ updated }: ListedFile, scanned: number): boolean {
  return updated < scanned - 1;
}

function sortOut<File extends ListedFile, Entry extends ListedFile>(
  files: readonly File[],
  entries: readonly Entry[] = [],
  scanned = 0,
): { known: Entry[]; changed: File[] } {
  const byPath = new Map<string, Entry>();
  for (const entry of entries) byPath.set(entry.path, entry);
  const [known, changed]: [Entry[], File[]] = [[], []];
  for (const file of files) {
    const entry = byPath.get(file.path);
    if (entry?.updated === file.updated && hadSettled(entry, scanned)) known.push(entry);
    else changed.push(file);
  }
  return { known, changed };
}

function isSiyuans({ type }: Listed): boolean {
  return type === 'document' || type === 'database';
}

/** SiYuan's own files are many and small, and come in archives. Any other may be huge, so its size is asked first. */
async function readSources(
  kernel: Kernel,
  files: readonly Listed[],
  sizing: Promise<Map<string, number>>,
  { signal, onProgress }: Job,
): Promise<Source[]> {
  const sources = new Map<string, Source>();
  const take = (file: Listed, content: Fetched | 'too_large'): void => {
    if (typeof content === 'string') sources.set(file.path, { ...file, links: [], problem: content });
    else if (content.length > DOCUMENT_LIMITS.bytes) take(file, 'too_large');
    else sources.set(file.path, readSource(file, file.type, content));
    onProgress?.(sources.size, files.length);
  };
  const own = new Map(files.filter(isSiyuans).map((file) => [file.path, file]));
  await fetchFiles(kernel, [...own.keys()], (path, content) => take(own.get(path) as Listed, content), signal);

  const sizes = await sizing;
  const damaged = [...sources.values()].filter(({ problem }) => problem === 'damaged');
  if (damaged.length > 0) await sleep(REREAD_DELAY);
  const singles = [...damaged.map(({ path }) => own.get(path) as Listed), ...files.filter((file) => !isSiyuans(file))];
  const readOne = async (file: Listed): Promise<void> =>
    take(file, (sizes.get(file.path) ?? 0) > DOCUMENT_LIMITS.bytes ? 'too_large' : await fetchFile(kernel, file.path));
  await inParallel(singles, readOne, { signal });
  // A document that is gone may have moved to a folder that was already listed. Other files just come and go.
  return [...sources.values()].filter(({ problem, type }) => problem !== 'gone' || type === 'document');
}

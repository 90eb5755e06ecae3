import { DOCUMENT_LIMITS } from '../blocks/document';
import { ID_PATTERN } from '../blocks/ids';
import { inParallel, type Job, sleep } from '../common/async';
import { type Fetched, fetchFile, fetchFiles } from '../kernel/batch';
import type { Kernel } from '../kernel/client';
import { REREAD_DELAY } from '../kernel/documents';
import { listFolder } from '../kernel/files';
import { findNotebook, type Notebook } from '../kernel/notebooks';
import { flush, kernelTime } from '../kernel/system';
import { type ListedFile, type Walk, walkFolders } from '../kernel/walk';
import { readSizes } from '../kernel/webdav';
import { isScanned, linkPathAt, notebookAt, ROOTS, sourceTypeAt, type SourceType } from './layout';
import { type AssetFile, type Findings, recall, remember } from './findings';
import { type Problem, readSource, type Source } from './source';

export interface Unreadable {
  path: string;
  problem: Problem;
  notebook?: string;
  /** The notebook's name. */
  name?: string;
}

/** Every asset, and what every other file refers to. All paths are the workspace's, from `data/` on. */
export interface ReferenceIndex extends Findings {
  /** The kernel's second when the scan began. */
  scanned: number;
  notebooks: Notebook[];
  /** Folders that could not be listed. A file that could not be read is a source with a `problem`. */
  unlisted: Unreadable[];
}

type Listed = ListedFile & { type: SourceType };

interface Sorted<File, Entry> {
  known: Entry[];
  changed: File[];
}

/** Sizes and sources both come in large replies. Beyond this many assets they take turns, or their memory would add up. */
const MOST_SIZED_ALONGSIDE = 50_000;

/** Brings the index up to date with the workspace, reading only what changed since any window or process last did. */
export async function scanReferences(kernel: Kernel, job: Job = {}): Promise<ReferenceIndex> {
  const [now, notebooks] = await Promise.all([kernelTime(kernel), findNotebooks(kernel), flush(kernel)]);
  const scanned = Math.floor(now / 1000);
  const { sources, assets, refused } = await findChanges(kernel, notebooks, job.signal);
  const sizing = sizeAssets(kernel, assets.changed, job.signal);
  if (assets.changed.length > MOST_SIZED_ALONGSIDE) await sizing;
  const [sized, read] = await Promise.all([sizing, readSources(kernel, sources.changed, job)]);
  const found = { sources: sources.known.concat(read), assets: assets.known.concat(sized) };
  await remember(kernel, found, { sources: read, assets: sized }, scanned);

  const unlisted: Unreadable[] = [
    ...notebooks
      .filter(({ encrypted }) => encrypted)
      .map(({ id }) => ({ path: `data/${id}`, problem: 'encrypted' as const })),
    ...refused.map((path) => ({ path, problem: 'refused' as const })),
  ];
  return { ...found, scanned, notebooks, unlisted };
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

// Entries are written out field by field: V8 gives each `{ ...file, size }` a class of its own, five times its size.

async function findChanges(
  kernel: Kernel,
  notebooks: readonly Notebook[],
  signal?: AbortSignal,
): Promise<{ sources: Sorted<Listed, Source>; assets: Sorted<ListedFile, AssetFile>; refused: string[] }> {
  const { files, refused } = await walkWorkspace(kernel, notebooks, signal);
  const last = await recall(kernel);
  const listed: Listed[] = [];
  for (const { path, updated } of files) {
    const type = sourceTypeAt(path);
    if (type) listed.push({ path, updated, type });
  }
  const assets = files.filter(({ path }) => linkPathAt(path));
  return { sources: sortOut(listed, last.sources), assets: sortOut(assets, last.assets), refused };
}

function sizesOf(kernel: Kernel, files: readonly ListedFile[], signal?: AbortSignal): Promise<Map<string, number>> {
  const paths = files.map(({ path }) => path);
  return readSizes(kernel, paths, signal);
}

async function sizeAssets(kernel: Kernel, files: readonly ListedFile[], signal?: AbortSignal): Promise<AssetFile[]> {
  const sizes = await sizesOf(kernel, files, signal);
  return files.map(({ path, updated }) => ({ path, updated, size: sizes.get(path) ?? 0 }));
}

function sortOut<File extends ListedFile, Entry extends ListedFile>(
  files: readonly File[],
  entries: readonly Entry[],
): Sorted<File, Entry> {
  const byPath = new Map<string, Entry>();
  for (const entry of entries) byPath.set(entry.path, entry);
  const [known, changed]: [Entry[], File[]] = [[], []];
  for (const file of files) {
    const entry = byPath.get(file.path);
    if (entry?.updated === file.updated) known.push(entry);
    else changed.push(file);
  }
  return { known, changed };
}

function isSiyuans({ type }: Listed): boolean {
  return type === 'document' || type === 'database';
}

/** SiYuan's own files are many and small, and come in archives. Any other may be huge, so its size is asked first. */
async function readSources(kernel: Kernel, files: readonly Listed[], { signal, onProgress }: Job): Promise<Source[]> {
  const sources = new Map<string, Source>();
  const take = (file: Listed, content: Fetched | 'too_large'): void => {
    if (typeof content === 'string') sources.set(file.path, { ...file, links: [], problem: content });
    else if (content.length > DOCUMENT_LIMITS.bytes) take(file, 'too_large');
    else sources.set(file.path, readSource(file, file.type, content));
    onProgress?.(sources.size, files.length);
  };
  const own = new Map(files.filter(isSiyuans).map((file) => [file.path, file]));
  await fetchFiles(kernel, [...own.keys()], (path, content) => take(own.get(path) as Listed, content), signal);

  const others = files.filter((file) => !isSiyuans(file));
  const sizes = await sizesOf(kernel, others, signal);
  const damaged = [...sources.values()].filter(({ problem }) => problem === 'damaged');
  if (damaged.length > 0) await sleep(REREAD_DELAY);
  const singles = [...damaged.map(({ path }) => own.get(path) as Listed), ...others];
  const readOne = async (file: Listed): Promise<void> =>
    take(file, (sizes.get(file.path) ?? 0) > DOCUMENT_LIMITS.bytes ? 'too_large' : await fetchFile(kernel, file.path));
  await inParallel(singles, readOne, { signal });
  // A document that is gone may have moved to a folder that was already listed. Other files just come and go.
  return [...sources.values()].filter(({ problem, type }) => problem !== 'gone' || type === 'document');
}

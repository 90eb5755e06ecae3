import type { Context } from '../../actions/action';
import { invalidArguments } from '../../actions/schema';
import { ID_PATTERN } from '../../blocks/ids';
import { inParallel } from '../../common/async';
import { ArchivistError } from '../../common/errors';
import type { Kernel } from '../../kernel/client';
import { assertUsable, findNotebook } from '../../kernel/notebooks';
import { flush } from '../../kernel/system';
import type { ListedFile } from '../../kernel/walk';
import { LARGE_FILE, readInPieces } from '../../kernel/webdav';
import type { Chunks } from '../../local/folder';
import { assertFitsZip, zipChunks, type ZipEntry } from '../../local/zip';
import { assetPathsOf } from '../../references/spelling';
import { renameFiles } from './names';
import { Pace } from './pace';
import { FolderEntries, readInBatches, withSizes } from './sources';
import { assertMayPack, packable } from './visible';

/** SiYuan serves it under `/export/`, and empties it when it starts. */
export const EXPORT_FOLDER = 'temp/export';

export interface Package {
  files: number;
  content: Chunks;
}

/** A zip in which each file keeps its path below `data/`. SiYuan's own keeps only base names, and loses equal ones. */
export async function packResources(context: Context, paths: readonly string[], name: string): Promise<Package> {
  const { kernel } = context;
  const wanted = [...new Set(paths.map(dataPathOf))];
  assertMayPack(context, wanted);
  await flush(kernel);
  const entries = new FolderEntries(kernel);
  const listed = await inParallel(wanted, (path) => filesAt(kernel, entries, path), { signal: context.signal });
  const distinct = new Map((await packable(kernel, listed)).map((file) => [file.path, file]));
  const files = await withSizes(kernel, [...distinct.values()]);
  assertFitsZip(
    files.length,
    files.reduce((sum, { size }) => sum + size, 0),
  );

  const places = renameFiles(files.map(({ path }) => path));
  const pace = new Pace(context);
  pace.expect(files.length);
  const entryOf = async ({ path, updated }: ListedFile, content: Chunks): Promise<ZipEntry> => {
    await pace.step();
    return { path: name + (places.get(path) ?? path).slice('data'.length), content, modified: updated * 1000 };
  };
  async function* packed(): AsyncGenerator<ZipEntry> {
    for await (const batch of readInBatches(
      kernel,
      files.filter(({ size }) => size <= LARGE_FILE),
    ))
      for (const [file, bytes] of batch) yield entryOf(file, [bytes]);
    for (const file of files) if (file.size > LARGE_FILE) yield entryOf(file, readInPieces(kernel, file));
  }
  return { files: files.length, content: zipChunks(packed()) };
}

/** `assets/a.png`, `/assets/a.png` and `/data/assets/a.png` are one file. */
function dataPathOf(path: string): string {
  const segments = path
    .trim()
    .split(/[/\\]/)
    .filter((segment) => segment !== '' && segment !== '.');
  if (segments[0] === 'data') segments.shift();
  if (segments.length === 0 || segments.includes('..'))
    throw invalidArguments(`"${path}" is not a path under data/, such as assets/a.png.`);
  return ['data', ...segments].join('/');
}

async function filesAt(kernel: Kernel, entries: FolderEntries, path: string): Promise<ListedFile[]> {
  const [, top = ''] = path.split('/');
  const notebook = ID_PATTERN.test(top) ? await findNotebook(kernel, top) : undefined;
  if (notebook?.encrypted) assertUsable(notebook);
  // An address copied from a document or an export may be encoded, or name a page.
  const readings = assetPathsOf(path.slice('data/'.length)).map((asset) => `data/${asset}`);
  for (const candidate of new Set([path, ...readings])) {
    const files = await entries.filesAt(candidate);
    if (files.length > 0) return files;
  }
  const message = `The workspace has no file at ${path}. A path starts below data/, like assets/a.png, and letter case counts.`;
  throw new ArchivistError('asset_not_found', message, { path });
}

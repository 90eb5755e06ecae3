import type { Bytes } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import { type Fetched, fetchFiles } from '../../kernel/batch';
import type { Kernel } from '../../kernel/client';
import { type FolderEntry, listFolder } from '../../kernel/files';
import { folderOf } from '../../kernel/paths';
import { type ListedFile, walkFolders } from '../../kernel/walk';
import { LARGE_FILE, readSizes, unreadable } from '../../kernel/webdav';
import { inBackground } from './pace';

const FILES_IN_A_BATCH = 1000;
/** The kernel prepares these while one is being written. */
const BATCHES_AHEAD = 2;

export type Sized<File> = File & { size: number };

/** Every file under a folder. A partial list would not do: what is not on it is removed from a mirror. */
export async function listFiles(kernel: Kernel, folder: string): Promise<ListedFile[]> {
  const { files, refused } = await walkFolders(kernel, [folder], () => true);
  if (refused.length === 0) return files;
  const message = `SiYuan cannot list ${refused.join(', ')}. Check its permissions, and for links that lead nowhere.`;
  throw new ArchivistError('scan_incomplete', message);
}

/** Looks up many paths, listing each folder once. */
export class FolderEntries {
  private readonly folders = new Map<string, Promise<Map<string, FolderEntry>>>();

  constructor(private readonly kernel: Kernel) {}

  /** The file at a path below `data/`, or all those under it. */
  async filesAt(path: string): Promise<ListedFile[]> {
    const entry = await this.entryAt(path);
    if (!entry) return [];
    return entry.isDir ? listFiles(this.kernel, path) : [{ path, updated: entry.updated }];
  }

  private async entryAt(path: string): Promise<FolderEntry | undefined> {
    const folder = folderOf(path);
    if (!this.folders.has(folder)) this.folders.set(folder, this.list(folder));
    return (await this.folders.get(folder))?.get(path.slice(folder.length + 1));
  }

  private async list(folder: string): Promise<Map<string, FolderEntry>> {
    const exists = folder === 'data' || (await this.entryAt(folder))?.isDir;
    return new Map((exists ? await listFolder(this.kernel, folder) : []).map((entry) => [entry.name, entry]));
  }
}

export async function withSizes<File extends { path: string }>(
  kernel: Kernel,
  files: readonly File[],
): Promise<Sized<File>[]> {
  const sizes = await readSizes(
    kernel,
    files.map(({ path }) => path),
  );
  return files.map((file) => ({ ...file, size: sizes.get(file.path) ?? 0 }));
}

/** Files with their bytes, in order, and never more at a time than fits in memory. */
export async function* readInBatches<File extends Sized<{ path: string }>>(
  kernel: Kernel,
  files: readonly File[],
): AsyncGenerator<[File, Bytes][]> {
  const read = async (batch: File[]): Promise<[File, Bytes][]> => {
    const fetched = new Map<string, Fetched>();
    await fetchFiles(
      kernel,
      batch.map(({ path }) => path),
      (path, content) => fetched.set(path, content),
    );
    return batch.map((file) => {
      const content = fetched.get(file.path);
      if (typeof content === 'object') return [file, content];
      throw unreadable(file.path);
    });
  };
  const ahead: Promise<[File, Bytes][]>[] = [];
  for (const batch of batchesOf(files)) {
    if (ahead.push(inBackground(read(batch))) > BATCHES_AHEAD) yield (await ahead.shift()) ?? [];
  }
  yield* ahead;
}

function* batchesOf<File extends { size: number }>(files: readonly File[]): Generator<File[]> {
  let [batch, bytes]: [File[], number] = [[], 0];
  for (const file of files) {
    batch.push(file);
    bytes += file.size;
    if (batch.length < FILES_IN_A_BATCH && bytes < LARGE_FILE) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

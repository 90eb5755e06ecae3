import { inParallel } from '../common/async';
import { isError } from '../common/errors';
import { type Kernel, Refusal } from './client';
import { listFolder } from './files';

export interface ListedFile {
  path: string;
  /** In whole seconds. */
  updated: number;
}

export interface Walk {
  files: ListedFile[];
  /** The folders that could not be listed. */
  refused: string[];
}

/** Every file under the folders that `enters` allows. Not by WebDAV, which passes over what it cannot open in silence. */
export async function walkFolders(
  kernel: Kernel,
  roots: readonly string[],
  enters: (folder: string) => boolean,
  signal?: AbortSignal,
): Promise<Walk> {
  const walk: Walk = { files: [], refused: [] };
  for (let folders = roots; folders.length > 0;) {
    const listings = await inParallel(
      folders,
      (folder) =>
        listFolder(kernel, folder).catch((error: unknown) => {
          if (!isUnreadable(error)) throw error;
          walk.refused.push(folder);
          return [];
        }),
      { signal },
    );
    const deeper: string[] = [];
    for (const [index, folder] of folders.entries()) {
      for (const { name, isDir, updated } of listings[index] ?? []) {
        const path = `${folder}/${name}`;
        if (!isDir) walk.files.push({ path, updated });
        else if (enters(path)) deeper.push(path);
      }
    }
    folders = deeper;
  }
  return walk;
}

/** Whether a failure is about one file or folder, and not about the connection. */
export function isUnreadable(error: unknown): boolean {
  return error instanceof Refusal || isError(error, 'encrypted_notebook');
}

/** Every file under the folders, passing over those that cannot be listed, such as an encrypted notebook's. */
export async function listFilesUnder(kernel: Kernel, folders: readonly string[]): Promise<ListedFile[]> {
  return (await walkFolders(kernel, folders, () => true)).files;
}

import { decodeXML } from 'entities/decode';
import { inParallel } from '../common/async';
import { toText } from '../common/bytes';
import { append } from '../common/collections';
import { ArchivistError, isError } from '../common/errors';
import { type Kernel, Refusal } from './client';
import { listFolder } from './files';
import { folderOf } from './paths';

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

const SIZE_ONLY = '<propfind xmlns="DAV:"><prop><getcontentlength/></prop></propfind>';
const SIZED = /<D:href>\/webdav\/([^<]*[^/<])<\/D:href>.*?<D:getcontentlength>(\d*)</gs;
/** Up to here, asking for each file is quicker than listing a large folder. */
const FEW_FILES = 100;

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

/** Sizes in bytes, which only WebDAV gives in bulk. A file that is gone or cannot be opened has none. */
export async function readSizes(
  kernel: Kernel,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  const folders = new Map<string, string[]>();
  for (const path of paths) append(folders, folderOf(path), path);
  const targets = paths.length <= FEW_FILES ? paths : [...folders.keys()].map((folder) => `${folder}/`);
  const sizes = new Map<string, number>();
  const list = async (target: string): Promise<void> => {
    const depth = target.endsWith('/') ? '1' : '0';
    const { status, body } = await kernel.request('PROPFIND', webdavRoute(target), SIZE_ONLY, { Depth: depth });
    if (status !== 207 && status !== 404) {
      const message = `SiYuan's WebDAV listing of ${target} answered with HTTP ${status}. A proxy in between has to let PROPFIND through.`;
      throw new ArchivistError('kernel_error', message);
    }
    for (const [, href = '', size] of toText(body).matchAll(SIZED)) {
      if (size) sizes.set(/[%&]/.test(href) ? decodeURIComponent(decodeXML(href)) : href, Number(size));
    }
  };
  await inParallel(targets, list, { signal });
  return sizes;
}

export function webdavRoute(path: string): string {
  return `/webdav/${path.split('/').map(encodeURIComponent).join('/')}`;
}

/** Every file under the folders, passing over those that cannot be listed, such as an encrypted notebook's. */
export async function listFilesUnder(kernel: Kernel, folders: readonly string[]): Promise<ListedFile[]> {
  return (await walkFolders(kernel, folders, () => true)).files;
}

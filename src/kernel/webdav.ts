import { decodeXML } from 'entities/decode';
import { inParallel } from '../common/async';
import { type Bytes, toText } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import type { Kernel } from './client';
import { folderOf } from './paths';

// Only WebDAV gives sizes in bulk, a whole tree at once, or a part of a file. It passes over what it cannot open in silence.

const SIZE_ONLY = '<propfind xmlns="DAV:"><prop><getcontentlength/></prop></propfind>';
const SIZED = /<D:href>\/webdav\/([^<]*[^/<])<\/D:href>.*?<D:getcontentlength>(\d*)</gs;
const PARTIAL_CONTENT = 206;
const NOT_FOUND = 404;
/** Up to here, asking for each file is quicker than listing a large folder. */
const FEW_FILES = 100;

/** A larger file is read in pieces of this size. */
export const LARGE_FILE = 8 * 2 ** 20;

export function webdavRoute(path: string): string {
  return `/webdav/${path.split('/').map(encodeURIComponent).join('/')}`;
}

/** Sizes in bytes. A file that is gone or cannot be opened has none. */
export async function readSizes(
  kernel: Kernel,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  const few = paths.length <= FEW_FILES;
  const targets = few ? paths : [...new Set(paths.map((path) => `${folderOf(path)}/`))];
  await inParallel(targets, (target) => findSizes(kernel, target, few ? '0' : '1', sizes), { signal });
  return sizes;
}

/** The paths of the files under a folder, at any depth. */
export async function listAllFiles(kernel: Kernel, folder: string): Promise<string[]> {
  const sizes = new Map<string, number>();
  await findSizes(kernel, `${folder}/`, 'infinity', sizes);
  return [...sizes.keys()];
}

async function findSizes(kernel: Kernel, target: string, depth: string, sizes: Map<string, number>): Promise<void> {
  const { status, body } = await kernel.request('PROPFIND', webdavRoute(target), SIZE_ONLY, { Depth: depth });
  if (status === NOT_FOUND) return;
  const listing = toText(body);
  // A failure halfway leaves the status as it was, and adds its own words after the list.
  if (!listing.trimEnd().endsWith('</D:multistatus>')) {
    const message = `SiYuan's WebDAV listing of ${target} failed (HTTP ${status}). A proxy in between has to let PROPFIND through.`;
    throw new ArchivistError('kernel_error', message);
  }
  for (const [, href = '', size] of listing.matchAll(SIZED)) {
    if (size) sizes.set(/[%&]/.test(href) ? decodeURIComponent(decodeXML(href)) : href, Number(size));
  }
}

export async function* readInPieces(
  kernel: Kernel,
  { path, size }: { path: string; size: number },
): AsyncGenerator<Bytes> {
  for (let start = 0; start < size; start += LARGE_FILE) {
    const range = { Range: `bytes=${start}-${start + LARGE_FILE - 1}` };
    const { status, body } = await kernel.request('GET', webdavRoute(path), undefined, range);
    if (status !== PARTIAL_CONTENT) throw unreadable(path);
    yield body;
  }
}

export function unreadable(path: string): ArchivistError {
  return new ArchivistError('scan_incomplete', `SiYuan could not read ${path}, which may just have moved. Try again.`, {
    path,
  });
}

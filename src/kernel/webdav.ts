import { decodeXML } from 'entities/decode';
import { inParallel } from '../common/async';
import { toText } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import type { Kernel } from './client';
import { folderOf } from './paths';

// Only WebDAV gives sizes in bulk, or a whole tree in one request. It passes over what it cannot open in silence.

const SIZE_ONLY = '<propfind xmlns="DAV:"><prop><getcontentlength/></prop></propfind>';
const SIZED = /<D:href>\/webdav\/([^<]*[^/<])<\/D:href>.*?<D:getcontentlength>(\d*)</gs;
const NOT_FOUND = 404;
/** Up to here, asking for each file is quicker than listing a large folder. */
const FEW_FILES = 100;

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

import { filetypemime } from 'magic-bytes.js';
import { inParallel } from '../../common/async';
import type { Bytes } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import { statAsset } from '../../kernel/assets';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { assertUsable, listNotebooks } from '../../kernel/notebooks';
import { listChildren, type Parent, topOf } from '../../kernel/tree';
import { linkPathAt } from '../../references/layout';
import { findNotebooks, walkWorkspace } from '../../references/scan';
import { assetNotFound } from './names';

const IMAGE_LIMIT = 20 * 2 ** 20;
const READABLE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'];

export async function readImage(kernel: Kernel, path: string): Promise<{ mimeType: string; content: Bytes }> {
  const status = await statAsset(kernel, path);
  if (status && status.size > IMAGE_LIMIT) {
    throw new ArchivistError('limit_exceeded', `${path} is past the limit of 20 MiB for an image. Use extract_doc.`);
  }
  const content = status && ((await readFile(kernel, `data/${path}`)) ?? (await readFromNotebook(kernel, path)));
  if (!content) throw assetNotFound(path);
  const mimeType = filetypemime(content.subarray(0, 64)).find((type) => READABLE_TYPES.includes(type));
  if (mimeType) return { mimeType, content };
  const message = `The content of ${path} is not a PNG, JPEG, WebP or GIF image, whatever its name says.`;
  throw new ArchivistError('unsupported_image', message, { path });
}

async function readFromNotebook(kernel: Kernel, linkPath: string): Promise<Bytes | undefined> {
  const { files } = await walkWorkspace(kernel, await findNotebooks(kernel));
  const file = files.find(({ path }) => linkPathAt(path) === linkPath);
  return file && readFile(kernel, file.path);
}

export function toBase64(bytes: Bytes): string {
  const PIECE = 2 ** 15;
  let binary = '';
  for (let start = 0; start < bytes.length; start += PIECE)
    binary += String.fromCharCode(...bytes.subarray(start, start + PIECE));
  return btoa(binary);
}

/** The document at a path like `/Notebook/Folder/Title`. Matched title by title, since a title may hold a slash. */
export async function documentAtPath(kernel: Kernel, documentPath: string): Promise<string> {
  const wanted = `/${documentPath.trim().replace(/^\/|\/$/g, '')}`;
  const search = async (parent: Parent, hPath: string): Promise<string[]> => {
    const children = await listChildren(kernel, parent, true);
    const found = await inParallel(children, async (child) =>
      child.hPath === hPath ? [child.id] : hPath.startsWith(`${child.hPath}/`) ? search(child, hPath) : [],
    );
    return found.flat();
  };
  const ids: string[] = [];
  for (const notebook of await listNotebooks(kernel)) {
    if (!wanted.startsWith(`/${notebook.name}/`)) continue;
    assertUsable(notebook);
    ids.push(...(await search(topOf(notebook.id), wanted.slice(notebook.name.length + 1))));
  }
  if (ids.length > 1) {
    throw new ArchivistError('ambiguous_target', `${ids.length} documents are at ${wanted}. Give the id of one.`, {
      ids,
    });
  }
  if (ids[0]) return ids[0];
  throw new ArchivistError(
    'document_not_found',
    `There is no document at ${wanted}. The path starts with its notebook's name.`,
  );
}

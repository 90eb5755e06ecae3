import { escapeUTF8 } from 'entities/escape';
import { Refused } from './disk';
import { Raw, type Routes, type Workspace } from './workspace';

/** `putFile` refuses a new name that the kernel's upload filter would change. */
const FILTERED_NAME = /^ |[\\:*?"'<>|~[\]()!`&{}=#%$;]/;

export const fileRoutes: Routes = {
  'file/getFile': ({ disk }, { path }) => {
    const file = disk.get(path);
    return file
      ? new Raw(file.bytes)
      : new Raw(JSON.stringify({ code: disk.under(path).length > 0 ? 409 : 404, msg: '', data: null }), 202);
  },
  'file/putFile': async ({ disk }, { path, file, modTime }) => {
    if (!disk.get(path) && FILTERED_NAME.test(path.split('/').at(-1))) throw new Refused(400, 'invalid file path');
    disk.put(path, new Uint8Array(await file.arrayBuffer()), modTime ? Number(modTime) : undefined);
  },
  'file/renameFile': ({ disk }, { path, newPath }) => disk.move(path, newPath),
  'file/removeFile': ({ disk }, { path }) => disk.remove(path),
  'file/readDir': ({ disk }, { path }) => {
    disk.existing(path);
    if (disk.get(path)) throw new Refused(409, 'path is not a directory');
    return disk
      .list(path)
      .map(({ name, isDir, modified }) => ({ name, isDir, isSymlink: false, updated: Math.floor(modified / 1000) }));
  },
};

/** WebDAV's listing of a file or folder, at depth 0 or in full. */
export function propfind({ disk }: Workspace, path: string, depth: string | undefined): Raw {
  const files = disk.under(path);
  if (files.length === 0) return new Raw('Not Found', 404);
  const response = (href: string, modified: number, size?: number) =>
    `<D:response><D:href>/webdav/${escapeUTF8(href.split('/').map(encodeURIComponent).join('/'))}</D:href><D:propstat><D:prop>` +
    (size === undefined
      ? '<D:resourcetype><D:collection/></D:resourcetype>'
      : `<D:resourcetype></D:resourcetype><D:getcontentlength>${size}</D:getcontentlength>`) +
    `<D:getlastmodified>${new Date(modified).toUTCString()}</D:getlastmodified></D:prop></D:propstat></D:response>`;
  const folder = disk.get(path) ? [] : [response(path.replace(/\/?$/, '/'), files[0]?.[1].modified ?? 0)];
  const listed =
    depth === '0' && folder.length > 0
      ? []
      : files.map(([href, file]) => response(href, file.modified, file.bytes.length));
  return new Raw(
    `<?xml version="1.0" encoding="UTF-8"?><D:multistatus xmlns:D="DAV:">${[...folder, ...listed].join('')}</D:multistatus>`,
    207,
  );
}

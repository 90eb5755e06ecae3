import * as z from 'zod/mini';
import { type Bytes, randomHex, toText } from '../common/bytes';
import { type Kernel, openEnvelope, Refusal, tolerateRefusal } from './client';

// Every path here is relative to the workspace, with no leading slash.

/** For what can be rebuilt. Not synced, and shared by the plugin and the CLI. */
export const TEMP_FOLDER = 'temp/archivist';

const NAME_REFUSED = 400;
const NOT_FOUND = 404;
export const ALREADY_EXISTS = 409;

const folderEntry = z.object({ name: z.string(), isDir: z.boolean(), updated: z.number() });

/** `updated` is in whole seconds. */
export type FolderEntry = z.infer<typeof folderEntry>;

/** `undefined` when there is no such file. */
export async function readFile(kernel: Kernel, path: string): Promise<Bytes | undefined> {
  const route = '/api/file/getFile';
  const reply = await kernel.post(route, { path });
  if (reply.status === 200) return reply.body;
  try {
    openEnvelope(route, reply);
  } catch (error) {
    tolerateRefusal(NOT_FOUND)(error);
  }
  return undefined;
}

/** Creates parent folders, and replaces a file that is there. */
export async function writeFile(kernel: Kernel, path: string, content: Bytes): Promise<void> {
  try {
    await put(kernel, path, content);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== NAME_REFUSED) throw error;
    await createFile(kernel, path, content);
  }
}

/** Fails with `ALREADY_EXISTS` rather than replace a file. Takes any name, unlike `putFile` for a new file. */
export async function createFile(kernel: Kernel, path: string, content: Bytes): Promise<void> {
  const staged = `${TEMP_FOLDER}/staged/${randomHex(16)}`;
  await put(kernel, staged, content);
  try {
    await moveFile(kernel, staged, path);
  } catch (error) {
    if (error instanceof Refusal) await removeFile(kernel, staged);
    throw error;
  }
}

function put(kernel: Kernel, path: string, content: Bytes): Promise<void> {
  const form = new FormData();
  form.set('path', path);
  form.set('file', new Blob([content]), 'file');
  return kernel.send('/api/file/putFile', form);
}

/** Moves a file or folder with its dates. Fails with `ALREADY_EXISTS` rather than replace one. */
export function moveFile(kernel: Kernel, path: string, newPath: string): Promise<void> {
  return kernel.send('/api/file/renameFile', { path, newPath });
}

/** Permanent, and recursive for a folder. */
export async function removeFile(kernel: Kernel, path: string): Promise<void> {
  await kernel.send('/api/file/removeFile', { path }).catch(tolerateRefusal(NOT_FOUND));
}

/** Empty for a folder that does not exist. */
export async function listFolder(kernel: Kernel, path: string): Promise<FolderEntry[]> {
  const entries = kernel.call('/api/file/readDir', { path }, z.nullable(z.array(folderEntry)));
  return (await entries.catch(tolerateRefusal(NOT_FOUND))) ?? [];
}

function webdavRoute(path: string): string {
  return `/webdav/${path.split('/').map(encodeURIComponent).join('/')}`;
}

/** Whole seconds since a file or folder changed, by the kernel's own clock. `undefined` when there is none. */
export async function ageOf(kernel: Kernel, path: string): Promise<number | undefined> {
  const { status, headers, body } = await kernel.request('PROPFIND', webdavRoute(path), undefined, { Depth: '0' });
  if (status === NOT_FOUND) return undefined;
  const modified = /getlastmodified>([^<]+)/.exec(toText(body))?.[1];
  if (!modified) throw new Refusal('PROPFIND', status, `HTTP ${status}`);
  return (Date.parse(headers.get('Date') ?? '') - Date.parse(modified)) / 1000;
}

export async function exists(kernel: Kernel, path: string): Promise<boolean> {
  return (await ageOf(kernel, path)) !== undefined;
}

/** Whether a file with this plain name lies anywhere under a folder. */
export async function holdsFile(kernel: Kernel, folder: string, name: string): Promise<boolean> {
  const { body } = await kernel.request('PROPFIND', webdavRoute(`${folder}/`), undefined, { Depth: 'infinity' });
  return toText(body).includes(`/${name}<`);
}

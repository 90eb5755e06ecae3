import * as z from 'zod/mini';
import { inParallel } from '../common/async';
import { type Bytes, randomHex } from '../common/bytes';
import { type Kernel, openEnvelope, Refusal, tolerateRefusal } from './client';
import { isPass, oncePerPass } from './pass';
import { folderOf } from './paths';
import { kernelTime } from './system';

// Every path here is relative to the workspace, with no leading slash.

/** For what can be rebuilt. Not synced, and shared by the plugin and the CLI. */
export const TEMP_FOLDER = 'temp/archivist';

const NAME_REFUSED = 400;
const NOT_FOUND = 404;
const NOT_A_FOLDER = 409;
const LISTING_FAILED = 500;
export const ALREADY_EXISTS = 409;

export interface FolderEntry {
  name: string;
  isDir: boolean;
  /** In whole seconds. */
  updated: number;
}

const firstEntry = z.optional(z.object({ name: z.string(), isDir: z.boolean(), updated: z.number() }));
// One struct makes every entry, and checking all 20,000 of an assets folder would take longer than listing them.
const listing = z.custom<FolderEntry[]>(
  (entries) => Array.isArray(entries) && firstEntry.safeParse(entries[0]).success,
);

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

async function put(kernel: Kernel, path: string, content: Bytes): Promise<void> {
  const form = new FormData();
  form.set('path', path);
  form.set('file', new Blob([content]), 'file');
  const route = '/api/file/putFile';
  openEnvelope(route, await kernel.request('POST', route, form));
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
  return (await readFolder(kernel, path).catch(tolerateRefusal(NOT_FOUND))) ?? [];
}

/** One of the folders that are kept by document, and that most documents lack. A pass asks only for those that exist. */
export async function listSubfolder(kernel: Kernel, parent: string, name: string): Promise<FolderEntry[]> {
  const names = async (): Promise<Set<string>> =>
    new Set((await listFolder(kernel, parent)).map((entry) => entry.name));
  if (isPass(kernel) && !(await oncePerPass(kernel, parent, names)).has(name)) return [];
  return listFolder(kernel, `${parent}/${name}`);
}

/** The kernel fails a listing when an entry goes while it looks, as the temporary file of every write does. */
async function readFolder(kernel: Kernel, path: string, retries = 3): Promise<FolderEntry[] | null> {
  try {
    return await kernel.call('/api/file/readDir', { path }, z.nullable(listing));
  } catch (error) {
    if (retries === 0) throw error;
    tolerateRefusal(LISTING_FAILED)(error);
    return readFolder(kernel, path, retries - 1);
  }
}

/** A file or a folder, asked for without fetching it. */
export async function exists(kernel: Kernel, path: string): Promise<boolean> {
  try {
    await readFolder(kernel, path);
    return true;
  } catch (error) {
    tolerateRefusal(NOT_FOUND, NOT_A_FOLDER)(error);
    return (error as Refusal).code === NOT_A_FOLDER;
  }
}

/** The least time in milliseconds that all these files can have been left alone, by the kernel's own clock. */
export async function leastAge(kernel: Kernel, paths: readonly string[]): Promise<number | undefined> {
  const wanted = new Set(paths);
  const [now, seconds] = await Promise.all([
    kernelTime(kernel),
    inParallel([...new Set(paths.map(folderOf))], async (folder) =>
      (await listFolder(kernel, folder))
        .filter(({ name }) => wanted.has(`${folder}/${name}`))
        .map(({ updated }) => updated),
    ),
  ]);
  const last = seconds.flat().reduce((latest, second) => Math.max(latest, second), 0);
  return last === 0 ? undefined : now - (last + 1) * 1000;
}

import * as z from 'zod/mini';
import { inParallel, type Job } from '../common/async';
import { ArchivistError } from '../common/errors';
import type { Kernel } from './client';
import { readDocument } from './documents';
import { listFolder } from './files';
import { assertUsable, findNotebook, type Notebook } from './notebooks';
import { childFolderOf } from './paths';
import { type Listed, surveyTree } from './survey';

/** From this many folders on one level, reading the tree in bulk is quicker than listing each. */
const MANY_FOLDERS = 8;

/** A place in a notebook that can hold documents: a document, or the notebook's top, whose paths are both `/`. */
export interface Parent {
  notebook: string;
  /** The storage path, from the notebook on: `/<parent ID>/<ID>.sy`. */
  path: string;
  /** The titles down to here: `/Parent/Title`. It is not unique, and from SiYuan 3.8.9 a title may hold a slash. */
  hPath: string;
}

export interface TreeDocument extends Parent {
  id: string;
  title: string;
  icon: string;
  /** Its name and aliases, as SiYuan calls those attributes. */
  aliases: string[];
  /** How many children the file tree shows, whether or not they were listed. */
  childCount: number;
  /** In the user's order. Empty below the depth that was asked for. */
  children: TreeDocument[];
}

export interface TreeOptions extends Job {
  /** How many levels to list. All by default. */
  depth?: number;
  /** Whether to include the documents that the file tree hides. */
  hidden?: boolean;
}

const listing = z.object({
  files: z.nullable(
    z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        icon: z.string(),
        name1: z.string(),
        alias: z.string(),
        subFileCount: z.number(),
      }),
    ),
  ),
});

export function topOf(notebook: string): Parent {
  return { notebook, path: '/', hPath: '/' };
}

/** Where a document's file is in the workspace. */
export function fileOf({ notebook, path }: Omit<Parent, 'hPath'>): string {
  return `data/${notebook}${path}`;
}

/** Where the files of a parent's children are in the workspace. */
export function folderUnder(parent: Omit<Parent, 'hPath'>): string {
  return parent.path === '/' ? `data/${parent.notebook}` : childFolderOf(fileOf(parent));
}

export function childOf({ notebook, path, hPath }: Parent, id: string, title: string): Parent & { id: string } {
  return path === '/'
    ? { id, notebook, path: `/${id}.sy`, hPath: `/${title}` }
    : { id, notebook, path: `${childFolderOf(path)}/${id}.sy`, hPath: `${hPath}/${title}` };
}

/** Fails unless the notebook exists, is open and is not encrypted. */
export async function requireNotebook(kernel: Kernel, id: string): Promise<Notebook> {
  const notebook = await findNotebook(kernel, id);
  if (!notebook)
    throw new ArchivistError('notebook_not_found', `There is no notebook ${id}. Check the ID.`, { notebook: id });
  assertUsable(notebook);
  return notebook;
}

/** The ID of a document or a notebook. */
export async function parentById(kernel: Kernel, id: string): Promise<Parent> {
  const found = await findNotebook(kernel, id);
  if (found) {
    assertUsable(found);
    return topOf(id);
  }
  const { notebook, path } = await readDocument(kernel, id);
  return { notebook, path: path.slice(`data/${notebook}`.length), hPath: await readHPath(kernel, id) };
}

/** One level, in the user's order. The kernel reads it from the disk, so unlike SQL it never lags. */
export async function listChildren(kernel: Kernel, parent: Parent, hidden = false): Promise<TreeDocument[]> {
  const request = { notebook: parent.notebook, path: parent.path, maxListCount: 0, showHidden: hidden };
  const { files } = await kernel.call('/api/filetree/listDocsByPath', request, listing);
  return toChildren(parent, files ?? []);
}

function toChildren(parent: Parent, files: readonly Listed[]): TreeDocument[] {
  return files.map(({ id, name, icon, name1, alias, subFileCount }) => ({
    ...childOf(parent, id, name),
    title: name,
    icon,
    aliases: [name1, ...alias.split(',')].filter(Boolean),
    childCount: subFileCount,
    children: [],
  }));
}

/** The documents under a parent, such as `topOf(notebook)`. Check the notebook with `requireNotebook` first. */
export async function listTree(kernel: Kernel, parent: Parent, options: TreeOptions = {}): Promise<TreeDocument[]> {
  const { depth = Infinity, hidden = false, signal } = options;
  const top = { ...parent, children: [] as TreeDocument[] };
  let parents = [top];
  let surveyed: Map<string, Listed[]> | undefined;
  for (let level = 1; level <= depth && parents.length > 0; level++) {
    if (parents.length >= MANY_FOLDERS) {
      const paths = parents.map(({ path }) => path);
      surveyed ??= await surveyTree(kernel, parent.notebook, paths, { depth: depth - level + 1, hidden });
    }
    const next = await inParallel(
      parents,
      async (holder) => {
        const files = surveyed?.get(holder.path);
        holder.children = files ? toChildren(holder, files) : await listChildren(kernel, holder, hidden);
        if (!hidden) return holder.children.filter((child) => child.childCount > 0);
        // The count leaves hidden children out, so only a folder shows that there may be some.
        const names = new Set((await listFolder(kernel, folderUnder(holder))).map((entry) => entry.name));
        return holder.children.filter((child) => names.has(child.id));
      },
      { signal },
    );
    parents = next.flat();
  }
  return top.children;
}

/** Each document before its children, in the user's order. */
export function flattenTree(tree: readonly TreeDocument[]): TreeDocument[] {
  return tree.flatMap((document) => [document, ...flattenTree(document.children)]);
}

export function readHPath(kernel: Kernel, id: string): Promise<string> {
  return kernel.call('/api/filetree/getHPathByID', { id }, z.string());
}

/** A document's file and every file in the folder of its children, hidden documents and assets included. */
export async function listSubtreeFiles(kernel: Kernel, documentPath: string): Promise<string[]> {
  const files = [documentPath];
  for (let folders = [childFolderOf(documentPath)]; folders.length > 0;) {
    const entries = await inParallel(folders, async (folder) =>
      (await listFolder(kernel, folder)).map(({ name, isDir }) => ({ path: `${folder}/${name}`, isDir })),
    );
    folders = [];
    for (const { path, isDir } of entries.flat()) (isDir ? folders : files).push(path);
  }
  return files;
}

import { ID } from '../blocks/ids';

const DOCUMENT = new RegExp(`^data/(?:${ID}/)+(${ID})\\.sy$`);
const DATABASE = new RegExp(`^data/storage/av/(${ID})\\.json$`);

/** The ID of the live document that a workspace path holds, if it holds one. */
export function documentIdAt(path: string): string | undefined {
  return DOCUMENT.exec(path)?.[1];
}

/** For a path that is known to be in a notebook. */
export function notebookOfDocument(path: string): string {
  return path.split('/')[1] ?? '';
}

export function databaseIdAt(path: string): string | undefined {
  return DATABASE.exec(path)?.[1];
}

export function databasePath(id: string): string {
  return `data/storage/av/${id}.json`;
}

/** The folder that holds a document's child documents. */
export function childFolderOf(documentPath: string): string {
  return documentPath.replace(/\.sy$/, '');
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/'));
}

import { inParallel } from '../common/async';
import { type Bytes, randomHex } from '../common/bytes';
import type { Kernel } from './client';
import { removeFile, writeFile } from './files';

// The kernel caches documents and databases, and saves its copy over a file that changed behind its back.

/** The index routes want paths from the notebook on. With `data/` they answer 0 and do nothing. */
function indexPaths(paths: readonly string[]): { paths: string[] } {
  return { paths: paths.map((path) => path.slice('data'.length)) };
}

/** Without this, blocks that are no longer in the files still count as existing. */
export async function unindexDocuments(kernel: Kernel, paths: readonly string[]): Promise<void> {
  if (paths.length > 0) await kernel.send('/api/filetree/removeIndexes', indexPaths(paths));
}

/** A path that ends in a slash stands for every document under that folder. */
export async function indexDocuments(kernel: Kernel, paths: readonly string[]): Promise<void> {
  if (paths.length > 0) await kernel.send('/api/filetree/upsertIndexes', indexPaths(paths));
}

/** Or Ctrl+Z would replay steps that were made on other content. */
export async function clearEditorHistory(kernel: Kernel, documentIds: readonly string[]): Promise<void> {
  await inParallel(documentIds, (rootID) => kernel.send('/api/transactions/clearHistory', { rootID }));
}

/** Also refreshes the text of references to these documents. Editors reload about 200 ms later. */
export async function reloadEditors(kernel: Kernel, documentIds: readonly string[]): Promise<void> {
  await inParallel(documentIds, (id) => kernel.send('/api/ui/reloadProtyle', { id }));
}

export function reloadFileTree(kernel: Kernel): Promise<void> {
  return kernel.send('/api/ui/reloadFiletree');
}

/** Only a rollback from the history folder makes the kernel drop its cached copy of a database. */
export async function writeDatabase(kernel: Kernel, id: string, content: Bytes): Promise<void> {
  const folder = `history/archivist-${randomHex(8)}`;
  const historyPath = `/${folder}/storage/av/${id}.json`;
  await writeFile(kernel, historyPath, content);
  try {
    await kernel.send('/api/history/rollbackAttributeViewHistory', { historyPath });
  } finally {
    await removeFile(kernel, folder);
  }
  // The cache fills late. If the next edit were the first to load the file, the state before that edit could stay cached.
  await kernel.send('/api/av/getAttributeView', { id });
  await kernel.send('/api/ui/reloadAttributeView', { id });
}

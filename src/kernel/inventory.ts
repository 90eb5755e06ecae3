import type { Kernel } from './client';
import { type ListedFile, walkFolders } from './walk';

/** Every file under the folders, passing over those that cannot be listed, such as an encrypted notebook's. */
export async function listFilesUnder(kernel: Kernel, folders: readonly string[]): Promise<ListedFile[]> {
  return (await walkFolders(kernel, folders, () => true)).files;
}

import type { Bytes } from '../common/bytes';
import type { Chunks, Folder } from './folder';

/** Files outside the workspace. There are none to be had in a browser or on mobile. */
export interface LocalFiles {
  /** Reads a whole file, or fails with `limit_exceeded` before reading one of more bytes than the limit. */
  read: (path: string, limit: number) => Promise<Bytes>;
  /** Writes a new file, whole or not at all, and gives its full path and size. It never replaces one. */
  create: (path: string, content: Chunks) => Promise<{ path: string; size: number }>;
  /** The folder is made with its first file. One inside the data of a SiYuan workspace is refused. */
  folder: (path: string) => Folder;
  /** The full path, with `~` as the home folder. */
  resolve: (path: string) => string;
  /** The full path with its links followed, as far as it exists. */
  realPath: (path: string) => string;
}

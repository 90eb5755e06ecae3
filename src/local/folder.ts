import type { Bytes } from '../common/bytes';

/** A file's content in pieces, so that a large one need not fit in memory. */
export type Chunks = Iterable<Bytes> | AsyncIterable<Bytes>;

export interface FileState {
  size: number;
  /** Milliseconds since 1970. */
  modified: number;
}

/** Archivist's own corner of a folder that it writes to. */
export const OWN_FOLDER = '.archivist';

/**
 * Where an export goes: a folder on disk, or a zip. Paths are relative and use `/`. One that would lead outside is
 * refused. The calls are synchronous where they can be, which is several times as fast for many small files.
 */
export interface Folder {
  /** The full path. A zip has none. */
  readonly path: string | undefined;
  /** `other` is whatever is in the way and is no plain file: a folder, a link, or a file where a folder should be. */
  stat: (path: string) => FileState | 'other' | undefined;
  read: (path: string) => Iterable<Bytes>;
  /** Writes a file whole or not at all, over any that is there. */
  write: (path: string, content: Chunks, modified?: number) => Promise<void>;
  /** Also removes the folders that this empties. */
  remove: (path: string) => void;
  /** Keeps other exports out until the returned function is called. */
  lock: () => () => void;
}

export async function collect(content: Chunks): Promise<Bytes[]> {
  const chunks: Bytes[] = [];
  for await (const chunk of content) chunks.push(chunk);
  return chunks;
}

export async function joined(content: Chunks): Promise<Bytes> {
  const chunks = await collect(content);
  const whole = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  let end = 0;
  for (const chunk of chunks) {
    whole.set(chunk, end);
    end += chunk.length;
  }
  return whole;
}

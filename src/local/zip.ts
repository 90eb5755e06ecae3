import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import type { Bytes } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import type { Chunks, FileState, Folder } from './folder';

export interface ZipEntry {
  path: string;
  content: Chunks;
  modified: number;
}

/** What the zip format holds without its 64-bit extension, with room for the headers, and what a page can hold. */
const LIMITS = { files: 65_535, bytes: 2 * 2 ** 30 };
/** Pictures, sound and PDFs are compressed already. */
const COMPRESSIBLE = /\.(md|sy|json|txt|csv|html?|css|js|svg|xml)$/i;
/** The format has no dates outside these years. */
const DATES = { first: Date.UTC(1980, 0, 2), last: Date.UTC(2099, 0, 1) };

export function assertFitsZip(files: number, bytes: number): void {
  if (files <= LIMITS.files && bytes <= LIMITS.bytes) return;
  throw new ArchivistError(
    'limit_exceeded',
    'That is past the limit of 65,535 files and 2 GiB for a zip. Export less, or mirror to a folder with the desktop app or the CLI.',
  );
}

/** A zip file, piece by piece as its entries arrive. */
export async function* zipChunks(entries: Iterable<ZipEntry> | AsyncIterable<ZipEntry>): AsyncGenerator<Bytes> {
  const ready: Bytes[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for await (const { path, content, modified } of entries) {
    const file = COMPRESSIBLE.test(path) ? new ZipDeflate(path) : new ZipPassThrough(path);
    file.mtime = Math.min(Math.max(modified, DATES.first), DATES.last);
    zip.add(file);
    for await (const chunk of content) {
      file.push(chunk);
      yield* ready.splice(0);
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

/** A folder in memory, for the front ends that have no files. */
export class ZipFolder implements Folder {
  readonly path = undefined;
  private readonly files = new Map<string, FileState & { content: Bytes[] }>();
  private size = 0;

  stat(path: string): FileState | undefined {
    return this.files.get(path);
  }

  read(path: string): Iterable<Bytes> {
    return this.files.get(path)?.content ?? [];
  }

  async write(path: string, chunks: Chunks, modified = Date.now()): Promise<void> {
    const content: Bytes[] = [];
    let size = 0;
    for await (const chunk of chunks) {
      assertFitsZip(this.files.size + 1, this.size + (size += chunk.length));
      content.push(chunk);
    }
    this.remove(path);
    this.files.set(path, { content, size, modified });
    this.size += size;
  }

  remove(path: string): void {
    this.size -= this.files.get(path)?.size ?? 0;
    this.files.delete(path);
  }

  /** Nobody else can reach it. */
  lock(): () => void {
    return () => undefined;
  }

  /** The zip, with everything in one folder of this name. */
  zip(name: string): Chunks {
    return zipChunks([...this.files].map(([path, file]) => ({ ...file, path: `${name}/${path}` })));
  }
}

import { type Bytes, hashing } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import type { Kernel } from '../../kernel/client';
import type { ListedFile } from '../../kernel/walk';
import { LARGE_FILE, readInPieces, readSizes } from '../../kernel/webdav';
import type { Chunks } from '../../local/folder';
import type { AssetFile } from './assets';
import type { ManagedFolder, Output } from './managed-folder';
import { hashChunks, hashOf, prefixed } from './manifest';
import { readInBatches, type Sized } from './sources';

type AssetCopy = Sized<ListedFile> & { place: string };

export async function planCopies(kernel: Kernel, assets: readonly AssetFile[]): Promise<AssetCopy[]> {
  const sizes = await readSizes(
    kernel,
    assets.map(({ source }) => source.path),
  );
  return assets.map(({ place, source: { path, updated } }) => ({ path, updated, place, size: sizes.get(path) ?? 0 }));
}

/** `keyOf` gives what a file's content is known by. */
export async function copyAssets(
  kernel: Kernel,
  folder: ManagedFolder,
  files: readonly AssetCopy[],
  keyOf: (file: ListedFile) => string = () => '',
): Promise<void> {
  const outputOf = (file: AssetCopy, hash: string, content: () => Chunks): Output => ({
    path: file.place,
    key: keyOf(file),
    hash,
    content,
    modified: file.updated * 1000,
  });
  for await (const batch of readInBatches(
    kernel,
    files.filter(({ size }) => size <= LARGE_FILE),
  ))
    await folder.put(batch.map(([file, bytes]) => outputOf(file, hashOf(bytes), () => [bytes])));
  // A file's hash is needed before it is written, so one that is too large to hold is read twice.
  for (const file of files.filter(({ size }) => size > LARGE_FILE)) {
    const hash = await hashChunks(readInPieces(kernel, file));
    await folder.put([outputOf(file, hash, () => unchanged(readInPieces(kernel, file), hash, file.path))]);
  }
}

async function* unchanged(content: Chunks, expected: string, path: string): AsyncGenerator<Bytes> {
  const hash = hashing();
  for await (const chunk of content) {
    hash.add(chunk);
    yield chunk;
  }
  if (prefixed(hash.end()) !== expected)
    throw new ArchivistError('state_changed', `${path} changed as it was copied. Export again.`);
}

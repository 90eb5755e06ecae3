import * as z from 'zod/mini';
import { sha256 as digest } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, sha256 } from '../../common/bytes';
import { decodeRecord, encodeRecord } from '../../common/json';
import { type Chunks, type Folder, joined, OWN_FOLDER } from '../../local/folder';
import { compareText } from './names';

export const MANIFEST = `${OWN_FOLDER}/manifest.json`;

const HASH_PREFIX = 'sha256:v1:';

const manifest = z.object({
  /** The ID of the notebook or document that the folder holds. */
  source: z.string(),
  /** The path of each document, by its ID. */
  documents: z.record(z.string(), z.string()),
  /** The hash of each file that was written, by its path. */
  files: z.record(z.string(), z.string()),
});

export type Manifest = z.infer<typeof manifest>;

export function hashOf(content: string | Bytes): string {
  return HASH_PREFIX + sha256(content);
}

export function hashing(): { add: (chunk: Bytes) => void; end: () => string } {
  const hash = digest.create();
  return { add: (chunk) => void hash.update(chunk), end: () => HASH_PREFIX + bytesToHex(hash.digest()) };
}

export async function hashChunks(content: Chunks): Promise<string> {
  const hash = hashing();
  for await (const chunk of content) hash.add(chunk);
  return hash.end();
}

export async function readManifest(folder: Folder, path: string): Promise<Manifest | undefined> {
  if (typeof folder.stat(path) !== 'object') return undefined;
  const bytes = await joined(folder.read(path));
  return decodeRecord(`${folder.path ?? ''}/${path}`, bytes, manifest);
}

export function writeManifest(folder: Folder, path: string, { source, documents, files }: Manifest): Promise<void> {
  const sorted = (record: object): object =>
    Object.fromEntries(Object.entries(record).sort(([a], [b]) => compareText(a, b)));
  return folder.write(path, [encodeRecord({ source, documents: sorted(documents), files: sorted(files) })]);
}

import * as z from 'zod/mini';
import { inBatches } from '../../common/batches';
import { type Bytes, hashing, sha256, toBytes, toText } from '../../common/bytes';
import { decodeRecord, encodeRecord } from '../../common/json';
import { type Chunks, type Folder, joined, OWN_FOLDER } from '../../local/folder';

export const MANIFEST = `${OWN_FOLDER}/manifest.json`;

const LINES_AT_ONCE = 5000;

export interface Manifest {
  /** The ID of the notebook or document that the folder holds. */
  source: string;
  /** The path of each document, by its ID. */
  documents: Map<string, string>;
  /** The hash of each file that was written, by its path. */
  files: Map<string, string>;
}

/** Checked in place, since `z.record` would copy it. */
const table = z.custom<Record<string, string>>(
  (value) => z.core.util.isPlainObject(value) && Object.values(value).every((text) => typeof text === 'string'),
);

const stored = z.object({ source: z.string(), documents: table, files: table });

/** Joined, since a string that was added up from its digits keeps them all apart, in ten times the memory. */
export const prefixed = (hex: string): string => ['sha256', 'v1', hex].join(':');

export function hashOf(content: string | Bytes): string {
  return prefixed(sha256(content));
}

export async function hashChunks(content: Chunks): Promise<string> {
  const hash = hashing();
  for await (const chunk of content) hash.add(chunk);
  return prefixed(hash.end());
}

export async function readManifest(folder: Folder, path: string): Promise<Manifest | undefined> {
  if (typeof folder.stat(path) !== 'object') return undefined;
  const name = `${folder.path ?? ''}/${path}`;
  const { source, documents, files } = decodeRecord(name, await joined(folder.read(path)), stored);
  return { source, documents: toMap(documents), files: toMap(files) };
}

export function writeManifest(folder: Folder, path: string, manifest: Manifest): Promise<void> {
  return folder.write(path, encodeManifest(manifest));
}

/** The bytes that `encodeRecord` would give, with sorted keys, but a piece at a time. */
function* encodeManifest({ source, documents, files }: Manifest): Generator<Bytes> {
  const frame = toText(encodeRecord({ source, documents: {}, files: {} })).split(/(?<=\{)(?=\})/);
  for (const table of [documents, files]) {
    yield toBytes(frame.shift() ?? '');
    let comma = '';
    for (const keys of inBatches([...table.keys()].sort(), LINES_AT_ONCE)) {
      yield toBytes(
        comma + keys.map((key) => `\n    ${JSON.stringify(key)}: ${JSON.stringify(table.get(key))}`).join(),
      );
      comma = ',';
    }
    if (table.size > 0) yield toBytes('\n  ');
  }
  yield toBytes(frame.join(''));
}

function toMap(record: Record<string, string>): Map<string, string> {
  const map = new Map<string, string>();
  for (const key in record) map.set(key, record[key] ?? '');
  return map;
}

import * as z from 'zod/mini';
import { inParallel } from '../common/async';
import { type Bytes, sha256 } from '../common/bytes';
import { isError } from '../common/errors';
import { decodeRecord } from '../common/json';
import { JOURNAL } from '../journal/layout';
import type { Warning } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { listSubfolder, readFile } from '../kernel/files';
import { databaseIdAt } from '../kernel/paths';
import type { Origin } from './origin';

// A named version is a folder in the journal: its record and, for a document, its own copies.
// A record with no copies gives a name, or an owner, to a snapshot's tag.

const versionRecord = z.object({
  tag: z.string(),
  name: z.string(),
  created: z.number(),
  snapshotId: z.optional(z.string()),
  /** Where the document was, and the databases copied with it. */
  copy: z.optional(z.object({ path: z.string(), databases: z.array(z.string()) })),
});

export type VersionRecord = z.infer<typeof versionRecord>;

export interface StoredRecord {
  record: VersionRecord;
  /** A document's ID, or `global`. */
  owner: string;
  folder: string;
  bytes: Bytes;
}

export const VERSIONS = `${JOURNAL}/versions`;
export const RECORD_FILE = 'version.json';
export const DOCUMENT_COPY = 'document.sy';

export function databaseCopy(databaseId: string): string {
  return `databases/${databaseId}.json`;
}

export function originOf({ folder, record }: StoredRecord): Origin {
  const copyOf = (path: string): string | undefined => {
    const id = databaseIdAt(path);
    return id && record.copy?.databases.includes(id) ? `${folder}/${databaseCopy(id)}` : undefined;
  };
  return { copyOf, snapshotId: record.snapshotId };
}

/** Others' tags may differ only in letter case, which some file systems ignore. */
export function versionFolder(owner: string, tag: string): string {
  const name = /^archivist_[\w-]+$/.test(tag) ? tag : `tag_${sha256(tag).slice(0, 24)}`;
  return `${VERSIONS}/${owner}/${name}`;
}

async function readRecordIn(kernel: Kernel, owner: string, folder: string): Promise<StoredRecord | undefined> {
  const path = `${folder}/${RECORD_FILE}`;
  const bytes = await readFile(kernel, path);
  return bytes && { record: decodeRecord(path, bytes, versionRecord), owner, folder, bytes };
}

export function readRecord(kernel: Kernel, owner: string, tag: string): Promise<StoredRecord | undefined> {
  return readRecordIn(kernel, owner, versionFolder(owner, tag));
}

/** A record that cannot be read is left alone and reported in `warnings`. */
export async function listRecords(kernel: Kernel, owner: string, warnings: Warning[]): Promise<StoredRecord[]> {
  const folders = (await listSubfolder(kernel, VERSIONS, owner)).filter((entry) => entry.isDir);
  const records = await inParallel(folders, ({ name }) =>
    readRecordIn(kernel, owner, `${VERSIONS}/${owner}/${name}`).catch((error: unknown) => {
      if (!isError(error, 'record_damaged', 'newer_format')) throw error;
      warnings.push({ ...error.details, type: error.type, message: error.message });
    }),
  );
  return records.flatMap((record) => record ?? []);
}

import { type Database, shownDatabases } from '../blocks/database';
import { parsing } from '../blocks/document';
import type { Block } from '../blocks/node';
import type { Bytes } from '../common/bytes';
import { ArchivistError, isError } from '../common/errors';
import { inSlices } from '../common/slices';
import { documentImagePath, OPERATION_ID_PATTERN, timeOfOperation, trashPath } from '../journal/layout';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import { readFile } from '../kernel/files';

import { oncePerPass } from '../kernel/pass';
import { readRepoFile, readSnapshot } from '../kernel/repo';
import { readDatabases } from './databases';
import { findHistoryCopy } from './history-index';
import { findNamed } from './named';
import { findInSnapshot, mirrorOfData, type Origin } from './origin';
import { DOCUMENT_COPY, originOf } from './records';
import { listDocumentFiles } from './snapshots';
import { splitTag, type Version, versionNotFound } from './version';

export interface PastDocument {
  version: Version;
  root: Block;
  /** The databases that it shows, as far as the version recorded them. */
  databases: ReadonlyMap<string, Database>;
  origin: Origin;
}

interface Stored {
  version: Version;
  bytes: Bytes | undefined;
  origin: Origin;
}

/** A document as it was in a version from any source. */
export async function readVersion(kernel: Kernel, documentId: string, tag: string): Promise<PastDocument> {
  const { version, bytes, origin } = await readStored(kernel, documentId, tag);
  const label = `Version "${version.name ?? tag}"`;
  if (!bytes) {
    const message = `${label} is no longer stored: it was purged or removed, or the repo key was changed. Pick another version.`;
    throw new ArchivistError('version_missing', message, { tag });
  }
  try {
    const root = await inSlices(parsing(bytes, label));
    if (root.ID === documentId)
      return { version, root, databases: await readDatabases(kernel, origin, shownDatabases(root)), origin };
    throw new ArchivistError('document_damaged', `${label} holds another document, ${root.ID}.`);
  } catch (error) {
    if (!isError(error, 'document_damaged')) throw error;
    throw new ArchivistError('version_damaged', `${error.message} Pick another version.`, { tag });
  }
}

async function readStored(kernel: Kernel, documentId: string, tag: string): Promise<Stored> {
  const parts = splitTag(tag);
  const rest = parts?.owner === documentId ? parts.rest : '';
  if (parts?.prefix === 'before' && OPERATION_ID_PATTERN.test(rest)) {
    const version: Version = { tag, source: 'operation', created: timeOfOperation(rest) };
    return {
      version,
      bytes: await readFile(kernel, documentImagePath(documentId, rest, 'before')),
      origin: mirrorOfData(trashPath(rest, 'data')),
    };
  }
  if (parts?.prefix === 'history' && rest) {
    const copy = await findHistoryCopy(kernel, documentId, rest);
    const version: Version = { tag, source: 'history', created: copy?.time ?? 0 };
    if (!copy) return { version, bytes: undefined, origin: {} };
    return { version, bytes: await readFile(kernel, copy.location), origin: mirrorOfData(copy.folder) };
  }
  if (parts?.prefix === 'snapshot' && rest) {
    const file = (await listDocumentFiles(kernel, documentId)).find(({ fileID }) => fileID === rest);
    if (!file) throw versionNotFound(tag, documentId);
    const version: Version = { tag, source: 'snapshot', created: file.updated };
    return {
      version,
      bytes: await readRepoFile(kernel, rest).catch(tolerateRefusal()),
      origin: { snapshotId: file.indexID },
    };
  }
  const { version, stored } = await findNamed(kernel, tag, documentId);
  const copy = stored?.record.copy && (await readFile(kernel, `${stored.folder}/${DOCUMENT_COPY}`));
  return {
    version,
    bytes: copy ?? (await readFromSnapshot(kernel, documentId, version)),
    origin: stored ? originOf(stored) : { snapshotId: version.snapshotId },
  };
}

async function readFromSnapshot(
  kernel: Kernel,
  documentId: string,
  { tag, name, snapshotId }: Version,
): Promise<Bytes | undefined> {
  if (!snapshotId) return undefined;
  const snapshot = oncePerPass(kernel, snapshotId, () => readSnapshot(kernel, snapshotId));
  const file = await findInSnapshot(snapshot, listDocumentFiles(kernel, documentId));
  if (file !== null) return file && readRepoFile(kernel, file.fileID).catch(tolerateRefusal());
  const message = `Version "${name ?? tag}" does not hold this document: it is older than the document, or leaves its notebook out.`;
  throw new ArchivistError('not_in_version', message, { tag });
}

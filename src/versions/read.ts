import { parseDocument } from '../blocks/document';
import type { Block } from '../blocks/node';
import type { Bytes } from '../common/bytes';
import { ArchivistError, isError } from '../common/errors';
import { documentImagePath, OPERATION_ID_PATTERN, timeOfOperation } from '../journal/layout';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import { readFile } from '../kernel/files';
import { findHistoryCopy } from '../kernel/history';
import { readRepoFile, readSnapshot } from '../kernel/repo';
import { findNamed } from './named';
import { DOCUMENT_COPY } from './records';
import { listDocumentFiles } from './snapshots';
import { splitTag, type Version, versionNotFound } from './version';

export interface PastDocument {
  version: Version;
  root: Block;
}

interface Stored {
  version: Version;
  bytes: Bytes | undefined;
}

/** A document as it was in a version from any source. */
export async function readVersion(kernel: Kernel, documentId: string, tag: string): Promise<PastDocument> {
  const { version, bytes } = await readStored(kernel, documentId, tag);
  const label = `Version "${version.name ?? tag}"`;
  if (!bytes) {
    const message = `${label} is no longer stored: it was purged or removed, or the repo key was changed. Pick another version.`;
    throw new ArchivistError('version_missing', message, { tag });
  }
  try {
    const root = parseDocument(bytes, label);
    if (root.ID === documentId) return { version, root };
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
    const bytes = await readFile(kernel, documentImagePath(documentId, rest, 'before'));
    return { version: { tag, source: 'operation', created: timeOfOperation(rest) }, bytes };
  }
  if (parts?.prefix === 'history' && /^\d+$/.test(rest)) {
    const path = await findHistoryCopy(kernel, documentId, Number(rest));
    return {
      version: { tag, source: 'history', created: Number(rest) * 1000 },
      bytes: path ? await readFile(kernel, path) : undefined,
    };
  }
  if (parts?.prefix === 'snapshot' && rest) {
    const file = (await listDocumentFiles(kernel, documentId)).find(({ fileID }) => fileID === rest);
    if (!file) throw versionNotFound(tag, documentId);
    return {
      version: { tag, source: 'snapshot', created: file.updated },
      bytes: await readRepoFile(kernel, rest).catch(tolerateRefusal()),
    };
  }
  const { version, stored } = await findNamed(kernel, tag, documentId);
  const copy = stored?.record.copy && (await readFile(kernel, `${stored.folder}/${DOCUMENT_COPY}`));
  return { version, bytes: copy ?? (await readFromSnapshot(kernel, documentId, version)) };
}

/** No route maps a snapshot and a document to a file, so it is the one of the document's files that the snapshot lists. */
async function readFromSnapshot(
  kernel: Kernel,
  documentId: string,
  { tag, name, snapshotId }: Version,
): Promise<Bytes | undefined> {
  if (!snapshotId) return undefined;
  const [snapshot, files] = await Promise.all([
    readSnapshot(kernel, snapshotId),
    listDocumentFiles(kernel, documentId),
  ]);
  if (!snapshot) return undefined;
  const ours = new Set(files.map(({ fileID }) => fileID));
  const fileId = snapshot.files?.find((id) => ours.has(id));
  if (fileId) return readRepoFile(kernel, fileId).catch(tolerateRefusal());
  const message = `Version "${name ?? tag}" does not hold this document: it is older than the document, or leaves its notebook out.`;
  throw new ArchivistError('not_in_version', message, { tag });
}

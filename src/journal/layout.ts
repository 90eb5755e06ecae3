import { randomHex } from '../common/bytes';

/** Outside `data/`, so it is neither synced nor in snapshots. `docs/storage.md` describes what is in it. */
export const JOURNAL = 'archivist';

export const OPERATIONS = `${JOURNAL}/operations`;
export const PENDING = `${JOURNAL}/pending`;
export const UNDONE = `${JOURNAL}/undone`;
export const DOCUMENT_IMAGES = `${JOURNAL}/documents`;
export const TRASH = `${JOURNAL}/trash`;
export const REQUESTS = `${JOURNAL}/requests`;

export const OPERATION_ID_PATTERN = /^\d{8}T\d{9}Z-[0-9a-f]{6}$/;

/** The time in UTC and a random part, so that names sort by age and say when they were made. */
export function newOperationId(time: number): string {
  return `${new Date(time).toISOString().replace(/[-:.]/g, '')}-${randomHex(6)}`;
}

export function timeOfOperation(id: string): number {
  return Date.parse(id.replace(/^(....)(..)(..T..)(..)(..)(...)Z.*/, '$1-$2-$3:$4:$5.$6Z'));
}

export function recordPath(folder: string, operationId: string): string {
  return `${folder}/${operationId}.json`;
}

/** Kept by document, so that its timeline needs one listing. */
export function documentImagePath(documentId: string, operationId: string, moment: 'before' | 'after'): string {
  return `${DOCUMENT_IMAGES}/${documentId}/${operationId}.${moment}.sy`;
}

export function trashPath(operationId: string, path: string): string {
  return `${TRASH}/${operationId}/${path}`;
}

/** The version tag of a document as it was just before an operation. */
export function tagBefore(documentId: string, operationId: string): string {
  return `before_${documentId}_${operationId}`;
}

import * as z from 'zod/mini';
import { ID_PATTERN } from '../blocks/ids';
import { inParallel, type Job } from '../common/async';
import type { Bytes } from '../common/bytes';
import { tolerate } from '../common/errors';
import { DOCUMENT_IMAGES, OPERATIONS, timeOfOperation, trashPath } from '../journal/layout';
import { findOperation, type Operation } from '../journal/records';
import { readCache, writeCache } from '../kernel/cache';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import { listFolder, readFile } from '../kernel/files';
import { documentIdAt } from '../kernel/paths';
import { listRemovedBetween, listSnapshots, readRef, readRepoFile } from '../kernel/repo';
import { findDeparted } from './departed';
import { listHistoryCopies } from './history-index';
import { mirrorOfData, type Origin } from './origin';
import { DOCUMENT_COPY, listRecords, originOf, VERSIONS } from './records';
import { listDocumentFiles } from './snapshots';

/** A copy of a document that is no longer in the workspace. */
export interface Remains {
  id: string;
  /** Where the document was. */
  path: string;
  /** When the copy was made. */
  time: number;
  /** Whether it was made because the document was being deleted, so that `time` is that moment. */
  final: boolean;
  source: 'history' | 'operation' | 'named' | 'snapshot';
  /** A workspace path, or for a snapshot the file's ID. */
  location: string;
  origin: Origin;
}

/** Gives those of the document IDs that the workspace does not have. */
export type GoneFilter = (ids: string[]) => Promise<Set<string>>;

export function readRemains(kernel: Kernel, { source, location }: Remains): Promise<Bytes | undefined> {
  const reading =
    source === 'snapshot' ? readRepoFile(kernel, location).catch(tolerateRefusal()) : readFile(kernel, location);
  return reading.catch(tolerate('encrypted_notebook'));
}

export async function remainsInHistory(kernel: Kernel, gone: GoneFilter): Promise<Remains[]> {
  const copies = (await listHistoryCopies(kernel)).flatMap(({ path, location, folder, occasion, time }): Remains[] => {
    const id = documentIdAt(path);
    return id
      ? [{ id, path, time, final: occasion === 'delete', source: 'history', location, origin: mirrorOfData(folder) }]
      : [];
  });
  const ids = await gone(copies.map(({ id }) => id));
  return copies.filter(({ id }) => ids.has(id));
}

async function goneAmong(kernel: Kernel, folder: string, gone: GoneFilter): Promise<string[]> {
  return [
    ...(await gone((await listFolder(kernel, folder)).map(({ name }) => name).filter((name) => ID_PATTERN.test(name)))),
  ];
}

export async function remainsInJournal(kernel: Kernel, gone: GoneFilter): Promise<Remains[]> {
  // One operation may have removed hundreds of them.
  const operations = new Map<string, Promise<Operation | undefined>>();
  const read = (operationId: string): Promise<Operation | undefined> => {
    const operation =
      operations.get(operationId) ??
      findOperation(kernel, OPERATIONS, operationId).catch(tolerate('record_damaged', 'newer_format'));
    operations.set(operationId, operation);
    return operation;
  };
  const found = await inParallel(await goneAmong(kernel, DOCUMENT_IMAGES, gone), async (id): Promise<Remains[]> => {
    const images = await listFolder(kernel, `${DOCUMENT_IMAGES}/${id}`);
    // An operation that failed leaves its images, and no record.
    for (const operationId of images
      .map(({ name }) => name.replace(/\..*/, ''))
      .sort()
      .reverse()) {
      const operation = await read(operationId);
      if (operation) return leftBy(operation, id);
    }
    return [];
  });
  return found.flat();
}

function leftBy({ operationId, steps }: Operation, id: string): Remains[] {
  const writes = steps.filter((step) => step.kind === 'write').filter(({ path }) => documentIdAt(path) === id);
  const step = writes.find(({ after }) => after) ?? writes[0];
  const location = step?.after && 'image' in step.after ? step.after.image : step?.before;
  if (!step || !location) return [];
  const [time, origin] = [timeOfOperation(operationId), mirrorOfData(trashPath(operationId, 'data'))];
  return [{ id, path: step.path, time, final: !step.after, source: 'operation', location, origin }];
}

export async function remainsInNamedVersions(kernel: Kernel, gone: GoneFilter): Promise<Remains[]> {
  const records = await inParallel(await goneAmong(kernel, VERSIONS, gone), (id) => listRecords(kernel, id, []));
  return records.flat().flatMap((stored): Remains[] => {
    const { owner: id, folder, record } = stored;
    const location = `${folder}/${DOCUMENT_COPY}`;
    return record.copy
      ? [
          {
            id,
            path: record.copy.path,
            time: record.created,
            final: false,
            source: 'named',
            location,
            origin: originOf(stored),
          },
        ]
      : [];
  });
}

const REMOVALS = 'snapshot-removals';
const removals = z.record(z.string(), z.array(z.object({ fileID: z.string(), path: z.string() })));

/**
 * What each snapshot has that the next has not, and what the latest has that the workspace has not.
 * This is the slow source, so each pair is compared once, and documents whose last state is `known` are not looked up.
 */
export async function remainsInSnapshots(
  kernel: Kernel,
  gone: GoneFilter,
  known: ReadonlySet<string>,
  job: Job,
): Promise<Remains[]> {
  const snapshots = (await listSnapshots(kernel)).sort((a, b) => a.updated - b.updated);
  const latest = await readRef(kernel, 'repo/refs/latest');
  if (!latest) return [];
  // Two can share a second, and then only this says which came last.
  snapshots.sort((a, b) => Number(a.name === latest) - Number(b.name === latest));
  const cached = (await readCache(kernel, REMOVALS, removals)) ?? {};
  const pairs: typeof cached = {};
  const copies: Remains[] = [];
  try {
    for (const [index, { name: snapshotId, updated }] of snapshots.slice(0, -1).entries()) {
      job.signal?.throwIfAborted();
      const next = snapshots[index + 1]?.name ?? latest;
      const removed =
        cached[snapshotId + next] ?? (await listRemovedBetween(kernel, snapshotId, next).catch(tolerateRefusal()));
      if (removed) pairs[snapshotId + next] = removed.filter(({ path }) => path.endsWith('.sy'));
      for (const { fileID, path } of removed ?? [])
        copies.push(...inSnapshot(snapshotId, fileID, path, updated * 1000));
      job.onProgress?.(index + 1, snapshots.length);
    }
  } finally {
    if (Object.keys(pairs).some((pair) => !cached[pair])) await writeCache(kernel, REMOVALS, { ...cached, ...pairs });
  }

  const departed = [...(await gone([...(await findDeparted(kernel, latest, job)).documents.keys()]))].filter(
    (id) => !known.has(id),
  );
  const lastSeen = (snapshots.at(-1)?.updated ?? 0) * 1000;
  const files = await inParallel(departed, async (id) => (await listDocumentFiles(kernel, id)).slice(0, 1), job);
  for (const { indexID, fileID, path } of files.flat()) copies.push(...inSnapshot(indexID, fileID, path, lastSeen));
  const ids = await gone(copies.map(({ id }) => id));
  return copies.filter(({ id }) => ids.has(id));
}

function inSnapshot(snapshotId: string, fileId: string, repoPath: string, time: number): Remains[] {
  const path = `data${repoPath}`;
  const id = documentIdAt(path);
  return id ? [{ id, path, time, final: false, source: 'snapshot', location: fileId, origin: { snapshotId } }] : [];
}

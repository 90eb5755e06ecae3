import * as z from 'zod/mini';
import { inParallel } from '../common/async';
import { sha256 } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import { decodeRecord, encodeRecord } from '../common/json';
import type { Kernel } from '../kernel/client';
import { listFolder, readFile, writeFile } from '../kernel/files';
import { databaseIdAt, documentIdAt } from '../kernel/paths';
import { isNotebookSettings } from '../kernel/sorting';
import { documentImagePath, OPERATION_ID_PATTERN, OPERATIONS, PENDING, recordPath, trashPath, UNDONE } from './layout';
import { liveLockOwner } from './lock';
import { nursery } from './nursery';
import type { Step } from './plan';

const CALLERS = ['panel', 'cli', 'agent'] as const;

export type Caller = (typeof CALLERS)[number];

const recordedWrite = z.object({
  kind: z.literal('write'),
  path: z.string(),
  /** Where the bytes from before are kept. Absent if there was no file. */
  before: z.optional(z.string()),
  /** Documents, databases and notebook settings are kept whole, to be compared in parts; others are known by hash. */
  after: z.optional(z.union([z.object({ image: z.string() }), z.object({ sha256: z.string() })])),
  /** The kernel had yet to do its part, so `after` is not known. Only a pending record says so. */
  unobserved: z.optional(z.boolean()),
});

const recordedStep = z.union([recordedWrite, z.object({ kind: z.literal('move'), from: z.string(), to: z.string() })]);

const operation = z.object({
  operationId: z.string(),
  action: z.string(),
  summary: z.string(),
  subject: z.string(),
  by: z.enum(CALLERS),
  created: z.number(),
  undoes: z.optional(z.string()),
  steps: z.array(recordedStep),
  /** Only while the kernel has yet to do its part. */
  nursery: z.optional(nursery),
});

export type RecordedWrite = z.infer<typeof recordedWrite>;
export type Operation = z.infer<typeof operation>;

/**
 * Stores the pre-images, and the record as pending. Moving that file to `OPERATIONS` later is the commit.
 * An operation with a handover is stored twice: `unobserved` beforehand, and `observed` with what the kernel wrote.
 */
export async function recordPending(
  kernel: Kernel,
  heading: Omit<Operation, 'steps'>,
  steps: readonly Step[],
  moment: 'planned' | 'unobserved' | 'observed',
): Promise<void> {
  const { operationId } = heading;
  const recorded = await inParallel(steps, async (step): Promise<Operation['steps'][number]> => {
    if (step.kind === 'move') return step;
    const { path, before } = step;
    const after = moment === 'unobserved' ? undefined : step.after;
    const documentId = documentIdAt(path);
    const beforePath = documentId ? documentImagePath(documentId, operationId, 'before') : trashPath(operationId, path);
    const image = documentId
      ? documentImagePath(documentId, operationId, 'after')
      : (isNotebookSettings(path) || databaseIdAt(path)) && `${beforePath}.after`;
    await Promise.all([
      before && moment !== 'observed' && writeFile(kernel, beforePath, before),
      image && after && writeFile(kernel, image, after),
    ]);
    return {
      kind: 'write',
      path,
      before: before && beforePath,
      after: after && (image ? { image } : { sha256: sha256(after) }),
      unobserved: moment === 'unobserved' || undefined,
    };
  });
  await writeFile(kernel, recordPath(PENDING, operationId), encodeRecord({ ...heading, steps: recorded }));
}

/** `folder` is `OPERATIONS` or `PENDING`. */
export async function findOperation(kernel: Kernel, folder: string, id: string): Promise<Operation | undefined> {
  const path = recordPath(folder, id);
  const file = await readFile(kernel, path);
  return file && decodeRecord(path, file, operation);
}

export function operationNotFound(id: string): ArchivistError {
  return new ArchivistError(
    'operation_not_found',
    `The journal has no operation ${id}. list_operations names those that it has.`,
  );
}

/** Newest first. */
async function listIds(kernel: Kernel, folder: string): Promise<string[]> {
  const ids = (await listFolder(kernel, folder)).map((file) => file.name.replace(/\.json$/, ''));
  return ids
    .filter((id) => OPERATION_ID_PATTERN.test(id))
    .sort()
    .reverse();
}

export function listFinished(kernel: Kernel): Promise<string[]> {
  return listIds(kernel, OPERATIONS);
}

export function listUndone(kernel: Kernel): Promise<string[]> {
  return listIds(kernel, UNDONE);
}

/** The operations that a crash cut off: still pending, with nobody at work on them. */
export async function listInterrupted(kernel: Kernel): Promise<string[]> {
  const pending = await listIds(kernel, PENDING);
  if (pending.length === 0) return [];
  const running = await liveLockOwner(kernel);
  // Listed again, since one may have finished and let go of the lock meanwhile.
  return (await listIds(kernel, PENDING)).filter((id) => id !== running && pending.includes(id));
}

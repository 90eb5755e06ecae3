import { inParallel, type Job } from '../../common/async';
import { append } from '../../common/collections';
import {
  DOCUMENT_IMAGES,
  newOperationId,
  OPERATIONS,
  recordPath,
  timeOfOperation,
  TRASH,
  UNDONE,
} from '../../journal/layout';
import { acquireLock } from '../../journal/lock';
import { tellWindows } from '../../journal/pause';
import { listFinished, listInterrupted } from '../../journal/records';
import { forgetRequests } from '../../journal/requests';
import { forgetCache } from '../../kernel/cache';
import type { Kernel } from '../../kernel/client';
import { removeFile } from '../../kernel/files';
import { explainReadOnly } from '../../kernel/system';
import { listFilesUnder } from '../../kernel/walk';
import { readSizes } from '../../kernel/webdav';
import { TITLES_CACHE } from './bin';

export interface TrashContents {
  operations: number;
  bytes: number;
}

const OPERATION_IN_PATH = /\d{8}T\d{9}Z-[0-9a-f]{6}/;

/** The files that each operation made before a time keeps. One that was cut off still needs its own. */
async function keptFiles(kernel: Kernel, before: number): Promise<Map<string, string[]>> {
  const [files, finished, interrupted] = await Promise.all([
    listFilesUnder(kernel, [TRASH, DOCUMENT_IMAGES]),
    listFinished(kernel),
    listInterrupted(kernel),
  ]);
  const kept = new Map<string, string[]>(finished.map((id) => [id, []]));
  for (const { path } of files) append(kept, OPERATION_IN_PATH.exec(path)?.[0] ?? '', path);
  return new Map([...kept].filter(([id]) => timeOfOperation(id) < before && !interrupted.includes(id)));
}

export async function measureTrash(kernel: Kernel, before = Infinity): Promise<TrashContents> {
  const kept = await keptFiles(kernel, before);
  const paths = [...kept.values()].flat();
  const sizes = await readSizes(kernel, paths);
  return { operations: kept.size, bytes: paths.reduce((sum, path) => sum + (sizes.get(path) ?? 0), 0) };
}

/** The one change that cannot be undone, and so the one that does not go through the journal. Named versions stay. */
export async function emptyTrash(kernel: Kernel, before: number, job: Job = {}): Promise<number> {
  const lock = await acquireLock(kernel, newOperationId(Date.now()), job.signal).catch((error: unknown) =>
    explainReadOnly(kernel, error),
  );
  try {
    const kept = [...(await keptFiles(kernel, before))];
    const forget = async ([id, files]: [string, string[]]): Promise<void> => {
      // The record goes first, so that nothing offers an undo that is half gone.
      const images = files.filter((path) => path.startsWith(DOCUMENT_IMAGES));
      for (const path of [recordPath(OPERATIONS, id), recordPath(UNDONE, id), `${TRASH}/${id}`, ...images])
        await removeFile(kernel, path);
    };
    await inParallel(kept, forget, job);
    await forgetRequests(kernel, new Set(kept.map(([id]) => id)));
    await forgetCache(kernel, TITLES_CACHE);
    return kept.length;
  } finally {
    await lock.release();
    await tellWindows(kernel, { type: 'recorded' });
  }
}

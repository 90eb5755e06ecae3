import type { Bytes } from '../common/bytes';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import { readFile } from '../kernel/files';
import { readRepoFile, readSnapshot, type RepoFile, type Snapshot } from '../kernel/repo';
import { listStatesOf } from './snapshots';

/** Where the other files of the workspace can be found as they were when a version was made. */
export interface Origin {
  /** Where a plain copy of a file under `data/` would be, if one was made. */
  copyOf?: (path: string) => string | undefined;
  snapshotId?: string;
}

/** For a folder that is laid out like `data/`. */
export function mirrorOfData(folder: string): Origin {
  return { copyOf: (path) => path.replace(/^data/, folder) };
}

export async function readCopy(kernel: Kernel, { copyOf }: Origin, path: string): Promise<Bytes | undefined> {
  const copy = copyOf?.(path);
  return copy ? readFile(kernel, copy) : undefined;
}

/**
 * Which of a file's states a snapshot holds: no route says, so it is the one that the snapshot's index lists.
 * `null` if it holds none, and `undefined` if the snapshot itself is gone.
 */
export async function findInSnapshot(
  reading: Promise<Snapshot | undefined>,
  states: Promise<RepoFile[]>,
): Promise<RepoFile | null | undefined> {
  const [snapshot, files] = await Promise.all([reading, states]);
  if (!snapshot) return undefined;
  const byId = new Map(files.map((file) => [file.fileID, file]));
  return byId.get(snapshot.files?.find((id) => byId.has(id)) ?? '') ?? null;
}

/** A file whose name holds an ID, such as a database or an uploaded asset, as it was then. */
export async function readCompanion(kernel: Kernel, origin: Origin, path: string): Promise<Bytes | undefined> {
  const copy = await readCopy(kernel, origin, path);
  if (copy || !origin.snapshotId) return copy;
  const file = await findInSnapshot(readSnapshot(kernel, origin.snapshotId), listStatesOf(kernel, path)).catch(
    tolerateRefusal(),
  );
  return file ? readRepoFile(kernel, file.fileID).catch(tolerateRefusal()) : undefined;
}

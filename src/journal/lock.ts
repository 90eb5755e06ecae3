import { sleep } from '../common/async';
import { toBytes, toText } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import {
  ALREADY_EXISTS,
  createFile,
  leastAge,
  moveFile,
  readFile,
  removeFile,
  TEMP_FOLDER,
  writeFile,
} from '../kernel/files';

const LOCK = `${TEMP_FOLDER}/lock`;

const RENEWAL_INTERVAL = 2000;
/** Five missed renewals. After a crash, this is how long the next writer waits. */
const EXPIRY = 10_000;
const PATIENCE = 60_000;
const RETRY_INTERVAL = 40;

export interface Lock {
  /** A holder that stalled past the expiry has lost the lock, and must not write. */
  assertHeld: () => Promise<void>;
  release: () => Promise<void>;
}

/** Takes the one lock that writers in every window and process share. */
export async function acquireLock(kernel: Kernel, owner: string, signal?: AbortSignal): Promise<Lock> {
  const deadline = Date.now() + PATIENCE;
  const take = (): Promise<true | undefined> =>
    createFile(kernel, LOCK, toBytes(owner)).then(() => true, tolerateRefusal(ALREADY_EXISTS));
  while (!(await take())) {
    if (Date.now() > deadline) throw busy();
    signal?.throwIfAborted();
    await breakIfExpired(kernel);
    await sleep(RETRY_INTERVAL);
  }

  const taken = Date.now();
  const isHeld = async (): Promise<boolean> => (await readOwner(kernel)) === owner;
  let renewal = Promise.resolve();
  const timer = setInterval(() => {
    // A renewal that fails shows in the write itself, which talks to the same kernel.
    renewal = renewal
      .then(async () => ((await isHeld()) ? writeFile(kernel, LOCK, toBytes(owner)) : undefined))
      .catch(() => undefined);
  }, RENEWAL_INTERVAL);
  return {
    async assertHeld() {
      if (!(await isHeld())) throw busy();
    },
    async release() {
      clearInterval(timer);
      await renewal;
      // One so young cannot have expired.
      if (Date.now() - taken < RENEWAL_INTERVAL || (await isHeld())) await removeFile(kernel, LOCK);
    },
  };
}

/** The operation that is being written right now, if any. */
export async function liveLockOwner(kernel: Kernel): Promise<string | undefined> {
  const owner = await readOwner(kernel);
  return owner !== undefined && !(await isExpired(kernel)) ? owner : undefined;
}

async function readOwner(kernel: Kernel): Promise<string | undefined> {
  const file = await readFile(kernel, LOCK);
  return file && toText(file);
}

async function isExpired(kernel: Kernel): Promise<boolean> {
  return ((await leastAge(kernel, [LOCK])) ?? 0) > EXPIRY;
}

/** Renamed after its owner, not removed: of two writers that saw it expire, the second must not break the first's. */
async function breakIfExpired(kernel: Kernel): Promise<void> {
  const owner = await readOwner(kernel);
  if (owner === undefined || !(await isExpired(kernel))) return;
  await moveFile(kernel, LOCK, `${TEMP_FOLDER}/expired-locks/of-${encodeURIComponent(owner)}`).catch(tolerateRefusal());
}

function busy(): ArchivistError {
  return new ArchivistError(
    'workspace_busy',
    'Another Archivist operation is writing to this workspace. Try again when it is done.',
  );
}

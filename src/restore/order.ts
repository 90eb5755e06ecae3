import type { Bytes } from '../common/bytes';
import { type Write, writeStep } from '../journal/plan';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import { readFile } from '../kernel/files';
import { readRepoFile } from '../kernel/repo';
import { parseSettings, ranksPath, withSettings } from '../kernel/sorting';
import { findDeparted } from '../versions/departed';
import { type Origin, readCopy } from '../versions/origin';

/** The write that gives documents back their places in the file tree. Nothing if no origin recorded any. */
export async function planOrder(
  kernel: Kernel,
  ids: readonly string[],
  from: string,
  to: string,
  origins: readonly Origin[],
): Promise<Write | undefined> {
  for await (const file of pastOrders(kernel, from, origins)) {
    const old = parseSettings(file);
    const ranks = ids.flatMap((id) => (typeof old[id] === 'number' ? [[id, old[id]] as const] : []));
    if (ranks.length === 0) continue;
    const before = await readFile(kernel, ranksPath(to));
    return writeStep(ranksPath(to), before, withSettings(before, Object.fromEntries(ranks)));
  }
  return undefined;
}

async function* pastOrders(
  kernel: Kernel,
  notebook: string,
  origins: readonly Origin[],
): AsyncGenerator<Bytes | undefined> {
  for (const origin of origins) yield await readCopy(kernel, origin, ranksPath(notebook));
  const snapshotIds = new Set(origins.flatMap(({ snapshotId }) => snapshotId ?? []));
  for (const snapshotId of snapshotIds) {
    for (const fileId of (await findDeparted(kernel, snapshotId)).orderFiles)
      yield await readRepoFile(kernel, fileId).catch(tolerateRefusal());
  }
  // SiYuan leaves the ranks behind in some cases, such as a deletion that came by sync.
  yield await readFile(kernel, ranksPath(notebook));
}

import { ArchivistError } from '../common/errors';
import { type Write, writeStep } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { readFile } from '../kernel/files';
import { parseSettings, ranksPath, readTreeSettings, withSettings } from '../kernel/sorting';
import { listChildren, type Parent } from '../kernel/tree';

/** SiYuan's limit, unless the user has lifted it. */
const DEEPEST_LEVEL = 7;

/** Documents that arrive under one parent, in this order. */
export interface Arrival {
  parent: Parent;
  ids: readonly string[];
  /** The sibling that they follow. Without one they go last, or first if the user's settings say so. */
  after?: string;
}

/** Refuses a place that SiYuan itself would refuse to put a document in. */
export async function assertDepthAllowed(kernel: Kernel, storagePaths: readonly string[]): Promise<void> {
  if (storagePaths.every((path) => path.split('/').length - 1 <= DEEPEST_LEVEL)) return;
  if ((await readTreeSettings(kernel)).allowCreateDeeper) return;
  throw new ArchivistError(
    'limit_exceeded',
    `That would nest documents more than ${DEEPEST_LEVEL} levels deep. Choose a higher place, or allow deeper levels in SiYuan's document tree settings.`,
  );
}

/** The write that gives arriving documents their place in a notebook's custom order. `others` are ranks to set as given. */
export async function planRanks(
  kernel: Kernel,
  notebook: string,
  arrivals: readonly Arrival[],
  others: Readonly<Record<string, unknown>> = {},
): Promise<Write> {
  const path = ranksPath(notebook);
  const [before, { createDocAtTop }] = await Promise.all([readFile(kernel, path), readTreeSettings(kernel)]);
  const ranks = parseSettings(before);
  const rankOf = (id: string): number => Number(ranks[id] ?? 0);
  const changes = { ...others };
  for (const { parent, ids, after } of arrivals) {
    // The listing is in custom order only if the notebook is. Either way it settles ties as the user sees them.
    const siblings = (await listChildren(kernel, parent, true))
      .map(({ id }) => id)
      .sort((a, b) => rankOf(a) - rankOf(b));
    const [first = '', last = ''] = [siblings[0], siblings.at(-1)];
    if (after) {
      const order = siblings.flatMap((id) => (id === after ? [id, ...ids] : id));
      for (const [rank, id] of order.entries()) changes[id] = rank + 1;
    } else {
      const start = createDocAtTop ? rankOf(first) - ids.length : rankOf(last) + 1;
      for (const [offset, id] of ids.entries()) changes[id] = start + offset;
    }
  }
  return writeStep(path, before, withSettings(before, changes));
}

/** The write that takes documents out of a notebook's custom order. */
export async function planDeparture(kernel: Kernel, notebook: string, ids: readonly string[]): Promise<Write> {
  const path = ranksPath(notebook);
  const before = await readFile(kernel, path);
  return writeStep(path, before, withSettings(before, Object.fromEntries(ids.map((id) => [id, undefined]))));
}

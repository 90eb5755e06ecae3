import type { DatabaseChange } from '../blocks/database-diff';
import { spliceDatabase } from '../blocks/database-splice';
import { type Change, type Diff, sameDocument } from '../blocks/diff';
import { blockIds, newId, replaceIds } from '../blocks/ids';
import type { Block } from '../blocks/node';
import { restoreAll, restoreChanges } from '../blocks/splice';
import { append } from '../common/collections';
import { type Warning, writeStep } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { idsHeldElsewhere } from '../kernel/documents';
import type { AnyChange } from './changes';
import type { LiveComparison } from './compare';
import { type Completion, completeRestore } from './complete';
import { findSharers, isOthersWork, ownPartOf, warnOfSharedAssets } from './sharing';

export interface Restoration extends Completion {
  /** The changes that it takes back. */
  changes: readonly AnyChange[];
  /** For each restored block whose ID was in use, the ID that it got instead. */
  renewedIds: Record<string, string>;
}

/** The writes that take back some changes of a comparison, or with none given the whole document. */
export async function planRestoration(
  kernel: Kernel,
  comparison: LiveComparison,
  chosen?: readonly AnyChange[],
): Promise<Restoration> {
  const { past, live, diff, files } = comparison;
  const wanted = chosen ?? comparison.changes;
  const { shared, warnings } = await findSharers(kernel, live.id, wanted);
  const held = new Set(chosen ? [] : wanted.filter((change) => isOthersWork(change, shared, diff)));
  const changes = wanted.flatMap((change): AnyChange[] => (held.has(change) ? ownPartOf(change) : [change]));
  if (held.size > 0) {
    const count = held.size;
    const message = `${count} addition(s) to a database are kept, as other documents use them. Restore them one by one to remove them.`;
    warnings.push({ type: 'rows_kept', message, count });
  }

  const blockChanges = changes.filter((change) => !change.subject);
  const { root, renewed } = await restoreBlocks(kernel, comparison, blockChanges, !chosen);
  if (renewed.length > 0) warnings.push(idsRenewed(renewed.length));
  files.addDocument({ path: live.path, live, root });

  const byDatabase = new Map<string, DatabaseChange[]>();
  for (const change of changes) if (change.subject === 'database') append(byDatabase, change.was.database.id, change);
  for (const [id, own] of byDatabase) {
    const pending = await files.database(id);
    // The settings' old side is the one that may have been given others' views.
    const { was } = (own.find(({ part }) => part === 'settings') ?? own[0]) as DatabaseChange;
    // With nothing held back it is the old file itself, down to the fields that no comparison looks at.
    const entire =
      !chosen && ![...held].some((change) => change.subject === 'database' && change.was.database.id === id);
    pending.value = entire || !pending.value ? was.database : spliceDatabase(was, pending.value, own);
  }

  const assets = changes.filter((change) => change.subject === 'asset');
  const completion = await completeRestore(kernel, files, {
    origin: past.origin,
    whole: !chosen,
    handledAssets: assets.map(({ path }) => path),
  });
  return {
    steps: [...assets.map(({ file, was, now }) => writeStep(file, now, was)), ...completion.steps],
    // A note shows only the first few, so what cannot come back goes first.
    warnings: [...completion.warnings, ...warnings, ...(await warnOfSharedAssets(kernel, live.id, assets))],
    recovered: { ...completion.recovered, assets: [...assets.map(({ path }) => path), ...completion.recovered.assets] },
    changes: root === live.root ? changes.filter((change) => change.subject) : changes,
    renewedIds: Object.fromEntries(renewed),
  };
}

export function idsRenewed(count: number): Warning {
  const message = `${count} restored block(s) got another ID, since the old one is in use. References to it still lead to that block.`;
  return { type: 'ids_renewed', message, count };
}

/** Gives the live tree itself when there is nothing to write. */
async function restoreBlocks(
  kernel: Kernel,
  { live, diff }: LiveComparison,
  changes: readonly Change[],
  whole: boolean,
): Promise<{ root: Block; renewed: [string, string][] }> {
  if (changes.length === 0) return { root: live.root, renewed: [] };
  const spliced = whole ? { root: restoreAll(diff), renewedIds: [] } : restoreChanges(diff, changes);
  const replacements = await replaceTakenIds(kernel, diff, spliced.root);
  const root = replaceIds(spliced.root, replacements, replacements.size > 0 ? leftAsTheyAre(diff, changes) : undefined);
  const renewed = [...spliced.renewedIds, ...replacements];
  return { root: renewed.length > 0 && sameDocument(root, live.root) ? live.root : root, renewed };
}

function leftAsTheyAre({ current }: Diff, changes: readonly Change[]): Set<string> {
  const rewritten = new Set(changes.map((change) => change.status === 'modified' && change.current));
  return new Set(current.entries.filter((entry) => !rewritten.has(entry)).map(({ block }) => block.ID));
}

/** An ID must be unique in the workspace. A block whose old one lives elsewhere keeps its present one, or gets a new one. */
async function replaceTakenIds(kernel: Kernel, diff: Diff, restored: Block): Promise<Map<string, string>> {
  const returning = diff.old.entries.filter(({ block, twin, namesake }) => !namesake && twin?.block.ID !== block.ID);
  if (returning.length === 0) return new Map();
  const used = blockIds(restored);
  const twinIds = new Map(
    returning.filter(({ block }) => used.has(block.ID)).map(({ block, twin }) => [block.ID, twin?.block.ID]),
  );
  const taken = await idsHeldElsewhere(kernel, [...twinIds.keys()], new Set([restored.ID]));
  return new Map(
    taken.map((id) => {
      const present = twinIds.get(id);
      return [id, present && !used.has(present) ? present : newId()];
    }),
  );
}

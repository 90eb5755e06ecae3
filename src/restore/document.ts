import { type Change, type Diff, sameDocument } from '../blocks/diff';
import { serializeDocument } from '../blocks/document';
import { blockIds, newId, replaceIds } from '../blocks/ids';
import type { Block } from '../blocks/node';
import { restoreAll, restoreChanges } from '../blocks/splice';
import { type Step, type Warning, writeStep } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { idsHeldElsewhere, type LiveDocument } from '../kernel/documents';

export interface Restoration {
  steps: Step[];
  warnings: Warning[];
  /** For each restored block whose ID was in use, the ID that it got instead. */
  renewedIds: Record<string, string>;
}

/** The write that takes back some changes of a live document, or with none given all of them. */
export async function planRestoration(
  kernel: Kernel,
  live: LiveDocument,
  diff: Diff,
  changes?: readonly Change[],
): Promise<Restoration> {
  const spliced = changes
    ? restoreChanges(diff, changes)
    : { root: restoreAll(diff), renewedIds: new Map<string, string>() };
  const replacements = await replaceTakenIds(kernel, live, diff, spliced.root);
  const root = replaceIds(spliced.root, replacements);
  const renewed = [...spliced.renewedIds, ...replacements];

  const warnings: Warning[] = [];
  if (renewed.length > 0) {
    const message = `${renewed.length} restored block(s) got another ID, since the old one is in use. References to it still lead to that block.`;
    warnings.push({ type: 'ids_renewed', message, count: renewed.length });
  }
  const pointless = diff.changes.length === 0 || (renewed.length > 0 && sameDocument(root, live.root));
  const steps = pointless ? [] : [writeStep(live.path, live.bytes, serializeDocument(root))];
  return { steps, warnings, renewedIds: Object.fromEntries(renewed) };
}

/** An ID must be unique in the workspace. A block whose old one lives elsewhere keeps its present one, or gets a new one. */
async function replaceTakenIds(
  kernel: Kernel,
  live: LiveDocument,
  diff: Diff,
  restored: Block,
): Promise<Map<string, string>> {
  const returning = diff.old.entries.filter(({ block, twin, namesake }) => !namesake && twin?.block.ID !== block.ID);
  if (returning.length === 0) return new Map();
  const used = blockIds(restored);
  const twinIds = new Map(
    returning.filter(({ block }) => used.has(block.ID)).map(({ block, twin }) => [block.ID, twin?.block.ID]),
  );
  const taken = await idsHeldElsewhere(kernel, [...twinIds.keys()], new Set([live.id]));
  return new Map(
    taken.map((id) => {
      const present = twinIds.get(id);
      return [id, present && !used.has(present) ? present : newId()];
    }),
  );
}

import { shownDatabases } from '../../blocks/database';
import { countByStatus, type Status } from '../../blocks/diff';
import { titleOf } from '../../blocks/document';
import { type Entry, indexSide, isWithin } from '../../blocks/entry';
import { blockIds, timestamp } from '../../blocks/ids';
import { type Block, mapNodes, type SyNode } from '../../blocks/node';
import { ArchivistError } from '../../common/errors';
import type { Plan, Stage, Warning } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { locateDocument, placeOfBlock, readDocument } from '../../kernel/documents';
import { folderOf } from '../../kernel/paths';
import { flush } from '../../kernel/system';
import { type AnyChange, findByKeys } from '../../restore/changes';
import { compareWithNow, type LiveComparison } from '../../restore/compare';
import { completeRestore } from '../../restore/complete';
import { copyAsNewDocument } from '../../restore/copy';
import { planRestoration, type Restoration } from '../../restore/document';
import { PendingFiles } from '../../restore/pending';
import { readVersion } from '../../versions/read';
import type { Version } from '../../versions/version';

export interface RolledBack extends Pick<Restoration, 'recovered' | 'renewedIds'> {
  documentId: string;
  tag: string;
  /** How many changes of each kind were taken back. */
  restored: Record<Status, number>;
}

/** Takes back the changes that the keys name, or with none the whole document. */
export async function planRollback(
  kernel: Kernel,
  documentId: string,
  tag: string,
  keys: readonly string[] | undefined,
  stage: Stage,
): Promise<Plan<RolledBack>> {
  const comparison = await compareWithNow(kernel, documentId, tag, stage.freeze);
  if (!keys) return planChanges(kernel, comparison, undefined);
  const unique = [...new Set(keys)];
  const changes = findByKeys(comparison.changes, unique).map((change, index) => {
    if (change) return change;
    const message =
      'That block has changed since it was compared, so nothing was restored. Compare again and use the new changeKey.';
    throw new ArchivistError('stale_change', message, { changeKey: unique[index] });
  });
  return planChanges(kernel, comparison, changes);
}

async function planChanges(
  kernel: Kernel,
  comparison: LiveComparison,
  chosen: readonly AnyChange[] | undefined,
): Promise<Plan<RolledBack>> {
  const { past, live } = comparison;
  const { steps, warnings, changes, ...outcome } = await planRestoration(kernel, comparison, chosen);
  const title = titleOf(live.root);
  const what = chosen ? `${chosen.length} ${chosen.length === 1 ? 'change' : 'changes'} in ` : '';
  return {
    summary: `Restore ${what}"${title}" from version "${labelOf(past.version)}"`,
    subject: title,
    steps,
    warnings,
    result: { documentId: live.id, tag: past.version.tag, restored: countByStatus(changes), ...outcome },
  };
}

/** Gives a block the content that it had in a version, which may be of a document that it has left since. */
export async function planBlockState(
  kernel: Kernel,
  { id, documentId, tag }: Record<'id' | 'documentId' | 'tag', string>,
  stage: Stage,
): Promise<Plan<RolledBack>> {
  await stage.freeze();
  const past = await readVersion(kernel, documentId, tag);
  const state = indexSide(past.root).entries.find(({ block }) => block.ID === id)?.block;
  if (!state)
    throw new ArchivistError('not_in_version', `That version has no block ${id}. block_history lists those that do.`, {
      tag,
    });
  const live = await readDocument(kernel, (await placeOfBlock(kernel, id))?.id ?? documentId);
  const present = blockIds(live.root).has(id);
  // As a version of its present document in which only this block is different.
  const root = present
    ? mapNodes(withoutBlocks(live.root, blockIds(state), id), (node) => (node.ID === id ? state : node))
    : past.root;
  if (!present && live.id !== documentId)
    throw new ArchivistError('state_changed', `Block ${id} is being moved. Try again.`);
  const comparison = await compareWithNow(kernel, live.id, { ...past, root, databases: new Map(), assets: [] }, () =>
    Promise.resolve(),
  );
  const entry = comparison.diff.old.entries.find(({ block }) => block.ID === id);
  const concernsBlock = (old: Entry | undefined): boolean =>
    old !== undefined && isWithin(entry, old) && (!old.twin || old === entry);
  return planChanges(
    kernel,
    comparison,
    present ? comparison.changes : comparison.diff.changes.filter(({ old }) => concernsBlock(old)),
  );
}

/** The tree without the blocks that have left a container since, as they are about to be back inside it. */
function withoutBlocks(root: Block, ids: ReadonlySet<string>, except: string): Block {
  const stays = (child: SyNode): boolean =>
    child.ID === except || !ids.has(child.ID ?? '') || blockIds(child as Block).has(except);
  return mapNodes(root, (node) =>
    node.Children?.every(stays) === false ? { ...node, Children: node.Children.filter(stays) } : node,
  );
}

const DATABASES_MIRRORED: Warning = {
  type: 'databases_mirrored',
  message: 'The new document shows the same databases as the original, as they are now.',
};

/** Writes a version beside its document, as a new one. */
export async function planCopy(
  kernel: Kernel,
  documentId: string,
  tag: string,
  title: string | undefined,
): Promise<Plan<{ id: string; title: string } & Pick<Restoration, 'recovered'>>> {
  await flush(kernel);
  const { path } = await locateDocument(kernel, documentId);
  const { version, root, origin } = await readVersion(kernel, documentId, tag);
  const copy = copyAsNewDocument(root, title ?? `${titleOf(root)} (${labelOf(version)})`);
  const files = new PendingFiles(kernel);
  files.addDocument({ path: `${folderOf(path)}/${copy.ID}.sy`, live: undefined, root: copy });
  const { steps, warnings, recovered } = await completeRestore(kernel, files, { origin, whole: true, isCopy: true });
  if (shownDatabases(copy).length > 0) warnings.push(DATABASES_MIRRORED);
  return {
    summary: `Restore version "${labelOf(version)}" as the new document "${titleOf(copy)}"`,
    subject: titleOf(copy),
    steps,
    warnings,
    result: { id: copy.ID, title: titleOf(copy), recovered },
  };
}

function labelOf({ name, created }: Version): string {
  return name ?? timestamp(new Date(created)).replace(/^(....)(..)(..)(..)(..)(..)$/, '$1-$2-$3 $4:$5:$6');
}

import { countByStatus, findChanges, type Status } from '../../blocks/diff';
import { serializeDocument, titleOf } from '../../blocks/document';
import { timestamp } from '../../blocks/ids';
import { ArchivistError } from '../../common/errors';
import { type Plan, type Stage, writeStep } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { locateDocument } from '../../kernel/documents';
import { folderOf } from '../../kernel/paths';
import { flush } from '../../kernel/system';
import { copyAsNewDocument } from '../../restore/copy';
import { planRestoration } from '../../restore/document';
import { readVersion } from '../../versions/read';
import type { Version } from '../../versions/version';
import { compareWithNow } from './compare';

export interface RolledBack {
  documentId: string;
  tag: string;
  /** How many changes of each kind were taken back. */
  restored: Record<Status, number>;
  renewedIds: Record<string, string>;
}

/** Takes back the changes that the keys name, or with none the whole document. */
export async function planRollback(
  kernel: Kernel,
  documentId: string,
  tag: string,
  keys: readonly string[] | undefined,
  stage: Stage,
): Promise<Plan<RolledBack>> {
  const { past, live, diff } = await compareWithNow(kernel, documentId, tag, stage.freeze);
  const unique = keys && [...new Set(keys)];
  const changes =
    unique &&
    findChanges(diff, unique).map((change, index) => {
      if (change) return change;
      const message =
        'That block has changed since it was compared, so nothing was restored. Compare again and use the new changeKey.';
      throw new ArchivistError('stale_change', message, { changeKey: unique[index] });
    });
  const { steps, warnings, renewedIds } = await planRestoration(kernel, live, diff, changes);
  const title = titleOf(live.root);
  const what = changes ? `${changes.length} ${changes.length === 1 ? 'change' : 'changes'} in ` : '';
  return {
    summary: `Restore ${what}"${title}" from version "${labelOf(past.version)}"`,
    subject: title,
    steps,
    warnings,
    result: { documentId, tag, restored: countByStatus(steps.length > 0 ? (changes ?? diff.changes) : []), renewedIds },
  };
}

/** Writes a version beside its document, as a new one. */
export async function planCopy(
  kernel: Kernel,
  documentId: string,
  tag: string,
  title: string | undefined,
): Promise<Plan<{ id: string; title: string }>> {
  await flush(kernel);
  const { path } = await locateDocument(kernel, documentId);
  const { version, root } = await readVersion(kernel, documentId, tag);
  const copy = copyAsNewDocument(root, title ?? `${titleOf(root)} (${labelOf(version)})`);
  return {
    summary: `Restore version "${labelOf(version)}" as the new document "${titleOf(copy)}"`,
    subject: titleOf(copy),
    steps: [writeStep(`${folderOf(path)}/${copy.ID}.sy`, undefined, serializeDocument(copy))],
    result: { id: copy.ID, title: titleOf(copy) },
  };
}

function labelOf({ name, created }: Version): string {
  return name ?? timestamp(new Date(created)).replace(/^(....)(..)(..)(..)(..)(..)$/, '$1-$2-$3 $4:$5:$6');
}

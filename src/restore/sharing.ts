import { boundBlockOf, type DatabaseView } from '../blocks/database';
import { type DatabaseChange, diffDatabases } from '../blocks/database-diff';
import type { Diff } from '../blocks/diff';
import type { Warning } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { databasePath } from '../kernel/paths';
import { type IndexedDocument, indexedDocuments } from '../references/documents';
import { scanReferences } from '../references/scan';
import { auditWorkspace } from '../references/usage';
import { assertNoHiddenUse } from '../references/visible';
import type { AnyChange } from './changes';

/** Which of the databases that these changes concern are shown by other documents too. The warnings name those. */
export async function findSharers(
  kernel: Kernel,
  documentId: string,
  changes: readonly AnyChange[],
): Promise<{ shared: Set<string>; warnings: Warning[] }> {
  const databases = new Map(
    changes.flatMap((change) =>
      change.subject === 'database' ? [[change.was.database.id, change.was.database.name] as const] : [],
    ),
  );
  const others =
    databases.size === 0 ? [] : indexedDocuments(await scanReferences(kernel)).filter(({ id }) => id !== documentId);
  const shared = new Set<string>();
  const warnings: Warning[] = [];
  for (const [id, name = ''] of databases) {
    const sharers = others.filter((document) => document.databases.includes(id));
    if (sharers.length === 0) continue;
    const titles = quoteTitles(sharers);
    const message = `The database "${name}" also changes in ${titles}.`;
    shared.add(id);
    warnings.push({
      type: 'database_shared',
      message,
      name,
      titles,
      documentIds: sharers.map((document) => document.id),
    });
  }
  return { shared, warnings };
}

/** Names the other documents that show the assets which these changes would overwrite. A hidden one forbids it. */
export async function warnOfSharedAssets(
  kernel: Kernel,
  documentId: string,
  changes: readonly AnyChange[],
): Promise<Warning[]> {
  const overwritten = new Set(
    changes.flatMap((change) => (change.subject === 'asset' && change.now ? change.path : [])),
  );
  if (overwritten.size === 0) return [];
  const audit = await auditWorkspace(kernel.unlimited);
  const others = indexedDocuments(audit.index).filter(({ id }) => id !== documentId);
  return audit.assets.flatMap((asset) => {
    const { path, uses } = asset;
    if (!overwritten.has(path)) return [];
    assertNoHiddenUse(audit, kernel.access, asset);
    const users = new Set(uses.flatMap(({ kind, source }) => (kind === 'mention' ? [] : source.path)));
    const sharers = others.filter(
      (other) =>
        kernel.access.allows(other.notebook, 'r') &&
        [other.path, ...other.databases.map(databasePath)].some((file) => users.has(file)),
    );
    const titles = quoteTitles(sharers);
    return titles ? { type: 'asset_shared', message: `${path} also changes in ${titles}.`, path, titles } : [];
  });
}

function quoteTitles(documents: readonly IndexedDocument[]): string {
  return documents.map(({ title }) => `"${title}"`).join(', ');
}

/** Whether a row, column or view may have been added from another document, so that only naming it should remove it. */
export function isOthersWork(change: AnyChange, shared: ReadonlySet<string>, { current }: Diff): boolean {
  if (change.subject !== 'database') return false;
  const { was, now } = change;
  if (change.part === 'settings') return shared.has(was.database.id) && addedViews(change).length > 0;
  if (change.status !== 'added') return false;
  const row = now?.rows.get(change.rowId ?? '');
  const block = row && boundBlockOf(row);
  return (
    shared.has(was.database.id) || (block !== undefined && !current.entries.some((entry) => entry.block.ID === block))
  );
}

/** What is left to take back of others' work. The settings are one change, of which only the new views are theirs. */
export function ownPartOf(change: AnyChange): DatabaseChange[] {
  if (change.subject !== 'database' || change.part !== 'settings') return [];
  const { was, now, position } = change;
  const views = [...(was.database.views ?? []), ...addedViews(change)];
  return diffDatabases({ ...was.database, views }, now?.database, position).filter(({ part }) => part === 'settings');
}

function addedViews({ was, now }: DatabaseChange): DatabaseView[] {
  const known = new Set(was.database.views?.map(({ id }) => id));
  return (now?.database.views ?? []).filter(({ id }) => !known.has(id));
}

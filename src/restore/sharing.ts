import { boundBlockOf } from '../blocks/database';
import type { Diff } from '../blocks/diff';
import type { Warning } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { documentIdAt } from '../kernel/paths';
import { indexedDocuments } from '../references/documents';
import { scanReferences } from '../references/scan';
import { auditWorkspace } from '../references/usage';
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
    const titles = sharers.map(({ title }) => `"${title}"`).join(', ');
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

/** Names whatever else shows the assets that these changes would overwrite. */
export async function warnOfSharedAssets(
  kernel: Kernel,
  documentId: string,
  changes: readonly AnyChange[],
): Promise<Warning[]> {
  const overwritten = new Set(
    changes.flatMap((change) => (change.subject === 'asset' && change.now ? change.path : [])),
  );
  const assets = overwritten.size === 0 ? [] : (await auditWorkspace(kernel)).assets;
  return assets.flatMap(({ path, uses }) => {
    const sources = new Set(overwritten.has(path) ? uses.map(({ source }) => source) : []);
    const others = [...sources].filter(
      (source) => source.type === 'document' && documentIdAt(source.path) !== documentId,
    );
    const titles = others.map(({ title = '' }) => `"${title}"`).join(', ');
    return titles ? { type: 'asset_shared', message: `${path} also changes in ${titles}.`, path, titles } : [];
  });
}

/** Whether a row, column or view may have been added from another document, so that only naming it should remove it. */
export function isOthersWork(change: AnyChange, shared: ReadonlySet<string>, { current }: Diff): boolean {
  if (change.subject !== 'database') return false;
  const { was, now } = change;
  if (change.part === 'settings') {
    const known = new Set(was.database.views?.map(({ id }) => id));
    return shared.has(was.database.id) && (now?.database.views ?? []).some(({ id }) => !known.has(id));
  }
  if (change.status !== 'added') return false;
  const row = now?.rows.get(change.rowId ?? '');
  const block = row && boundBlockOf(row);
  return (
    shared.has(was.database.id) || (block !== undefined && !current.entries.some((entry) => entry.block.ID === block))
  );
}

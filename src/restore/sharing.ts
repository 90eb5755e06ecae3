import { boundBlockOf } from '../blocks/database';
import type { Diff } from '../blocks/diff';
import type { Warning } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { indexedDocuments } from '../references/documents';
import { scanReferences } from '../references/scan';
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

/** Whether a row or column may have been added from another document, so that only naming it should remove it. */
export function isOthersWork(change: AnyChange, shared: ReadonlySet<string>, { current }: Diff): boolean {
  if (change.subject !== 'database' || change.status !== 'added') return false;
  const row = change.now?.rows.get(change.rowId ?? '');
  const block = row && boundBlockOf(row);
  return (
    shared.has(change.was.database.id) ||
    (block !== undefined && !current.entries.some((entry) => entry.block.ID === block))
  );
}

import { type Diff, isOnlyRenewed, type Status, unchangedLeaves } from '../../blocks/diff';
import type { Entry } from '../../blocks/entry';
import { type AnyChange, identityOf } from '../../restore/changes';

/** A block that only got a new ID is set apart, since one paste can renew thousands. */
export type Kind = Status | 'renewed';

export const KINDS: readonly Kind[] = ['added', 'removed', 'modified', 'moved', 'renewed'];

export type Layout = 'unified' | 'split';

export interface ChangeRow {
  type: 'change';
  key: string;
  kind: Kind;
  change: AnyChange;
}

export type Row =
  ChangeRow | { type: 'same'; key: string; entry: Entry } | { type: 'fold'; key: string; entries: Entry[] };

/** Folding so few would take as much room as showing them. */
const SHORTEST_FOLD = 2;

export function toChangeRows(changes: readonly AnyChange[]): ChangeRow[] {
  return changes.map((change) => ({
    type: 'change',
    key: identityOf(change),
    kind: !change.subject && isOnlyRenewed(change) ? 'renewed' : change.status,
    change,
  }));
}

/** The changes with the unchanged blocks between them, folded unless their run's key is in `unfolded`. */
export function withContext(diff: Diff, changes: readonly ChangeRow[], unfolded: ReadonlySet<string>): Row[] {
  const steady = unchangedLeaves(diff);
  const rows: Row[] = [];
  let next = 0;
  const catchUp = (position: number): void => {
    const from = next;
    while ((steady[next]?.order ?? Infinity) < position) next++;
    const entries = steady.slice(from, next);
    const key = `fold:${entries[0]?.block.ID ?? ''}`;
    if (entries.length >= SHORTEST_FOLD && !unfolded.has(key)) rows.push({ type: 'fold', key, entries });
    else for (const entry of entries) rows.push({ type: 'same', key: `same:${entry.block.ID}`, entry });
  };
  for (const row of changes) {
    catchUp(row.change.position);
    rows.push(row);
  }
  catchUp(Infinity);
  return rows;
}

import { type Change, type Diff, isOnlyRenewed, type Status, unchangedLeaves } from '../../blocks/diff';
import type { Entry } from '../../blocks/entry';

/** A block that only got a new ID is set apart, since one paste can renew thousands. */
export type Kind = Status | 'renewed';

export const KINDS: readonly Kind[] = ['added', 'removed', 'modified', 'moved', 'renewed'];

export type Layout = 'unified' | 'split';

export interface ChangeRow {
  type: 'change';
  key: string;
  kind: Kind;
  change: Change;
}

export type Row =
  ChangeRow | { type: 'same'; key: string; entry: Entry } | { type: 'fold'; key: string; entries: Entry[] };

/** Folding so few would take as much room as showing them. */
const SHORTEST_FOLD = 2;

export function toChangeRows({ changes }: Diff): ChangeRow[] {
  return changes.map((change) => ({
    type: 'change',
    key: `${change.status}:${(change.current ?? change.old).block.ID}`,
    kind: isOnlyRenewed(change) ? 'renewed' : change.status,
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

import { type DatabaseChange, databaseChangeHash } from '../blocks/database-diff';
import { type Change, changeHash, type Diff } from '../blocks/diff';
import { type Bytes, sha256 } from '../common/bytes';

/** An asset of a version whose file was overwritten or deleted since. */
export interface AssetChange {
  readonly subject: 'asset';
  readonly status: 'modified' | 'removed';
  /** Like `assets/a.png`. */
  readonly path: string;
  /** Where it lies in the workspace, which may be a notebook's own folder. */
  readonly file: string;
  readonly was: Bytes;
  readonly now: Bytes | undefined;
  readonly position: number;
}

/** A change of a document, or of something that it shows. */
export type AnyChange = Change | DatabaseChange | AssetChange;

export interface Comparison {
  diff: Diff;
  /** All kinds, in reading order. */
  changes: readonly AnyChange[];
}

/** Says which change it is, and stays the same while that is edited further. */
export function identityOf(change: AnyChange): string {
  if (change.subject === 'database')
    return `${change.status}:${[change.was.database.id, change.part, change.rowId, change.columnId].filter(Boolean).join('/')}`;
  return `${change.status}:${change.subject === 'asset' ? change.path : (change.current ?? change.old).block.ID}`;
}

/** Its identity, and a hash of what restoring it would overwrite and bring back. An edit after the review changes it. */
export function keyOf(change: AnyChange): string {
  return `${identityOf(change)}:${hashOf(change).slice(0, 16)}`;
}

function hashOf(change: AnyChange): string {
  if (change.subject === 'database') return databaseChangeHash(change);
  return change.subject === 'asset' ? sha256(change.now ?? '') : changeHash(change);
}

/** The changes that the keys still name, in the order of the keys. Only those named are hashed. */
export function findByKeys(changes: readonly AnyChange[], keys: readonly string[]): (AnyChange | undefined)[] {
  const byIdentity = new Map(changes.map((change) => [identityOf(change), change]));
  return keys.map((key) => {
    const change = byIdentity.get(key.slice(0, key.lastIndexOf(':')));
    return change && keyOf(change) === key ? change : undefined;
  });
}

import { ArchivistError } from '../common/errors';

/** `named` is ours; `tagged` is a snapshot that the user tagged in SiYuan; `operation` is a pre-image in the journal. */
export type Source = 'named' | 'sisyphus' | 'tagged' | 'snapshot' | 'history' | 'operation';

/** A legacy version is an old Sisyphus node that does not say which document it is for. */
export type Scope = 'document' | 'global' | 'legacy';

export interface Version {
  /** Stable, and all that is needed to read the version again. */
  tag: string;
  source: Source;
  /** Milliseconds since 1970. */
  created: number;
  name?: string;
  scope?: Scope;
  snapshotId?: string;
}

export interface NamedVersion extends Version {
  name: string;
  scope: Scope;
}

export function isNamed(version: Version): version is NamedVersion {
  return version.name !== undefined;
}

/** A snapshot that a named version made has the same content a moment earlier, so ties put the named one first. */
export function newestFirst(a: Version, b: Version): number {
  return b.created - a.created || Number(isNamed(b)) - Number(isNamed(a)) || (a.tag < b.tag ? 1 : -1);
}

const OWNED_TAG = /^(archivist|sisyphustimeline|snapshot|history|before)_(global|\d{14}-[a-z0-9]{7})_(.+)$/;

export interface TagParts {
  prefix: string;
  /** A document's ID, or `global`. */
  owner: string;
  rest: string;
}

/** Our tags and Sisyphus's say whose they are. Any other is the user's own tag on a snapshot. */
export function splitTag(tag: string): TagParts | undefined {
  const [, prefix, owner, rest] = OWNED_TAG.exec(tag) ?? [];
  return prefix && owner && rest ? { prefix, owner, rest } : undefined;
}

export function versionNotFound(tag: string, documentId: string | undefined): ArchivistError {
  const owner = splitTag(tag)?.owner ?? 'global';
  const message =
    owner === 'global' || owner === documentId
      ? `There is no version with the tag "${tag}". list_versions gives the tags that exist.`
      : `The version "${tag}" belongs to document ${owner}. Give that as documentId.`;
  return new ArchivistError('node_not_found', message, { tag });
}

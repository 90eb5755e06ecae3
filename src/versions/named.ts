import type { Warning } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { oncePerPass } from '../kernel/pass';
import { listTags } from '../kernel/repo';
import { listRecords, readRecord, type StoredRecord } from './records';
import { isSisyphusTag, readSisyphusIndex, SISYPHUS_ROOT_MARKER, sisyphusName, type SisyphusNode } from './sisyphus';
import { describeTags, type TagFacts } from './tags';
import { type NamedVersion, type Source, splitTag, versionNotFound } from './version';

export interface FoundVersion {
  version: NamedVersion;
  /** Absent for a tag that we have never renamed or linked. */
  stored?: StoredRecord;
}

/** The named versions that concern a document, or with none the global ones: ours, Sisyphus's and the user's tags. */
export async function listNamed(
  kernel: Kernel,
  documentId: string | undefined,
  warnings: Warning[],
): Promise<NamedVersion[]> {
  const [tags, ...records] = await Promise.all([
    listTags(kernel),
    ...ownersFor(documentId).map((owner) =>
      oncePerPass(kernel, `records of ${owner}`, () => listRecords(kernel, owner, warnings)),
    ),
  ]);
  // The document's own record wins over a global one.
  const recorded = new Map(
    records
      .flat()
      .toReversed()
      .map((stored) => [stored.record.tag, fromRecord(stored)]),
  );
  const others = tags.filter(({ name }) => !recorded.has(name) && concerns(name, documentId));
  return [...recorded.values(), ...(await fromTags(kernel, await describeTags(kernel, others), documentId))];
}

export async function findNamed(kernel: Kernel, tag: string, documentId: string | undefined): Promise<FoundVersion> {
  if (!concerns(tag, documentId)) throw versionNotFound(tag, documentId);
  for (const owner of ownersFor(documentId)) {
    const stored = await readRecord(kernel, owner, tag);
    if (stored) return { version: fromRecord(stored), stored };
  }
  // Only a listed name becomes a path.
  const listed = (await listTags(kernel)).filter(({ name }) => name === tag);
  const [version] = await fromTags(kernel, await describeTags(kernel, listed), documentId);
  if (!version) throw versionNotFound(tag, documentId);
  return { version };
}

function ownersFor(documentId: string | undefined): string[] {
  return documentId ? [documentId, 'global'] : ['global'];
}

function concerns(tag: string, documentId: string | undefined): boolean {
  return tag !== SISYPHUS_ROOT_MARKER && ownersFor(documentId).includes(splitTag(tag)?.owner ?? 'global');
}

function sourceOf(tag: string): Source {
  if (isSisyphusTag(tag)) return 'sisyphus';
  return splitTag(tag)?.prefix === 'archivist' ? 'named' : 'tagged';
}

function fromRecord({ record: { tag, name, created, snapshotId }, owner }: StoredRecord): NamedVersion {
  return { tag, source: sourceOf(tag), name, scope: owner === 'global' ? 'global' : 'document', created, snapshotId };
}

async function fromTags(
  kernel: Kernel,
  tags: readonly TagFacts[],
  documentId: string | undefined,
): Promise<NamedVersion[]> {
  const indexed = documentId && tags.some(({ tag }) => isSisyphusTag(tag));
  const index = indexed ? await readSisyphusIndex(kernel, documentId) : new Map<string, SisyphusNode>();
  return tags.map(({ tag, snapshotId, memo, created }): NamedVersion => {
    const source = sourceOf(tag);
    const owner = splitTag(tag)?.owner;
    const scope = owner === undefined || owner === 'global' ? 'global' : 'document';
    if (source !== 'sisyphus') return { tag, source, name: tag, scope, created, snapshotId };
    const node = index.get(tag);
    const name = node?.name ?? sisyphusName(tag, memo);
    return {
      tag,
      source,
      name,
      scope: owner ? scope : node ? 'document' : 'legacy',
      created: node?.created ?? created,
      snapshotId,
    };
  });
}

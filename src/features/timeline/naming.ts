import { databasesOf } from '../../blocks/database';
import { titleOf } from '../../blocks/document';
import { inParallel } from '../../common/async';
import { randomHex, toBytes } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import { encodeRecord } from '../../common/json';
import { pauseEditors } from '../../journal/pause';
import { type Plan, type Stage, type Step, type Warning, writeStep } from '../../journal/plan';
import { type Kernel, Refusal } from '../../kernel/client';
import { readDocument } from '../../kernel/documents';
import { readFile } from '../../kernel/files';
import { databasePath } from '../../kernel/paths';
import { createSnapshot, tagPath } from '../../kernel/repo';
import { flush, readKernelSettings } from '../../kernel/system';
import { findNamed } from '../../versions/named';
import { databaseCopy, DOCUMENT_COPY, RECORD_FILE, versionFolder, type VersionRecord } from '../../versions/records';
import { type NamedVersion, splitTag } from '../../versions/version';

// Saving, renaming, linking and deleting named versions. None of it writes into a document.

type NodePlan = Promise<Plan<{ node: NamedVersion }>>;

/** A version of one document, or with none of the whole workspace. */
export async function planSave(kernel: Kernel, name: string, documentId: string | undefined, stage: Stage): NodePlan {
  const { hasRepoKey } = await readKernelSettings(kernel);
  if (!documentId && !hasRepoKey) {
    const next =
      "Set one up in the Timeline dock or in SiYuan's settings, or save a version of one document, which needs none.";
    throw new ArchivistError(
      'repo_key_missing',
      `A workspace version is a SiYuan snapshot, which needs a data repo key. ${next}`,
    );
  }
  // Long enough to catch the last key, but not for the snapshot, which can take a while.
  await (stage.preview ? flush(kernel) : (await pauseEditors(kernel)).resume());

  const owner = documentId ?? 'global';
  const record: VersionRecord = { tag: `archivist_${owner}_${randomHex(12)}`, name, created: Date.now() };
  const folder = versionFolder(owner, record.tag);
  const steps: Step[] = [];
  const warnings: Warning[] = [];
  let of = 'the workspace';
  if (documentId) {
    const { path, bytes, root } = await readDocument(kernel, documentId);
    const databases = await inParallel(databasesOf(root), async (id) => {
      const database = await readFile(kernel, databasePath(id));
      if (database) steps.push(writeStep(`${folder}/${databaseCopy(id)}`, undefined, database));
      return database ? [id] : [];
    });
    steps.push(writeStep(`${folder}/${DOCUMENT_COPY}`, undefined, bytes));
    record.copy = { path, databases: databases.flat() };
    of = `"${titleOf(root)}"`;
  }
  if (hasRepoKey && !stage.preview) {
    try {
      record.snapshotId = await createSnapshot(kernel, `Archivist: ${name}`);
      steps.push(writeStep(tagPath(record.tag), undefined, toBytes(record.snapshotId)));
    } catch (error) {
      if (!documentId || !(error instanceof Refusal)) throw error;
      warnings.push({
        type: 'snapshot_failed',
        message: `The version is saved, but no snapshot protects its assets. ${error.message}`,
      });
    }
  }
  steps.push(writeStep(`${folder}/${RECORD_FILE}`, undefined, encodeRecord(record)));
  const { tag, created, snapshotId } = record;
  const node: NamedVersion = {
    tag,
    source: 'named',
    name,
    scope: documentId ? 'document' : 'global',
    created,
    snapshotId,
  };
  return { summary: `Save version "${name}" of ${of}`, subject: name, steps, warnings, result: { node } };
}

export async function planRename(kernel: Kernel, tag: string, documentId: string | undefined, name: string): NodePlan {
  const { version, stored } = await findNamed(kernel, tag, documentId);
  const owner = stored?.owner ?? (version.scope === 'document' ? documentId : undefined) ?? 'global';
  const record = { ...recordFor(version), ...stored?.record, name };
  return {
    summary: `Rename version "${version.name}" to "${name}"`,
    subject: name,
    steps: [writeStep(`${versionFolder(owner, tag)}/${RECORD_FILE}`, stored?.bytes, encodeRecord(record))],
    result: { node: { ...version, name, scope: owner === 'global' ? 'global' : 'document' } },
  };
}

/** Gives a legacy Sisyphus node to a document, or with none to the workspace. Its tag stays as it is. */
export async function planLink(kernel: Kernel, tag: string, documentId: string | undefined): NodePlan {
  const { version } = await findNamed(kernel, tag, documentId);
  if (version.scope !== 'legacy')
    throw new ArchivistError('state_changed', `Version "${version.name}" is already linked.`);
  return {
    summary: `Link version "${version.name}" to ${documentId ? `document ${documentId}` : 'the workspace'}`,
    subject: version.name,
    steps: [
      writeStep(
        `${versionFolder(documentId ?? 'global', tag)}/${RECORD_FILE}`,
        undefined,
        encodeRecord(recordFor(version)),
      ),
    ],
    result: { node: { ...version, scope: documentId ? 'document' : 'global' } },
  };
}

function recordFor({ tag, name, created, snapshotId }: NamedVersion): VersionRecord {
  return { tag, name, created, snapshotId };
}

export async function planDelete(
  kernel: Kernel,
  tag: string,
  documentId: string | undefined,
  stage: Stage,
): Promise<Plan<{ snapshotRetained: true }>> {
  const { version, stored } = await findNamed(kernel, tag, documentId);
  const steps: Step[] = stored ? [{ kind: 'move', from: stored.folder, to: stage.trashPath(stored.folder) }] : [];
  // Other documents may link the same legacy node, so the link goes and the tag stays.
  const onlyLinked = stored && version.scope === 'document' && !splitTag(tag);
  const ref = onlyLinked ? undefined : await readFile(kernel, tagPath(version.tag));
  if (ref) steps.push(writeStep(tagPath(version.tag), ref, undefined));
  return {
    summary: `Delete version "${version.name}"`,
    subject: version.name,
    steps,
    result: { snapshotRetained: true },
  };
}

import { parseDocument } from '../blocks/document';
import { blockIds } from '../blocks/ids';
import { inParallel } from '../common/async';
import { type Bytes, sha256 } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import { encodeRecord } from '../common/json';
import type { Kernel } from '../kernel/client';
import { idsHeldElsewhere, placeOfBlock } from '../kernel/documents';
import { exists, listFolder, readFile } from '../kernel/files';
import { assertUsable, findNotebook } from '../kernel/notebooks';
import { childFolderOf, documentIdAt } from '../kernel/paths';
import { documentIdsOf, holdsContent } from './apply';
import { OPERATIONS, PENDING, recordPath, tagBefore, UNDONE } from './layout';
import { type Move, type Plan, type Stage, type Step, type Warning, type Write, writesOf, writeStep } from './plan';
import { findOperation, type Operation, operationNotFound, type RecordedWrite } from './records';

/** How one recorded step stands now: the step that takes it back, or what is in the way. */
type Reversal = { step: Step; obstacle?: undefined } | { step?: Step; obstacle: ArchivistError; untouched?: boolean };

/**
 * Plans the operation that takes another back. It refuses rather than overwrite a later edit.
 * An interrupted operation is rolled back as far as it got, around such edits.
 */
export async function planUndo(kernel: Kernel, operationId: string, stage: Stage): Promise<Plan<{ undone: string }>> {
  const finished = await findOperation(kernel, OPERATIONS, operationId);
  const operation = finished ?? (await findOperation(kernel, PENDING, operationId));
  if (!operation) throw operationNotFound(operationId);
  const marker = recordPath(UNDONE, operationId);
  if (await exists(kernel, marker)) {
    throw new ArchivistError(
      'already_undone',
      `Operation ${operationId} is already undone. To redo it, undo the undo.`,
    );
  }
  if (operation.steps.some((step) => step.kind === 'write' && step.path.startsWith('data/'))) await stage.freeze();

  const reversals = await inParallel(operation.steps, (step) =>
    step.kind === 'move' ? reverseMove(kernel, step) : reverseWrite(kernel, operation, step),
  );
  const warnings: Warning[] = [];
  for (const reversal of reversals) {
    if (reversal.obstacle && finished) throw reversal.obstacle;
    if (reversal.obstacle && !reversal.untouched)
      warnings.push({ type: 'left_alone', message: reversal.obstacle.message });
  }
  const steps = reversals.flatMap((reversal) => reversal.step ?? []).reverse();
  await assertRestorable(kernel, writesOf(steps));

  // As a step, the mark goes away again when this undo is undone.
  steps.push(writeStep(marker, undefined, encodeRecord({ operationId })));
  if (!finished)
    steps.push({ kind: 'move', from: recordPath(PENDING, operationId), to: recordPath(OPERATIONS, operationId) });
  const summary = `Undo: ${operation.summary}`;
  return { summary, subject: operation.subject, steps, warnings, undoes: operationId, result: { undone: operationId } };
}

async function reverseMove(kernel: Kernel, { from, to }: Move): Promise<Reversal> {
  const [arrived, occupied] = await Promise.all([exists(kernel, to), exists(kernel, from)]);
  if (arrived && !occupied) return { step: { kind: 'move', from: to, to: from } };
  const problem = arrived
    ? `Another file is at ${from} now. Move it away first.`
    : `${to} is gone, so it cannot be put back.`;
  return { obstacle: new ArchivistError('state_changed', problem, { path: from }), untouched: occupied && !arrived };
}

async function reverseWrite(
  kernel: Kernel,
  { operationId, subject }: Operation,
  write: RecordedWrite,
): Promise<Reversal> {
  const documentId = documentIdAt(write.path);
  const [{ path, found }, before] = await Promise.all([findFile(kernel, write.path), readImage(kernel, write.before)]);
  const { after } = write;
  const asWritten =
    after && 'sha256' in after
      ? found !== undefined && sha256(found) === after.sha256
      : holdsContent(path, found, await readImage(kernel, after?.image));
  if (asWritten) return { step: writeStep(path, found, before) };

  const tag = documentId && before && found ? tagBefore(documentId, operationId) : undefined;
  const what = documentId ? `The document "${subject}"` : path;
  const message = found
    ? `${what} was edited after that operation, and undo never overwrites later edits.`
    : `${what} was deleted after that operation. Bring it back first.`;
  const advice = tag ? ` Compare it with version ${tag} and restore what you need.` : '';
  return {
    obstacle: new ArchivistError('state_changed', message + advice, { path, documentId, tag }),
    untouched: holdsContent(path, found, before),
    // Written as it is, since a crash may have cost it its index.
    step: documentId && found ? writeStep(path, found, found) : undefined,
  };
}

/** A document is followed by its ID if it has moved since. */
async function findFile(kernel: Kernel, recordedPath: string): Promise<{ path: string; found: Bytes | undefined }> {
  const documentId = documentIdAt(recordedPath);
  const found = await readFile(kernel, recordedPath);
  if (!documentId) return { path: recordedPath, found };
  const place = found ? undefined : await placeOfBlock(kernel, documentId);
  const path = place?.id === documentId ? place.path : recordedPath;
  const notebook = await findNotebook(kernel, path.split('/')[1] ?? '');
  if (notebook) assertUsable(notebook);
  return { path, found: found ?? (await readFile(kernel, path)) };
}

async function readImage(kernel: Kernel, path: string | undefined): Promise<Bytes | undefined> {
  const image = path === undefined ? undefined : await readFile(kernel, path);
  if (path === undefined || image) return image;
  throw new ArchivistError('version_missing', `The copy ${path} is gone from the journal, so this cannot be undone.`);
}

/** An undo gives back the very bytes, so it cannot renew an ID or orphan a document as a restore would. */
async function assertRestorable(kernel: Kernel, writes: readonly Write[]): Promise<void> {
  const documents = writes.filter((write) => documentIdAt(write.path));
  const documentIds = new Set(documentIdsOf(documents));
  const idsIn = (file: Bytes | undefined): Set<string> => (file ? blockIds(parseDocument(file)) : new Set());
  await inParallel(documents, async ({ path, before, after }) => {
    const children = after ? [] : await listFolder(kernel, childFolderOf(path));
    if (children.some(({ name }) => name.endsWith('.sy') && !documentIds.has(name.slice(0, -3)))) {
      throw new ArchivistError('state_changed', `${path} has got child documents since. Move them away first.`, {
        path,
      });
    }
    const present = idsIn(before);
    const [taken] = await idsHeldElsewhere(
      kernel,
      [...idsIn(after)].filter((id) => !present.has(id)),
      documentIds,
    );
    if (taken) {
      const message = `Block ${taken} lives in another document now. Restore the earlier version from the timeline instead.`;
      throw new ArchivistError('state_changed', message, { path });
    }
  });
}

import { attribute, BINDINGS } from '../blocks/attributes';
import { parseDatabase } from '../blocks/database';
import { parseDocument, titleOf } from '../blocks/document';
import { blockIds } from '../blocks/ids';
import { walkBlocks } from '../blocks/node';
import { inParallel } from '../common/async';
import { type Bytes, sameBytes, sha256 } from '../common/bytes';
import { ArchivistError, tolerate } from '../common/errors';
import { encodeRecord } from '../common/json';
import type { Kernel } from '../kernel/client';
import { idsHeldElsewhere } from '../kernel/documents';
import { exists, leastAge, listFolder, readFile } from '../kernel/files';
import { childFolderOf, databaseIdAt, documentIdAt } from '../kernel/paths';
import { MIRROR_INDEX } from '../kernel/rearrange';
import { isNotebookSettings, revertSettings } from '../kernel/sorting';
import { documentIdsOf, holdsContent } from './apply';
import { sameSetup } from './database-setup';
import { OPERATIONS, PENDING, recordPath, tagBefore, UNDONE } from './layout';
import { findNewborn } from './nursery';
import { Places } from './places';
import { type Move, type Plan, type Stage, type Step, type Warning, type Write, writesOf, writeStep } from './plan';
import { findOperation, type Operation, operationNotFound, type RecordedWrite } from './records';

/** How long after its record was stored the kernel may still have been at work on an operation that was cut off. */
const HANDOVER_TIME = 10_000;

/** How one recorded step stands now: the step that takes it back, or what is in the way. */
interface Reversal {
  step?: Step;
  obstacle?: ArchivistError;
  /** The step was never made. */
  untouched?: boolean;
  /** The rest can be undone without it. */
  minor?: boolean;
}

/**
 * Plans the operation that takes another back. It refuses rather than overwrite a later edit.
 * An interrupted operation is rolled back as far as it got, around such edits.
 */
export async function planUndo(kernel: Kernel, operationId: string, stage: Stage): Promise<Plan<{ undone: string }>> {
  const finished = await findOperation(kernel, OPERATIONS, operationId);
  const operation = finished ?? (await findPending(kernel, operationId));
  const marker = recordPath(UNDONE, operationId);
  if (await exists(kernel, marker)) {
    throw new ArchivistError(
      'already_undone',
      `Operation ${operationId} is already undone. To redo it, undo the undo.`,
    );
  }
  if (operation.steps.some((step) => (step.kind === 'move' ? documentIdAt(step.from) : step.path.startsWith('data/'))))
    await stage.freeze();

  const places = await Places.of(kernel, operation);
  const reversals = await inParallel(operation.steps, (step) =>
    step.kind === 'move' ? reverseMove(kernel, places, step) : reverseWrite(kernel, places, operation, step),
  );
  await spareParents(kernel, reversals);
  const warnings: Warning[] = [];
  for (const reversal of reversals) {
    if (reversal.obstacle && finished && !reversal.minor) throw reversal.obstacle;
    if (reversal.obstacle && !reversal.untouched)
      warnings.push({ type: 'left_alone', message: reversal.obstacle.message });
  }
  const steps = reversals.flatMap((reversal) => reversal.step ?? []).reverse();
  await assertIdsFree(kernel, writesOf(steps));

  // As a step, the mark goes away again when this undo is undone.
  steps.push(writeStep(marker, undefined, encodeRecord({ operationId })));
  if (!finished)
    steps.push({ kind: 'move', from: recordPath(PENDING, operationId), to: recordPath(OPERATIONS, operationId) });
  const summary = `Undo: ${operation.summary}`;
  return { summary, subject: operation.subject, steps, warnings, undoes: operationId, result: { undone: operationId } };
}

/** With any document that the kernel made for it and never got to name. */
async function findPending(kernel: Kernel, operationId: string): Promise<Operation> {
  const operation = await findOperation(kernel, PENDING, operationId);
  if (!operation) throw operationNotFound(operationId);
  for (const path of await findNewborn(kernel, operation.nursery))
    operation.steps.push({ kind: 'write', path, unobserved: true });
  return operation;
}

async function reverseMove(kernel: Kernel, places: Places, move: Move): Promise<Reversal> {
  const [from, to] = await Promise.all([places.ofNewcomer(move.from), places.ofNewcomer(move.to)]);
  const blocked = (problem: string): ArchivistError =>
    new ArchivistError('state_changed', problem, { path: move.from });
  if (!from) return { obstacle: orphaned(move.from) };
  const [arrived, occupied] = await Promise.all([to !== undefined && exists(kernel, to), exists(kernel, from)]);
  if (!to || !arrived)
    return { obstacle: blocked(`${move.to} is gone, so it cannot be put back.`), untouched: occupied, minor: occupied };
  if (occupied) return { obstacle: blocked(`Another file is at ${from} now. Move it away first.`) };
  if (documentIdAt(to) && from.startsWith(`${childFolderOf(to)}/`))
    return { obstacle: blocked(`The former parent of ${to} is inside it now. Move that out first.`) };
  return { step: { kind: 'move', from: to, to: from } };
}

function orphaned(path: string): ArchivistError {
  return new ArchivistError('state_changed', `The parent document of ${path} is gone. Bring it back first.`, { path });
}

async function reverseWrite(
  kernel: Kernel,
  places: Places,
  operation: Operation,
  write: RecordedWrite,
): Promise<Reversal> {
  const { operationId } = operation;
  const documentId = documentIdAt(write.path);
  const [{ path, found }, before, image] = await Promise.all([
    places.find(write.path),
    readImage(kernel, write.before),
    readImage(kernel, write.after && 'image' in write.after ? write.after.image : undefined),
  ]);
  if (!path) return before ? { obstacle: orphaned(write.path) } : {};
  const asWritten = write.unobserved
    ? !found || (await changedWith(kernel, path, operationId))
    : write.after && 'sha256' in write.after
      ? found !== undefined && sha256(found) === write.after.sha256
      : (await holdsContent(path, found, image)) && !hasFinerEdit(path, found, image);
  if (asWritten) return found || before ? { step: writeStep(path, found, before) } : {};

  // Every new document changes the order, and every new database block the index, so these must not stand in the way.
  const incidental = operation.steps.some((step) => documentIdAt(step.kind === 'move' ? step.from : step.path));
  if (isNotebookSettings(path) && !write.unobserved) {
    const { content, contested } = revertSettings(before, image, found);
    if (incidental || !contested) return sameBytes(content, found) ? {} : { step: writeStep(path, found, content) };
  }

  const tag = documentId && before && found ? tagBefore(documentId, operationId) : undefined;
  const what = documentId ? `The document "${titleIn(found ?? image ?? before) ?? documentId}"` : path;
  const message = found
    ? `${what} was edited after that operation, and undo never overwrites later edits.`
    : `${what} was deleted after that operation. Bring it back first.`;
  const advice = tag ? ` Compare it with version ${tag} and restore what you need.` : '';
  return {
    obstacle: new ArchivistError('state_changed', message + advice, { path, documentId, tag }),
    untouched: await holdsContent(path, found, before),
    minor: path === MIRROR_INDEX,
    // Written as it is, since a crash may have cost it its index.
    step: documentId && found ? writeStep(path, found, found) : undefined,
  };
}

function titleIn(document: Bytes | undefined): string | undefined {
  try {
    return document && titleOf(parseDocument(document));
  } catch (error) {
    return tolerate('document_damaged')(error);
  }
}

/** Work that no comparison shows, and that the earlier bytes would still take away. */
function hasFinerEdit(path: string, found: Bytes | undefined, image: Bytes | undefined): boolean {
  if (!found || !image || sameBytes(found, image)) return false;
  if (databaseIdAt(path)) return !sameSetup(parseDatabase(image), parseDatabase(found));
  const known = new Set(bindingsIn(image));
  return bindingsIn(found).some((binding) => !known.has(binding));
}

function bindingsIn(document: Bytes): string[] {
  const bindings: string[] = [];
  walkBlocks(parseDocument(document), (block) => {
    for (const name of BINDINGS)
      for (const target of attribute(block, name).split(',')) if (target) bindings.push(`${block.ID} ${target}`);
  });
  return bindings;
}

/** Whether a file last changed as the operation was cut off. Nothing else tells the kernel's work from a later edit. */
async function changedWith(kernel: Kernel, path: string, operationId: string): Promise<boolean> {
  const [file = 0, record = 0] = await Promise.all(
    [path, recordPath(PENDING, operationId)].map((each) => leastAge(kernel, [each])),
  );
  return record - file <= HANDOVER_TIME;
}

async function readImage(kernel: Kernel, path: string | undefined): Promise<Bytes | undefined> {
  const image = path === undefined ? undefined : await readFile(kernel, path);
  if (path === undefined || image) return image;
  throw new ArchivistError('version_missing', `The copy ${path} is gone from the journal, so this cannot be undone.`);
}

/** A document that would be removed stays if it has a child that stays. */
async function spareParents(kernel: Kernel, reversals: readonly Reversal[]): Promise<void> {
  const removals = reversals.flatMap((reversal) => {
    const { step } = reversal;
    return step?.kind === 'write' && !step.after && documentIdAt(step.path) ? { reversal, path: step.path } : [];
  });
  const listings = await inParallel(removals, async (removal) => ({
    ...removal,
    children: await listFolder(kernel, childFolderOf(removal.path)),
  }));
  const going = new Set(removals.map(({ path }) => path));
  for (const { reversal, path, children } of listings.sort((a, b) => b.path.length - a.path.length)) {
    if (children.every(({ name }) => !name.endsWith('.sy') || going.has(`${childFolderOf(path)}/${name}`))) continue;
    going.delete(path);
    reversal.step = undefined;
    const message = `${path} has got child documents since. Move them away first.`;
    reversal.obstacle = new ArchivistError('state_changed', message, { path });
  }
}

/** An undo gives back the very bytes, so it cannot renew an ID as a restore would. */
async function assertIdsFree(kernel: Kernel, writes: readonly Write[]): Promise<void> {
  const documents = writes.filter((write) => documentIdAt(write.path));
  const documentIds = new Set(documentIdsOf(documents));
  const idsOf = (file: Bytes | undefined): string[] => (file ? [...blockIds(parseDocument(file))] : []);
  const present = new Set(documents.flatMap(({ before }) => idsOf(before)));
  const returning = documents.flatMap(({ after }) => idsOf(after)).filter((id) => !present.has(id));
  const [taken] = await idsHeldElsewhere(kernel, returning, documentIds);
  if (taken) {
    const message = `Block ${taken} lives in another document now. Restore the earlier version from the timeline instead.`;
    throw new ArchivistError('state_changed', message, { blockId: taken });
  }
}

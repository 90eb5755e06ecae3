import { parseDatabase } from '../blocks/database';
import { diffDatabases } from '../blocks/database-diff';
import { diffing } from '../blocks/diff';
import { parsing } from '../blocks/document';
import { inParallel, type Job } from '../common/async';
import { type Bytes, sameBytes, toText } from '../common/bytes';
import { ArchivistError, isError } from '../common/errors';
import { inSlices } from '../common/slices';
import type { Kernel } from '../kernel/client';
import { indexedIds } from '../kernel/documents';
import { exists, moveFile, readFile, removeFile, writeFile } from '../kernel/files';
import { childFolderOf, databaseIdAt, documentIdAt } from '../kernel/paths';
import { clearEditorHistory, indexDocuments, reloadFileTree, unindexDocuments, writeDatabase } from '../kernel/refresh';
import { moveDocuments, reindexReferrers, removeEmptiedFolders } from '../kernel/rearrange';
import { isNotebookSettings } from '../kernel/sorting';
import { movesOf, type Step, type Write, writesOf, writeStep } from './plan';

/** Whether a file still holds this content. The kernel rewrites a document or database as it loads it: no edit. */
export async function holdsContent(
  path: string,
  found: Bytes | undefined,
  expected: Bytes | undefined,
): Promise<boolean> {
  if (sameBytes(found, expected)) return true;
  if (!found || !expected) return false;
  try {
    if (databaseIdAt(path)) return diffDatabases(parseDatabase(expected), parseDatabase(found), 0).length === 0;
    if (!documentIdAt(path)) return false;
    const [wanted, held] = [await inSlices(parsing(expected)), await inSlices(parsing(found))];
    return (await inSlices(diffing(wanted, held))).changes.length === 0;
  } catch (error) {
    if (isError(error, 'document_damaged')) return false;
    throw error;
  }
}

export async function assertUnchanged(kernel: Kernel, steps: readonly Step[]): Promise<void> {
  await inParallel(writesOf(steps), async ({ path, before }) => {
    if (sameBytes(await readFile(kernel, path), before)) return;
    throw new ArchivistError(
      'state_changed',
      `${path} changed meanwhile, so nothing was written. Look at it again, then retry.`,
      { path },
    );
  });
}

/** Makes the changes, tells the kernel, and reads them back. */
export async function applySteps(
  kernel: Kernel,
  steps: readonly Step[],
  onProgress?: Job['onProgress'],
): Promise<void> {
  let done = 0;
  const writes = writesOf(steps);
  // One at a time: the kernel serialises these routes anyway, and after a failure nothing is still under way.
  const documentMoves = movesOf(steps).filter(({ from }) => documentIdAt(from));
  await moveDocuments(kernel, documentMoves);
  for (const { from, to } of movesOf(steps)) {
    if (!documentIdAt(from)) await moveFile(kernel, from, to);
    onProgress?.(++done, steps.length);
  }
  const removed: string[] = [];
  for (const write of inTreeOrder(writes)) {
    const removesDocument = !write.after && documentIdAt(write.path);
    // The kernel keeps removed children cached, and when a late task loads one, it makes up the parent as well.
    if (removesDocument && removed[0]?.length !== write.path.length) await unindexDocuments(kernel, removed.splice(0));
    await applyWrite(kernel, write);
    if (removesDocument) removed.push(write.path);
    onProgress?.(++done, steps.length);
  }
  const documents = writes.filter((write) => documentIdAt(write.path));
  const vacated = [
    ...documentMoves.map(({ from }) => from),
    ...documents.flatMap(({ path, after }) => (after ? [] : path)),
  ];
  await removeEmptiedFolders(kernel, vacated);
  await reindex(kernel, documents);
  const reshaped = ({ path, before, after }: Write): boolean =>
    isNotebookSettings(path) || (documentIdAt(path) !== undefined && labelOf(before) !== labelOf(after));
  await Promise.all([writes.some(reshaped) && reloadFileTree(kernel), readBack(kernel, steps)]);
}

/** The kernel makes up an "Untitled" parent for a document that has none, so none may be left without, even briefly. */
function inTreeOrder(writes: readonly Write[]): Write[] {
  const rank = ({ path, after }: Write): number => (after ? path.length : Number.MAX_SAFE_INTEGER - path.length);
  const documents = writes.filter(({ path }) => documentIdAt(path)).sort((a, b) => rank(a) - rank(b));
  let next = 0;
  return writes.map((write) => (documentIdAt(write.path) && documents[next++]) || write);
}

/** What became of the files that the kernel was left to work on. Those that are as before drop out. */
export async function observe(
  kernel: Kernel,
  steps: readonly Step[],
  created: readonly string[] = [],
): Promise<Step[]> {
  const all = [...steps, ...created.map((path) => writeStep(path, undefined, undefined))];
  const found = await inParallel(all, async (step) =>
    step.kind === 'move' ? step : writeStep(step.path, step.before, await readFile(kernel, step.path)),
  );
  return found.filter((step) => step.kind === 'move' || !sameBytes(step.before, step.after));
}

function applyWrite(kernel: Kernel, { path, after }: Write): Promise<void> {
  if (!after) return removeFile(kernel, path);
  const databaseId = databaseIdAt(path);
  return databaseId ? writeDatabase(kernel, databaseId, after) : writeFile(kernel, path, after);
}

async function reindex(kernel: Kernel, documents: readonly Write[]): Promise<void> {
  const written = documents.filter((write) => write.after);
  // A title is part of each descendant's path in SQL.
  const descendants = written
    .filter((write) => write.before && labelOf(write.before, 'title') !== labelOf(write.after, 'title'))
    .map((write) => `${childFolderOf(write.path)}/`);
  await unindexDocuments(kernel, [...documents.map((write) => write.path), ...descendants]);
  await indexDocuments(kernel, [...written.map((write) => write.path), ...descendants]);
  const cameOrWent = documents.some(({ before, after }) => !before || !after);
  await Promise.all([
    clearEditorHistory(kernel, documentIdsOf(documents)),
    cameOrWent && reindexReferrers(kernel, documentIdsOf(written)),
  ]);
}

/** The attributes that the file tree shows, cut from the head of the file rather than parse it all again. */
function labelOf(
  document: Bytes | undefined,
  names = 'title|icon|name|alias|memo|bookmark|custom-hidden',
): string | undefined {
  if (!document) return undefined;
  const [head = ''] = toText(document.subarray(0, 2 ** 16)).split('"Children"', 1);
  return [...head.matchAll(new RegExp(String.raw`"(${names})":\s*("(?:[^"\\]|\\.)*")`, 'g'))]
    .map((found) => found.slice(1))
    .sort()
    .join();
}

export function documentIdsOf(writes: readonly Write[]): string[] {
  return writes.flatMap((write) => documentIdAt(write.path) ?? []);
}

async function readBack(kernel: Kernel, steps: readonly Step[]): Promise<void> {
  const mismatch = (path: string, problem: string): ArchivistError =>
    new ArchivistError(
      'readback_mismatch',
      `${path} ${problem}. A sync or another program may be at work; try again.`,
      { path },
    );
  const documentIds = documentIdsOf(writesOf(steps).filter((write) => write.after));
  const [indexed] = await Promise.all([
    indexedIds(kernel, documentIds),
    inParallel(steps, async (step) => {
      if (step.kind === 'move') {
        if (!(await exists(kernel, step.to))) throw mismatch(step.to, 'did not arrive');
      } else if (!(await holdsContent(step.path, await readFile(kernel, step.path), step.after))) {
        throw mismatch(step.path, 'does not hold what was written');
      }
    }),
  ]);
  const loaded = new Set(indexed);
  const refused = documentIds.find((id) => !loaded.has(id));
  if (refused) {
    throw new ArchivistError(
      'readback_mismatch',
      `SiYuan could not load document ${refused} as written. It may need a newer SiYuan.`,
    );
  }
}

/**
 * The steps that take back as much of an operation as was done. A file that holds neither side was written by
 * someone else, and is left alone. A document that is as before is written again, since it may have lost its index.
 */
export async function stepsBack(kernel: Kernel, steps: readonly Step[]): Promise<Step[]> {
  const back = await inParallel(steps.toReversed(), async (step): Promise<Step[]> => {
    if (step.kind === 'move') {
      const moved = (await exists(kernel, step.to)) && !(await exists(kernel, step.from));
      return moved ? [{ kind: 'move', from: step.to, to: step.from }] : [];
    }
    const { path, before, after } = step;
    const found = await readFile(kernel, path);
    if (await holdsContent(path, found, after)) return [writeStep(path, found, before)];
    return found && documentIdAt(path) ? [writeStep(path, found, found)] : [];
  });
  return back.flat();
}

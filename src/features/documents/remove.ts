import { boundBlockOf, boundDatabases, parseDatabase, primaryCells, shownDatabases } from '../../blocks/database';
import { parseDocument } from '../../blocks/document';
import { blockIds } from '../../blocks/ids';
import { type Block, walkBlocks } from '../../blocks/node';
import { inParallel, type Job } from '../../common/async';
import { ArchivistError } from '../../common/errors';
import type { Plan, Warning, Watched } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { placeOfBlock } from '../../kernel/documents';
import { exists, readFile } from '../../kernel/files';
import { databasePath, documentIdAt } from '../../kernel/paths';
import { findReferrers, MIRROR_INDEX, removeDocuments } from '../../kernel/rearrange';
import { ranksPath } from '../../kernel/sorting';
import { listSubtreeFiles } from '../../kernel/tree';
import { nameAll, type Target } from './targets';

/** SiYuan removes them, since it also has to drop their database rows. The journal keeps every file that this changes. */
export async function planRemove(
  kernel: Kernel,
  targets: readonly Target[],
  job: Job,
): Promise<Plan<{ count: number; ids: string[] }>> {
  const watch = (paths: Iterable<string>, removed = false): Promise<Watched[]> =>
    inParallel([...new Set(paths)], async (path) => ({ path, before: await readFile(kernel, path), removed }), job);
  const going = await watch(
    (await inParallel(targets, ({ file }) => listSubtreeFiles(kernel, file.path))).flat(),
    true,
  );
  const roots = going.flatMap(({ path, before }) =>
    before && documentIdAt(path) ? parseDocument(before, `The file ${path}`) : [],
  );

  const rankFiles = targets.map(({ notebook }) => ranksPath(notebook));
  const affected = await watch([...rankFiles, ...(await filesBoundTo(kernel, roots))]);
  const ids = targets.map(({ id }) => id);
  const descendants = roots.length - targets.length;
  return {
    summary: `Remove ${nameAll(targets)}${descendants > 0 ? `, with ${descendants} below` : ''}`,
    subject: targets[0]?.title ?? '',
    steps: [],
    handover: {
      watched: [...going, ...affected],
      async perform() {
        await removeDocuments(kernel, going.map(({ path }) => path).filter(documentIdAt));
        await inParallel(targets, async ({ title, file }) => {
          if (await exists(kernel, file.path))
            throw new ArchivistError('readback_mismatch', `SiYuan did not remove "${title}". Try again.`);
        });
      },
    },
    warnings: await warnOfReferrers(kernel, roots),
    result: { count: roots.length, ids },
  };
}

/**
 * The other files that SiYuan edits as these documents go: the databases in which their blocks have rows, and for a
 * database that they show, the index of such blocks and the documents that have rows in it.
 */
async function filesBoundTo(kernel: Kernel, roots: readonly Block[]): Promise<string[]> {
  const bound: string[] = [];
  for (const root of roots) walkBlocks(root, (block) => bound.push(...boundDatabases(block)));
  const shown = [...new Set(roots.flatMap(shownDatabases))].map(databasePath);
  if (shown.length === 0) return bound.map(databasePath);

  const rows = await inParallel(shown, async (path) => {
    const file = await readFile(kernel, path);
    return file
      ? primaryCells(parseDatabase(file, `The file ${path}`)).flatMap((cell) => boundBlockOf(cell) ?? [])
      : [];
  });
  const own = new Set(roots.flatMap((root) => [...blockIds(root)]));
  const holders = await inParallel(
    rows.flat().filter((id) => !own.has(id)),
    (id) => placeOfBlock(kernel, id),
  );
  return [...bound.map(databasePath), ...shown, MIRROR_INDEX, ...holders.flatMap((holder) => holder?.path ?? [])];
}

async function warnOfReferrers(kernel: Kernel, roots: readonly Block[]): Promise<Warning[]> {
  const { length: count } = await findReferrers(
    kernel,
    roots.map(({ ID }) => ID),
  );
  const message = `${count} other document(s) refer to what is removed. Those references lead nowhere unless this is undone.`;
  return count > 0 ? [{ type: 'references_broken', message, count }] : [];
}

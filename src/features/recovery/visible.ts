import { Areas } from '../../actions/areas';
import { inParallel, type Job } from '../../common/async';
import { tolerate } from '../../common/errors';
import type { ListedOperation } from '../../journal/operations';
import { ANY_NOTEBOOK, hiddenNotebook } from '../../kernel/access';
import type { Kernel } from '../../kernel/client';
import { notebookOfDocument } from '../../kernel/paths';
import { flush } from '../../kernel/system';
import { ancestorsAt, type DeletedDocument, listDeleted, withDescendants } from '../../versions/deleted';
import type { Losses } from './losses';

// Recovery looks across the whole workspace. These leave out what the caller may not read.

export function visibleOperations(kernel: Kernel, all: readonly ListedOperation[]): Promise<ListedOperation[]> {
  const areas = new Areas(kernel);
  return areas.readable(
    all,
    async ({ operationId }) =>
      (await areas.ofOperation(operationId).catch(tolerate('record_damaged', 'newer_format'))) ?? [ANY_NOTEBOOK],
  );
}

/** Its path of titles names its ancestors, which may have moved on. */
export function visibleInBin(kernel: Kernel, bin: readonly DeletedDocument[]): Promise<DeletedDocument[]> {
  const areas = new Areas(kernel);
  return areas.readable(bin, async ({ remains: [{ path }] }) => [
    notebookOfDocument(path),
    ...(await areas.holding(ancestorsAt(path))),
  ]);
}

/** Or it could be restored into a notebook that the caller may read. */
export async function assertVisibleInBin(kernel: Kernel, id: string, job: Job): Promise<void> {
  if (!kernel.access.hidesNotebooks) return;
  await flush(kernel);
  const found = (await listDeleted(kernel.unlimited, job)).flatMap(withDescendants).filter((gone) => gone.id === id);
  if ((await visibleInBin(kernel, found)).length < found.length) throw hiddenNotebook();
  // In a hidden notebook that is closed, it is in no index and would pass for deleted.
  for (const notebook of await new Areas(kernel).holding([id])) kernel.access.require(notebook, 'r');
}

export async function visibleLosses(kernel: Kernel, losses: Losses): Promise<Losses> {
  if (!kernel.access.hidesNotebooks) return losses;
  const areas = new Areas(kernel);
  const isVisible = ({ notebook }: { notebook: string }): boolean => kernel.access.allows(notebook, 'r');
  const bin = new Set((await visibleInBin(kernel, await listDeleted(kernel.unlimited))).map(({ id }) => id));
  const missingAssets = await inParallel(losses.missingAssets, async ({ path, documentIds }) => ({
    path,
    documentIds: await areas.readable(documentIds, (id) => areas.holding([id])),
  }));
  return {
    deletedDocuments: losses.deletedDocuments.filter(({ id }) => bin.has(id)),
    textLosses: losses.textLosses.filter(isVisible),
    brokenReferences: losses.brokenReferences.filter(isVisible),
    missingAssets: missingAssets.filter(({ documentIds }) => documentIds.length > 0),
    changedDocuments: losses.changedDocuments.filter(isVisible),
  };
}

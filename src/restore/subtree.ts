import { titleOf } from '../blocks/document';
import { blockIds, newId, replaceIds } from '../blocks/ids';
import type { Block } from '../blocks/node';
import { inParallel, type Job } from '../common/async';
import { ArchivistError } from '../common/errors';
import type { Warning } from '../journal/plan';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import { idsHeldElsewhere, placeOfBlock } from '../kernel/documents';
import { assertUsable, findNotebook, listNotebooks } from '../kernel/notebooks';
import { childFolderOf, notebookOfDocument } from '../kernel/paths';
import { requireNotebook } from '../kernel/tree';
import { ancestorsAt, type DeletedDocument, readDeleted, withDescendants } from '../versions/deleted';
import type { Origin } from '../versions/origin';
import { listDocumentFiles } from '../versions/snapshots';
import { type Completion, completeRestore } from './complete';
import { idsRenewed } from './document';
import { planOrder } from './order';
import { PendingFiles } from './pending';

export interface SubtreeRestoration extends Completion {
  title: string;
  notebook: string;
  /** The restored documents, parents first. */
  documents: { id: string; title: string; path: string }[];
}

/** The writes that bring back a deleted document with those that went with it. `notebook` overrides where it was. */
export async function planSubtree(
  kernel: Kernel,
  top: DeletedDocument,
  notebook: string | undefined,
  job: Job,
): Promise<SubtreeRestoration> {
  const all = withDescendants(top);
  const copies = new Map(
    await inParallel(all, async (document) => [document, await readDeleted(kernel, document)] as const, job),
  );
  const first = copies.get(top);
  if (!first)
    throw new ArchivistError(
      'version_damaged',
      `No copy of document ${top.id} can be read. It may have been encrypted.`,
    );
  const warnings: Warning[] = [];
  const folder = await chooseFolder(kernel, first.remains.path, notebook, warnings);

  const roots = [...copies.values()].flatMap((copy) => copy?.root ?? []);
  const renewals = await renewTakenIds(kernel, roots);
  const doubles = renewDoubles(roots);
  const renewed = [...doubles.values()].reduce((sum, { size }) => sum + size, renewals.size);
  if (renewed > 0) warnings.push(idsRenewed(renewed));
  const withFreeIds = (root: Block): Block => replaceIds(replaceIds(root, doubles.get(root) ?? new Map()), renewals);
  const files = new PendingFiles(kernel);
  const place = (document: DeletedDocument, into: string): void => {
    const copy = copies.get(document);
    const path = `${into}/${document.id}.sy`;
    if (copy) files.addDocument({ path, live: undefined, root: withFreeIds(copy.root) });
    else
      warnings.push({
        type: 'document_lost',
        message: `No copy of document ${document.id} can be read.`,
        id: document.id,
      });
    for (const child of document.children) place(child, copy ? childFolderOf(path) : into);
  };
  place(top, folder);
  const documents = files.documents.map(({ root, path }) => ({ id: root.ID, title: titleOf(root), path }));

  // The last snapshot with the document knows its order, which file history does not keep.
  const [snapshotted] = (await listDocumentFiles(kernel, top.id).catch(tolerateRefusal())) ?? [];
  const origins: Origin[] = [first.remains.origin, ...(snapshotted ? [{ snapshotId: snapshotted.indexID }] : [])];
  const order = await planOrder(
    kernel,
    all.map(({ id }) => id),
    notebookOfDocument(first.remains.path),
    notebookOfDocument(folder),
    origins,
  );
  if (!order)
    warnings.push({
      type: 'order_lost',
      message: 'No snapshot recorded the order in the file tree, so a custom order is not restored.',
    });
  const completion = await completeRestore(kernel, files, { origin: first.remains.origin, whole: true });
  return {
    ...completion,
    steps: [...(order ? [order] : []), ...completion.steps],
    warnings: [...warnings, ...completion.warnings],
    title: titleOf(first.root),
    notebook: notebookOfDocument(folder),
    documents,
  };
}

/** Under its nearest ancestor that still exists, wherever that is now, or else at the top of a notebook. */
async function chooseFolder(
  kernel: Kernel,
  oldPath: string,
  wanted: string | undefined,
  warnings: Warning[],
): Promise<string> {
  const home = await findNotebook(kernel, notebookOfDocument(oldPath));
  if (wanted && wanted !== home?.id) return `data/${(await requireNotebook(kernel, wanted)).id}`;
  const ancestors = ancestorsAt(oldPath).reverse();
  for (const id of ancestors) {
    const place = await placeOfBlock(kernel, id);
    if (place?.id !== id) continue;
    await requireNotebook(kernel, place.notebook);
    if (id !== ancestors[0]) warnings.push(PARENT_GONE);
    return childFolderOf(place.path);
  }
  if (home) {
    assertUsable(home);
    if (ancestors.length > 0) warnings.push(PARENT_GONE);
    return `data/${home.id}`;
  }
  const other = (await listNotebooks(kernel)).find(({ closed, encrypted }) => !closed && !encrypted);
  if (!other)
    throw new ArchivistError(
      'notebook_not_found',
      'Its notebook is gone, and no other is open. Create or open one first.',
    );
  warnings.push({
    type: 'notebook_gone',
    message: `Its notebook is gone, so it goes into "${other.name}".`,
    name: other.name,
  });
  return `data/${other.id}`;
}

const PARENT_GONE: Warning = {
  type: 'parent_gone',
  message: 'Its parent document is gone, so it goes a level higher.',
};

/** Blocks that were moved out before an older copy's document was deleted live on elsewhere. */
async function renewTakenIds(kernel: Kernel, roots: readonly Block[]): Promise<Map<string, string>> {
  const ids = roots.flatMap((root) => [...blockIds(root)]);
  const taken = await idsHeldElsewhere(kernel, ids, new Set(roots.map((root) => root.ID)));
  return new Map(taken.map((id) => [id, newId()]));
}

/** Copies from different times can both have a block that moved between their documents. The first keeps its ID. */
function renewDoubles(roots: readonly Block[]): Map<Block, Map<string, string>> {
  const seen = new Set(roots.map((root) => root.ID));
  const doublesIn = (root: Block): Map<string, string> => {
    const ids = [...blockIds(root)].slice(1);
    const doubles = new Map(ids.filter((id) => seen.has(id)).map((id) => [id, newId()]));
    for (const id of ids) seen.add(id);
    return doubles;
  };
  return new Map(roots.map((root) => [root, doublesIn(root)]));
}

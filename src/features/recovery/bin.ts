import * as z from 'zod/mini';
import { titleOf } from '../../blocks/document';
import { inParallel, type Job } from '../../common/async';
import { ArchivistError } from '../../common/errors';
import type { Plan } from '../../journal/plan';
import { Memo } from '../../kernel/cache';
import { type Kernel, tolerateRefusal } from '../../kernel/client';
import { readBlockAttributes } from '../../kernel/documents';
import { notebookOfDocument } from '../../kernel/paths';
import { flush } from '../../kernel/system';

import { planSubtree, type SubtreeRestoration } from '../../restore/subtree';
import { ancestorsAt, type DeletedDocument, listDeleted, readDeleted, withDescendants } from '../../versions/deleted';

export interface DeletedSummary {
  id: string;
  title: string;
  hPath: string;
  notebook: string;
  /** When it was deleted, or if nothing recorded that, when it was last seen. */
  deleted: number;
  descendants: number;
}

/** How many rows of a list are named before it is shown. */
export const FIRST_SCREEN = 16;
export const TITLES_CACHE = 'deleted-titles';

/** The titles of stored copies, by where each copy is. Make it before listing the bin, and it arrives meanwhile. */
export function copyTitles(kernel: Kernel): Memo<string> {
  return new Memo(kernel, TITLES_CACHE, z.string());
}

/** Puts names to deleted documents, which takes opening them and their ancestors, each once. */
export class BinDescriber {
  private readonly titles = new Map<string, Promise<string>>();
  private readonly byId: ReadonlyMap<string, DeletedDocument>;

  constructor(
    private readonly kernel: Kernel,
    bin: readonly DeletedDocument[],
    private readonly known = copyTitles(kernel),
  ) {
    this.byId = new Map(bin.flatMap(withDescendants).map((document) => [document.id, document]));
  }

  private async describe(document: DeletedDocument): Promise<DeletedSummary> {
    const { id, remains } = document;
    const [{ path, time }] = remains;
    const titles = await Promise.all([...ancestorsAt(path), id].map((other) => this.titleOf(other)));
    const descendants = withDescendants(document).length - 1;
    return {
      id,
      title: titles.at(-1) ?? id,
      hPath: `/${titles.join('/')}`,
      notebook: notebookOfDocument(path),
      deleted: time,
      descendants,
    };
  }

  describeAll(documents: readonly DeletedDocument[]): Promise<DeletedSummary[]> {
    return inParallel(documents, (document) => this.describe(document));
  }

  titleOf(id: string): Promise<string> {
    const title = this.titles.get(id) ?? this.readTitle(id);
    this.titles.set(id, title);
    return title;
  }

  private async readTitle(id: string): Promise<string> {
    const deleted = this.byId.get(id);
    if (!deleted) return (await readBlockAttributes(this.kernel, id).catch(tolerateRefusal()))?.title ?? id;
    const read = (): Promise<string | undefined> =>
      readDeleted(this.kernel, deleted).then((copy) => copy && titleOf(copy.root));
    return (await this.known.get(deleted.remains[0].location, read)) ?? id;
  }
}

export type RestoredSubtree = { id: string } & Pick<SubtreeRestoration, 'notebook' | 'documents' | 'recovered'>;

/** `id` may also be a descendant, which then comes back without its parent. */
export async function planRestoreDeleted(
  kernel: Kernel,
  id: string,
  notebook: string | undefined,
  job: Job,
): Promise<Plan<RestoredSubtree>> {
  const find = (bin: DeletedDocument[]): DeletedDocument | undefined =>
    bin.flatMap(withDescendants).find((document) => document.id === id);
  await flush(kernel);
  // A copy made on deletion is the last word, so snapshots need no search.
  const document = find(await listDeleted(kernel, { ...job, onPartial: (bin) => find(bin)?.remains[0].final }));
  if (!document) {
    throw new ArchivistError(
      'document_not_found',
      `${id} is not among the deleted documents. list_deleted gives those that can come back.`,
    );
  }
  const { title, steps, warnings, ...result } = await planSubtree(kernel, document, notebook, job);
  const others = result.documents.length - 1;
  return {
    summary: `Restore deleted "${title}"${others > 0 ? ` and ${others} more under it` : ''}`,
    subject: title,
    steps,
    warnings,
    result: { id, ...result },
  };
}

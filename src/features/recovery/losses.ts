import { blockIds } from '../../blocks/ids';
import { inParallel, type Job } from '../../common/async';
import { tolerate } from '../../common/errors';
import { timeOfOperation, TRASH } from '../../journal/layout';
import { type Kernel, tolerateRefusal } from '../../kernel/client';
import { indexedIds } from '../../kernel/documents';
import { onePass } from '../../kernel/pass';
import { databaseIdAt, documentIdAt } from '../../kernel/paths';
import { readSnapshot } from '../../kernel/repo';
import { type IndexedDocument, indexedDocuments } from '../../references/documents';
import { type Audit, auditWorkspace } from '../../references/usage';
import { type AssetCopy, findAssetCopies } from '../../restore/assets';
import { type DeletedDocument, listDeleted, readDeleted, withDescendants } from '../../versions/deleted';
import { listHistoryCopies } from '../../versions/history-index';
import { listStatesOf } from '../../versions/snapshots';
import { BinDescriber, copyTitles, type DeletedSummary, FIRST_SCREEN } from './bin';
import { type ChangedDocument, examine, type Since } from './changed';
import { findTextLosses, type TextLoss } from './text-losses';

export interface Losses {
  deletedDocuments: DeletedSummary[];
  textLosses: TextLoss[];
  /** Documents that cite blocks which have gone since. */
  brokenReferences: { id: string; title: string; notebook: string; targets: string[] }[];
  missingAssets: { path: string; documentIds: string[] }[];
  changedDocuments: ChangedDocument[];
}

export interface LossOptions extends Job {
  /** Hears of the latest deleted documents at once, since the rest takes a scan of the workspace. */
  onDeleted?: (documents: DeletedSummary[]) => void;
}

/** What has changed in the workspace since a moment, and which of that is a loss. */
export async function findLosses(
  kernel: Kernel,
  since: Since,
  { onDeleted, ...job }: LossOptions = {},
): Promise<Losses> {
  // History has whole seconds.
  const recent = (bin: DeletedDocument[]): DeletedDocument[] =>
    bin.filter(({ remains }) => remains[0].time >= since.time - 1000);
  const titles = copyTitles(kernel);
  const describe = (bin: DeletedDocument[], most?: number): Promise<DeletedSummary[]> =>
    new BinDescriber(kernel, bin, titles).describeAll(recent(bin).slice(0, most));
  let early: Promise<unknown> | undefined;
  const bin = await listDeleted(kernel, {
    signal: job.signal,
    onPartial: (found) => (early = onDeleted && describe(found, FIRST_SCREEN).then(onDeleted)),
  });
  await early;

  const audit = await auditWorkspace(kernel, job);
  const documents = indexedDocuments(audit.index);
  const open = new Set(audit.index.notebooks.flatMap(({ id, closed }) => (closed ? [] : id)));
  const touched = touchedSince(audit, documents, since).filter(({ notebook }) => open.has(notebook));
  const pass = onePass(kernel);
  const examined = await inParallel(
    touched,
    (document) =>
      examine(pass, document, since).catch(
        tolerate('document_not_found', 'notebook_closed', 'document_damaged', 'limit_exceeded'),
      ),
    job,
  );
  const traffic = examined.flatMap((found) => found ?? []);
  const unversioned = touched.flatMap(({ path }, index) =>
    examined[index] && !examined[index].document.tag ? path : [],
  );
  const deletedIds = await inParallel(recent(bin).flatMap(withDescendants), async (document) => {
    const copy = await readDeleted(kernel, document);
    return copy ? [...blockIds(copy.root)] : [document.id];
  });
  return {
    deletedDocuments: await describe(bin),
    textLosses: await findTextLosses(kernel, traffic, unversioned, job.signal),
    brokenReferences: await findBrokenReferences(
      kernel,
      documents,
      new Set([...deletedIds, ...traffic.map(({ lostIds }) => lostIds)].flat()),
    ),
    missingAssets: await findNewlyMissing(kernel, audit, since),
    changedDocuments: traffic.map(({ document }) => document),
  };
}

/** Most recently written first. A cell edit touches only its database's file. */
function touchedSince({ index }: Audit, documents: readonly IndexedDocument[], { time }: Since): IndexedDocument[] {
  const written = new Map(
    index.sources.map(({ path, updated }) => [documentIdAt(path) ?? databaseIdAt(path), (updated + 1) * 1000]),
  );
  const last = ({ id, databases }: IndexedDocument): number =>
    Math.max(...[id, ...databases].map((file) => written.get(file) ?? 0));
  return documents.filter((document) => last(document) > time).sort((a, b) => last(b) - last(a));
}

async function findBrokenReferences(
  kernel: Kernel,
  documents: readonly IndexedDocument[],
  lost: Set<string>,
): Promise<Losses['brokenReferences']> {
  const cited = new Set(documents.flatMap(({ cites }) => cites.filter((id) => lost.has(id))));
  for (const id of await indexedIds(kernel, [...cited])) cited.delete(id);
  const citing = documents.map(({ id, title, notebook, cites }) => ({
    id,
    title,
    notebook,
    targets: cites.filter((target) => cited.has(target)),
  }));
  return citing.filter(({ targets }) => targets.length > 0);
}

/** A file that is missing now, and that some source shows to have been there at that moment or later. */
async function findNewlyMissing(kernel: Kernel, { missing }: Audit, { time }: Since): Promise<Losses['missingAssets']> {
  const copies = await findAssetCopies(
    kernel,
    missing.map(({ path }) => path),
  );
  const history = new Map(
    copies.size > 0 ? (await listHistoryCopies(kernel)).map((copy) => [copy.location, copy.time]) : [],
  );
  const lastSeen = async (path: string, { from, at }: AssetCopy): Promise<number> => {
    if (from === 'trash') return timeOfOperation(at.slice(TRASH.length + 1));
    if (from === 'history') return history.get(at) ?? 0;
    const [state] = (await listStatesOf(kernel, `data/${path}`).catch(tolerateRefusal())) ?? [];
    return (state && (await readSnapshot(kernel, state.indexID))?.created) ?? 0;
  };
  const found = await inParallel(missing, async ({ path, uses }) => {
    const copy = copies.get(path);
    const documentIds = [...new Set(uses.flatMap(({ source }) => documentIdAt(source.path) ?? []))];
    return copy && (await lastSeen(path, copy)) >= time - 1000 ? [{ path, documentIds }] : [];
  });
  return found.flat();
}

import * as z from 'zod/mini';
import type { Context } from '../../actions/action';
import { sha256 } from '../../common/bytes';
import type { Kernel } from '../../kernel/client';
import { flush, kernelTime } from '../../kernel/system';
import { requireNotebook } from '../../kernel/tree';
import type { ListedFile } from '../../kernel/walk';
import type { Folder } from '../../local/folder';
import { locateAssets } from './assets';
import { Cache } from './cache';
import { copyAssets, planCopies } from './copy-assets';
import { Layout } from './layout';
import { ManagedFolder, type Output, type Tally, verifyFolder } from './managed-folder';
import { inBackground, Pace } from './pace';
import { type PageDraft, pageDraftOf, pageOf } from './page';
import { listFiles } from './sources';
import { Spool } from './spool';
import { notedFacts, Survey, type Surveyed, type Unreadable } from './survey';

export interface MirrorResult extends Tally {
  /** Whether there was no conflict and no unreadable document. */
  ok: boolean;
  /** Linked assets that the workspace lacks. */
  missing?: string[];
  errors?: Unreadable[];
}

const FACTS_IN_A_PART = 1000;
const RECEIPTS_IN_A_PART = 10_000;

export async function verifyMirror(context: Context, notebook: string, folder: Folder): Promise<MirrorResult> {
  const tally = await verifyFolder(folder, notebook, new Pace(context));
  return { ok: tally.conflicts.length === 0, ...tally };
}

export async function mirrorNotebook(context: Context, notebook: string, folder: Folder): Promise<MirrorResult> {
  const { kernel } = context;
  const pace = new Pace(context);
  const name = folder.path && `mirror-${notebook}-${sha256(folder.path).slice(0, 16)}`;
  const facts = new Cache(kernel, name && `${name}-facts`, notedFacts, FACTS_IN_A_PART);
  const receipts = new Cache(kernel, name && `${name}-receipts`, z.string(), RECEIPTS_IN_A_PART);
  await Promise.all([requireNotebook(kernel, notebook), flush(kernel)]);
  const stampOf = await stamper(kernel);
  const listing = inBackground(listFiles(kernel, `data/${notebook}`));

  const update = async (managed: ManagedFolder, spool: Spool<Surveyed>): Promise<MirrorResult> => {
    const files = await listing;
    const survey = new Survey(kernel, files, stampOf, pace);
    await survey.run(facts, spool);

    // SiYuan gives each new notebook a hidden document of its own, which mostly stays empty.
    const documents = survey.documents.filter(({ id, facts }) => !(id === notebook && facts?.blank));
    const links = documents.flatMap(({ facts }) => facts?.links ?? []);
    const assets = await locateAssets(kernel, links, new Map([[notebook, files]]));
    const layout = new Layout(documents, survey.anchors, assets.addressOf, (id) => managed.pathOf(id));
    // The copy of what is lost or damaged may be the last one. Nothing says which assets a damaged document needs.
    const { errors } = survey;
    const spared = errors.length > 0 ? ['assets'] : assets.lost;
    await managed.keepOnly([...layout.paths.values(), ...assets.files.map(({ place }) => place), ...spared]);

    managed.trust(await receipts.read());
    pace.expect(documents.length + assets.files.length);
    const due = assets.files.filter(({ place, source }) => !managed.isCurrent(place, stampOf(source)));
    const copies = inBackground(planCopies(kernel, due));
    await writePages(managed, survey, spool, layout, documents);
    await copyAssets(kernel, managed, await copies, stampOf);
    const tally = await managed.finish(layout.paths);
    if (managed.hasNewReceipts) await receipts.write(managed.receipts);
    return { ok: tally.conflicts.length + errors.length === 0, ...tally, missing: assets.missing, errors };
  };
  return ManagedFolder.using(folder, notebook, pace, (managed) => {
    const spool = new Spool<Surveyed>(folder);
    spool.clear();
    return update(managed, spool).finally(() => spool.clear());
  });
}

async function writePages(
  managed: ManagedFolder,
  survey: Survey,
  spool: Spool<Surveyed>,
  layout: Layout,
  documents: readonly Surveyed[],
): Promise<void> {
  const due = new Map<Surveyed, string>();
  for (const document of documents) {
    const { id, facts } = document;
    if (!facts) continue;
    const inputs = [id, facts.stamp, layout.addressesIn(id, facts.links), survey.anchors.get(id)];
    const key = facts.stamp && sha256(inputs.join('\n')).slice(0, 16);
    if (!managed.isCurrent(layout.pathOf(id), key)) due.set(document, key);
  }
  const page = (document: Surveyed, draft: PageDraft, links = document.facts?.links ?? []): Output => {
    const key = due.get(document);
    due.delete(document);
    return pageOf(draft, layout.pathOf(document.id), layout.addressesIn(document.id, links), key);
  };

  // A first draft has no anchors, since they depend on the documents that were read after it.
  const isReady = (document: Surveyed): boolean => due.has(document) && !survey.anchors.has(document.id);
  for await (const batch of spool.drain())
    await managed.put(batch.flatMap(([document, draft]) => (isReady(document) ? page(document, draft) : [])));
  for await (const batch of survey.read([...due.keys()]))
    await managed.put(batch.map(([document, draft]) => page(document, pageDraftOf(draft), draft.links)));
}

/** Dates have whole seconds, so a file from the second in which we look could change again and keep its date. */
async function stamper(kernel: Kernel): Promise<(file: ListedFile | string) => string> {
  const thisSecond = Math.floor((await kernelTime(kernel)) / 1000);
  const databases = new Map((await listFiles(kernel, 'data/storage/av')).map((file) => [file.path, file]));
  return (wanted) => {
    const file = typeof wanted === 'string' ? databases.get(wanted) : wanted;
    if (!file) return 'absent';
    return file.updated < thisSecond ? String(file.updated) : '';
  };
}

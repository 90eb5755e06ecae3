import * as z from 'zod/mini';
import { version } from '../../../package.json';
import type { Context } from '../../actions/action';
import { sha256 } from '../../common/bytes';
import { readCache, writeCache } from '../../kernel/cache';
import type { Kernel } from '../../kernel/client';
import { flush, kernelTime } from '../../kernel/system';
import { requireNotebook } from '../../kernel/tree';
import type { ListedFile } from '../../kernel/walk';
import type { Folder } from '../../local/folder';
import { locateAssets } from './assets';
import { copyAssets, planCopies } from './copy-assets';
import type { Draft } from './draft';
import { Layout } from './layout';
import { ManagedFolder, type Output, type Tally, verifyFolder } from './managed-folder';
import { inBackground, Pace } from './pace';
import { pageOf } from './page';
import { listFiles } from './sources';
import { facts, Survey, type Surveyed, type Unreadable } from './survey';

export interface MirrorResult extends Tally {
  /** Whether there was no conflict and no unreadable document. */
  ok: boolean;
  /** Linked assets that the workspace lacks. */
  missing?: string[];
  errors?: Unreadable[];
}

const PAGES_AT_ONCE = 500;

/** Another version may write other Markdown, and dates in databases follow the time zone. */
const edition = (): string => `${version} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`;

/** What saves a later run from reading it all again. The mirror itself holds nothing that differs between runs. */
const cache = z.object({
  edition: z.string(),
  documents: z.record(z.string(), facts),
  receipts: z.record(z.string(), z.string()),
});

export async function verifyMirror(context: Context, notebook: string, folder: Folder): Promise<MirrorResult> {
  const tally = await verifyFolder(folder, notebook, new Pace(context));
  return { ok: tally.conflicts.length === 0, ...tally };
}

export async function mirrorNotebook(context: Context, notebook: string, folder: Folder): Promise<MirrorResult> {
  const { kernel } = context;
  const pace = new Pace(context);
  const cacheName = folder.path && `mirror-${notebook}-${sha256(folder.path).slice(0, 16)}`;
  await Promise.all([requireNotebook(kernel, notebook), flush(kernel)]);
  const stampOf = await stamper(kernel);
  const listing = inBackground(
    Promise.all([listFiles(kernel, `data/${notebook}`), cacheName ? readCache(kernel, cacheName, cache) : undefined]),
  );

  return ManagedFolder.using(folder, notebook, pace, async (managed) => {
    const [files, cached] = await listing;
    const { documents: known = {}, receipts = {} } = cached?.edition === edition() ? cached : {};
    managed.trust(receipts);
    const survey = new Survey(kernel, files, stampOf, pace);
    await survey.run(known);

    // SiYuan gives each new notebook a hidden document of its own, which mostly stays empty.
    const documents = survey.documents.filter(({ id, facts }) => !(id === notebook && facts?.blank));
    const links = documents.flatMap(({ facts }) => facts?.links ?? []);
    const assets = await locateAssets(kernel, links, new Map([[notebook, files]]));
    const layout = new Layout(documents, assets, (id) => /([^/]+)\.md$/.exec(managed.pathOf(id) ?? '')?.[1]);
    const paths = Object.fromEntries(
      documents.flatMap(({ id, facts }) => {
        const path = facts ? layout.pathOf(id) : managed.pathOf(id);
        return path ? [[id, path]] : [];
      }),
    );
    // The copy of what is lost or damaged may be the last one. Nothing says which assets a damaged document needs.
    const kept = new Set([...Object.values(paths), ...assets.files.map(({ path }) => path), ...assets.missing]);
    await managed.keepOnly((path) => kept.has(path) || (survey.errors.length > 0 && path.startsWith('assets/')));

    pace.expect(documents.length + assets.files.length);
    const due = assets.files.filter(({ path, source }) => !managed.isCurrent(path, stampOf(source)));
    const copies = inBackground(planCopies(kernel, due, stampOf));
    await writePages(managed, survey, layout, documents, pace);
    await copyAssets(kernel, managed, await copies);
    const tally = await managed.finish(paths);

    if (cacheName && (survey.learnt || managed.hasNewReceipts)) {
      const noted = Object.fromEntries(survey.documents.flatMap(({ id, facts }) => (facts ? [[id, facts]] : [])));
      await writeCache(kernel, cacheName, { edition: edition(), documents: noted, receipts: managed.receipts });
    }
    const { errors } = survey;
    return { ok: tally.conflicts.length + errors.length === 0, ...tally, missing: assets.missing, errors };
  });
}

async function writePages(
  managed: ManagedFolder,
  survey: Survey,
  layout: Layout,
  documents: readonly Surveyed[],
  pace: Pace,
): Promise<void> {
  const keys = new Map<string, string>();
  const due = documents.filter(({ id, facts }) => {
    if (!facts) return false;
    const inputs = [id, facts.stamp, layout.addressesIn(id, facts.links), layout.anchorsIn(id)];
    const key = facts.stamp && sha256(inputs.join('\n')).slice(0, 16);
    keys.set(id, key);
    return !managed.isCurrent(layout.pathOf(id), key);
  });
  const page = ({ id }: Surveyed, draft: Draft): Output =>
    pageOf(draft, layout.pathOf(id), layout.addressesIn(id, draft.links), keys.get(id));

  // A first draft has no anchors, since they depend on the documents that were read after it.
  const isReady = ({ id, draft }: Surveyed): boolean => draft !== undefined && layout.anchorsIn(id).length === 0;
  const ready = due.filter(isReady);
  const others = due.filter((document) => !isReady(document));
  for (let start = 0; start < ready.length; start += PAGES_AT_ONCE)
    await managed.put(
      ready
        .slice(start, start + PAGES_AT_ONCE)
        .flatMap((document) => (document.draft ? page(document, document.draft) : [])),
    );
  for (const document of documents) document.draft = undefined;
  pace.expect(others.length);
  for await (const batch of survey.read(others, layout.anchors))
    await managed.put(batch.map(([document, { draft }]) => page(document, draft)));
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

import { inParallel, type Job } from '../common/async';
import { append } from '../common/collections';
import { downloadsOnDemand, statAsset } from '../kernel/assets';
import type { Kernel } from '../kernel/client';
import { folderOf } from '../kernel/paths';
import { readKeepList } from './keep-list';
import { ANNOTATIONS, isHousekeeping, linkPathAt, notebookAt, sourceTypeAt } from './layout';
import type { LinkKind } from './links';
import { Resolver } from './resolve';
import { type ReferenceIndex, scanReferences, type Unreadable } from './scan';
import type { Source } from './source';

export interface Use {
  /** `indirect` is a link that may load the file without naming it, such as one to its folder. */
  kind: LinkKind | 'indirect';
  source: Source;
  blockId: string;
}

export interface Asset {
  /** From `data/` on, without it: `assets/a.png`, or `<notebook>/assets/a.png`. */
  path: string;
  /** What a link to it says. */
  linkPath: string;
  size: number;
  /** In whole seconds. */
  updated: number;
  /** On the user's keep list. */
  kept: boolean;
  uses: Use[];
}

export interface MissingAsset {
  path: string;
  uses: Use[];
}

export interface Audit {
  index: ReferenceIndex;
  assets: Asset[];
  resolver: Resolver<Asset>;
  missing: MissingAsset[];
  /** While there is any, a file that seems unused may not be. */
  unreadable: Unreadable[];
  keepList: string[];
}

const PAGE = /\.x?html?$/i;

export function isUnused({ uses, kept }: Asset): boolean {
  return uses.length === 0 && !kept;
}

/** Which assets are in use and where, as of now. In doubt, a file is in use. */
export async function auditWorkspace(kernel: Kernel, job: Job = {}): Promise<Audit> {
  const [index, keepList, onDemand] = await Promise.all([
    scanReferences(kernel, job),
    readKeepList(kernel),
    downloadsOnDemand(kernel),
  ]);
  const kept = new Set(keepList);
  const files = index.assets.map(({ path, size, updated }): Asset => {
    const name = path.slice('data/'.length);
    const linkPath = name.startsWith('assets/') ? name : (linkPathAt(path) ?? name);
    return { path: name, linkPath, size, updated, kept: kept.has(name), uses: [] };
  });
  const resolver = new Resolver(files);
  const { absent, sourcesRead } = traceUses(index, files, resolver);
  const unreadable = [...index.unlisted];
  for (const { path, problem } of sourcesRead) if (problem) unreadable.push({ path, problem });

  const unlistedAssets = index.unlisted.flatMap(({ path }) => linkPathAt(`${path}/`) ?? []);
  const stillMissing = async ([path, uses]: [string, Use[]]): Promise<MissingAsset[]> => {
    if (unlistedAssets.some((folder) => path.startsWith(folder))) return [];
    // Only the kernel knows what is in the cloud, and whether its disk forgives another letter case.
    const status = onDemand || resolver.named(path).length > 0 ? await statAsset(kernel, path) : undefined;
    if (status?.downloaded === false && sourceTypeAt(`data/${path}`)) {
      unreadable.push({ path: `data/${path}`, problem: 'in_cloud' });
    }
    return status ? [] : [{ path, uses }];
  };
  const missing = (await inParallel([...absent], stillMissing, { signal: job.signal })).flat();
  return {
    index,
    assets: files.filter(({ linkPath }) => !isHousekeeping(linkPath)),
    resolver,
    missing: missing.sort(byPath),
    unreadable: unreadable.sort(byPath).map((entry) => {
      const notebook = index.notebooks.find(({ id }) => id === notebookAt(entry.path));
      return { ...entry, notebook: notebook?.id, name: notebook?.name };
    }),
    keepList,
  };
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}

/** Fills in the uses: from everything that is no asset, and onwards from each asset that turns out to be needed. */
function traceUses(
  index: ReferenceIndex,
  files: readonly Asset[],
  resolver: Resolver<Asset>,
): { absent: Map<string, Use[]>; sourcesRead: Source[] } {
  const absent = new Map<string, Use[]>();
  const loaders = new Map(index.sources.filter(({ type }) => type === 'asset').map((source) => [source.path, source]));
  const queue = index.sources.filter(({ type }) => type !== 'asset');

  const follow = ({ path, linkPath, updated }: Asset): void => {
    if (!/\.pdf$/i.test(path) && loaders.size === 0) return;
    const source = loaders.get(`data/${path}`) ?? { path: `data/${path}`, updated, type: 'asset', links: [] };
    if (loaders.has(source.path)) queue.push(source);
    addCompanions(linkPath, { kind: 'indirect', source, blockId: '' });
  };
  const add = (file: Asset, use: Use): void => {
    if (use.source.type === 'asset' && use.source.path === `data/${file.path}`) return;
    if (file.uses.length > 0) return void file.uses.push(use);
    // Most files have one use, and a first `push` would make room for seventeen.
    file.uses = [use];
    if (!file.kept) follow(file);
  };
  const sites = new Set<string>();
  const addCompanions = (linkPath: string, use: Use): void => {
    for (const file of resolver.named(linkPath + ANNOTATIONS)) add(file, use);
    // A page's scripts can work out any name in its folder.
    const site = PAGE.test(linkPath) ? folderOf(linkPath) : undefined;
    if (!site || sites.has(site)) return;
    sites.add(site);
    for (const file of resolver.under(site)) add(file, use);
  };

  for (const file of files) if (file.kept) follow(file);
  for (const source of queue) {
    for (const link of source.links) {
      const { kind, blockId } = link;
      const resolution = resolver.resolve(link);
      if (resolution.target) add(resolution.target.file, { kind, source, blockId });
      for (const file of resolution.others)
        add(file, { kind: kind === 'mention' ? kind : 'indirect', source, blockId });
      if (resolution.absent === undefined || link.absolute) continue;
      append(absent, resolution.absent, { kind, source, blockId });
      if (!resolution.target) addCompanions(resolution.absent, { kind: 'indirect', source, blockId });
    }
  }
  return { absent, sourcesRead: queue };
}

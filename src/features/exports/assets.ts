import { append } from '../../common/collections';
import type { Kernel } from '../../kernel/client';
import { listNotebooks } from '../../kernel/notebooks';
import { folderOf } from '../../kernel/paths';
import type { ListedFile } from '../../kernel/walk';
import { OCR_TEXTS } from '../../references/layout';
import { readingsOf } from '../../references/spelling';
import { encodeAddress, isAssetLink } from './draft';
import { compareText, relativeAddress, renameFiles } from './names';
import { FolderEntries, listFiles } from './sources';

export interface AssetFile {
  /** In the export. */
  place: string;
  /** In the workspace. */
  source: ListedFile;
}

export interface LocatedAssets {
  files: AssetFile[];
  /** Where those would go that are linked but not in the workspace. */
  missing: string[];
  /** The files and folders of the export that those take in. Earlier copies there may be the last ones. */
  lost: string[];
  /** What a link becomes in the file at this path of the export. */
  addressOf: (link: string, from: string) => string;
}

/** A page in a folder of its own, which loads what is beside it. */
const WEB_PAGE = /^assets\/.+\/[^/]+\.html?$/i;

/** Finds the files that a draft's links lead to. `listed` has the files of any notebook that is listed already. */
export async function locateAssets(
  kernel: Kernel,
  links: Iterable<string>,
  listed: ReadonlyMap<string, readonly ListedFile[]> = new Map(),
): Promise<LocatedAssets> {
  const { sources, missing, respelled } = await findSources(new AssetFinder(kernel, listed), links);
  const linked = [...respelled.values()].map(({ path }) => path);
  const renamed = renameFiles(new Set([...sources.keys(), ...missing, ...linked]));
  const placeOf = (path: string): string => renamed.get(path) ?? path;
  return {
    files: Array.from(sources, ([path, source]) => ({ place: placeOf(path), source })).sort((a, b) =>
      compareText(a.place, b.place),
    ),
    missing: [...missing].sort().map(placeOf),
    lost: [...missing].map((path) => (WEB_PAGE.test(path) ? folderOf(placeOf(path)) : placeOf(path))),
    addressOf: addresser(respelled, renamed),
  };
}

interface Target {
  path: string;
  suffix: string;
}

/** Most links are simply the path of their file, so only the others are `respelled`. */
async function findSources(
  finder: AssetFinder,
  links: Iterable<string>,
): Promise<{ sources: Map<string, ListedFile>; missing: Set<string>; respelled: Map<string, Target> }> {
  const sources = new Map<string, ListedFile>();
  const missing = new Set<string>();
  const respelled = new Map<string, Target>();
  for (const link of new Set(links)) {
    const readings = isAssetLink(link) ? readingsOf(link) : [];
    let [reading] = readings;
    if (!reading) continue;
    let found: Found = [];
    for (const candidate of readings) {
      found = await finder.find(candidate.path);
      if (found.length === 0) continue;
      reading = candidate;
      break;
    }
    if (found.length === 0) missing.add(reading.path);
    else if (WEB_PAGE.test(reading.path)) found = await finder.find(folderOf(reading.path));
    for (const [path, source] of found) sources.set(path === link ? link : path, source);
    if (reading.path !== link || !sources.has(link))
      respelled.set(link, { path: reading.path, suffix: fragmentOf(link.slice(reading.length)) });
  }
  return { sources, missing, respelled };
}

function addresser(
  respelled: ReadonlyMap<string, Target>,
  renamed: ReadonlyMap<string, string>,
): LocatedAssets['addressOf'] {
  return (link, from) => {
    const { path, suffix } = respelled.get(link) ?? { path: link, suffix: '' };
    return readingsOf(link).length > 0
      ? relativeAddress(from, renamed.get(path) ?? path) + suffix
      : encodeAddress(link);
  };
}

/** A file on disk takes no query, but viewers open a PDF at the page that its fragment names. */
function fragmentOf(suffix: string): string {
  const page = /[?&]page=(\d+)/.exec(suffix)?.[1];
  return page ? `#page=${page}` : encodeAddress(/#.*/.exec(suffix)?.[0] ?? '');
}

/** Files by the paths that links know them by. */
type Found = [path: string, source: ListedFile][];

/** Looks as SiYuan does: in the workspace's assets, and then in any folder of that name in a notebook. */
class AssetFinder {
  private readonly entries: FolderEntries;
  private inNotebooks: Map<string, Found> | undefined;

  constructor(
    private readonly kernel: Kernel,
    private readonly listed: ReadonlyMap<string, readonly ListedFile[]>,
  ) {
    this.entries = new FolderEntries(kernel);
  }

  /** The file at a path, or all those under it. */
  async find(path: string): Promise<Found> {
    if (this.kernel.access.hidesNotebooks && path === OCR_TEXTS) return [];
    const files = await this.entries.filesAt(`data/${path}`);
    if (files.length > 0) return files.map((file) => [file.path.slice('data/'.length), file]);
    return (this.inNotebooks ??= await this.indexNotebooks()).get(path) ?? [];
  }

  private async indexNotebooks(): Promise<Map<string, Found>> {
    const index = new Map<string, Found>();
    const notebooks = (await listNotebooks(this.kernel)).filter(({ encrypted }) => !encrypted).map(({ id }) => id);
    for (const id of new Set([...this.listed.keys(), ...notebooks.sort()])) {
      for (const file of this.listed.get(id) ?? (await listFiles(this.kernel, `data/${id}`))) {
        const path = /\/(assets\/.+)/.exec(file.path)?.[1];
        if (!path || index.has(path)) continue;
        for (let above = path; above !== 'assets'; above = folderOf(above)) append(index, above, [path, file]);
      }
    }
    return index;
  }
}

import { inParallel } from '../../../common/async';
import { toText } from '../../../common/bytes';
import { type Fetched, fetchFiles } from '../../../kernel/batch';
import type { Kernel } from '../../../kernel/client';
import { exists } from '../../../kernel/files';
import { folded } from '../../../references/resolve';
import { fileOf } from '../paths';
import { listPaths } from '../store';
import { Latest } from './latest.svelte';
import { byFolderAndName } from './rows';

interface Listing {
  paths: string[];
  /** Top folders that were installed from the marketplace. */
  packages: string[];
}

/** The templates of a workspace, and those that a search finds by name or text. */
export class Library {
  query = $state('');
  readonly listing: Latest<Listing>;
  /** Read only once somebody searches. */
  readonly texts: Latest<Partial<Record<string, string>>>;

  private readonly words = $derived(folded(this.query).split(/\s+/).filter(Boolean));
  readonly searching = $derived(this.words.length > 0);

  constructor(kernel: Kernel) {
    this.listing = new Latest(() => () => list(kernel));
    this.texts = new Latest(() => {
      const paths = this.listing.value?.paths;
      return paths && this.searching ? (signal) => readTexts(kernel, paths, signal) : undefined;
    });
  }

  /** Whether each word of the search is in a template's path or text. */
  readonly matches = (path: string): boolean =>
    this.words.every((word) => folded(path).includes(word) || this.texts.value?.[fileOf(path)]?.includes(word));

  isPackaged(path: string): boolean {
    return this.listing.value?.packages.includes(path.split('/', 1).join()) ?? false;
  }
}

async function list(kernel: Kernel): Promise<Listing> {
  const paths = (await listPaths(kernel)).sort(byFolderAndName);
  const folders = paths
    .map((path) => path.slice(0, path.indexOf('/') + 1))
    .filter((folder, index, all) => folder !== '' && folder !== all[index - 1]);
  const installed = await inParallel(folders, (folder) => exists(kernel, fileOf(`${folder}template.json`)));
  return { paths, packages: folders.filter((_, index) => installed[index]).map((folder) => folder.slice(0, -1)) };
}

/** By file, not by path. */
async function readTexts(kernel: Kernel, paths: string[], signal: AbortSignal): Promise<Record<string, string>> {
  const texts: Record<string, string> = {};
  const take = (file: string, content: Fetched): void => {
    if (typeof content !== 'string') texts[file] = folded(toText(content));
  };
  await fetchFiles(kernel, paths.map(fileOf), take, signal);
  return texts;
}

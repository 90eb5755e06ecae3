import { append } from '../common/collections';
import { folderOf } from '../kernel/paths';
import type { AssetLink } from './links';
import { looseReadingsOf, type Reading, readingsOf } from './spelling';

export interface Resolution<File> {
  /** The file that a link loads, and how much of its spelling names it. A mention has none. */
  target?: { file: File; reading: Reading };
  /** Whatever else it may load. */
  others: File[];
  /** Where it leads if that is neither a file nor a folder, spelled exactly so. */
  absent?: string;
}

const NONE: never[] = [];

/** As Windows and macOS compare names. */
export function folded(path: string): string {
  return path.normalize().toLowerCase();
}

/** Finds the files that links lead to. Of several with one link path, SiYuan serves the one in `data/assets`. */
export class Resolver<File extends { path: string; linkPath: string }> {
  /** A file that has its name to itself, as nearly all do, is kept without a list around it. */
  private readonly alike = new Map<string, File | File[]>();
  private readonly folders = new Map<string, File[]>();

  constructor(files: readonly File[]) {
    const global = files.filter(({ path, linkPath }) => path === linkPath);
    for (const file of global.concat(files.filter(({ path, linkPath }) => path !== linkPath))) {
      const lower = folded(file.linkPath);
      // Of two equal strings, the one that is held anyway.
      const key = lower === file.linkPath ? file.linkPath : lower;
      this.alike.set(key, this.alike.has(key) ? [...this.named(key), file] : file);
      for (let folder = folderOf(key); folder.includes('/'); folder = folderOf(folder))
        append(this.folders, folder, file);
    }
  }

  /** The files with this link path in any letter case. */
  named(linkPath: string): File[] {
    const found = this.alike.get(folded(linkPath)) ?? NONE;
    return Array.isArray(found) ? found : [found];
  }

  under(folder: string): File[] {
    return this.folders.get(folded(folder)) ?? NONE;
  }

  resolve({ kind, spelling }: AssetLink): Resolution<File> {
    const readings = readingsOf(spelling);
    if (kind === 'mention') return { others: this.anyOf([...readings, ...looseReadingsOf(spelling)]) };
    const [likeliest] = readings;
    const only = readings.length === 1 && likeliest && this.alike.get(likeliest.path);
    if (only && !Array.isArray(only) && only.linkPath === likeliest.path) {
      return { target: { file: only, reading: likeliest }, others: NONE };
    }
    const exact = readings.find(({ path }) => this.exactly(path).length > 0);
    const reading = exact ?? readings.find(({ path }) => this.named(path).length > 0);
    const files = exact ? this.exactly(exact.path) : reading && this.named(reading.path);
    if (!reading || !files?.[0]) {
      const isFolder = readings.some(({ path }) => this.under(path).length > 0);
      const others = this.anyOf(isFolder ? readings : looseReadingsOf(spelling));
      return { others, absent: isFolder ? undefined : readings[0]?.path };
    }
    const [file] = files;
    const plain = readings.length === 1 && files.length === 1;
    const others = plain ? NONE : this.anyOf(readings).filter((other) => other !== file);
    return { target: { file, reading }, others, absent: exact ? undefined : reading.path };
  }

  private exactly(path: string): File[] {
    return this.named(path).filter(({ linkPath }) => linkPath === path);
  }

  private anyOf(readings: readonly Reading[]): File[] {
    return [...new Set(readings.flatMap(({ path }) => this.named(path).concat(this.under(path))))];
  }
}

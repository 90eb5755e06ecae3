import { invalidArguments } from '../../actions/schema';
import { toBytes } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import { linkPathAt } from '../../references/layout';
import { assetPathsOf, decodePercents } from '../../references/spelling';
import type { Asset, Audit } from '../../references/usage';

/** SiYuan's limit for a name without its ID, in bytes. */
const LONGEST_NAME = 189;

const NAME = /^(?<stem>.*?)(?<id>-\d{14}-[a-z0-9]{7})?(?<extension>\.[a-zA-Z0-9]{1,12})?$/s;

export interface NameParts {
  stem: string;
  /** The ID that SiYuan adds to an upload, with its hyphen. Empty if there is none. */
  id: string;
  /** With its dot. */
  extension: string;
}

export function baseNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export function partsOf(path: string): NameParts {
  const { stem = '', id = '', extension = '' } = NAME.exec(baseNameOf(path))?.groups ?? {};
  return { stem, id, extension };
}

/** A stem as SiYuan would store it: with nothing that a link would have to escape, or that a disk refuses. */
export function safeStem(stem: string): string {
  const characters = Array.from(
    stem
      .normalize()
      .replace(/[\\/:*?"'<>|]/g, '_')
      .replace(/[~[\]()!`&{}=#%$;\p{Cc}\p{Cf}]/gu, '')
      // SiYuan does not serve a path that holds two dots in a row, and hides one that starts with a dot.
      .replace(/\.{2,}/g, '.')
      .replace(/^[\s.]+|[\s.]+$/g, ''),
  ).slice(0, LONGEST_NAME);
  while (toBytes(characters.join('')).length > LONGEST_NAME) characters.pop();
  return characters.join('').trimEnd();
}

/** What is left of an address when everything that an import changes is taken away. */
export function plainNameOf(address: string): string {
  const name = baseNameOf(decodePercents(address.trim().replace(/\?.*|(?<=\.\w{1,12})#.*/s, '')));
  const { stem, extension } = partsOf(name);
  return (safeStem(stem) || stem) + extension.toLowerCase();
}

/** The paths from `data/` on that an argument may mean: as typed, or as a link spells it. Refuses all but assets. */
export function candidatesFor(argument: string): string[] {
  const typed = argument
    .trim()
    .replaceAll('\\', '/')
    .replace(/^\.?\/*(data\/)?/, '');
  const linkPath = linkPathAt(`data/${typed}`);
  const readings = linkPath && !typed.split('/').includes('..') ? assetPathsOf(linkPath) : [];
  if (!linkPath || readings.length === 0) {
    const what = /^\w{2,}:/.test(typed) ? 'a URL' : 'not inside an assets folder';
    throw invalidArguments(`"${argument}" is ${what}. Give a path like assets/a.png.`);
  }
  const home = typed.slice(0, -linkPath.length);
  return [...new Set([...readings.filter((path) => path === linkPath), ...readings])].map((path) => home + path);
}

/** The path, like `assets/a.png`, that links to the file in an argument have. */
export function linkPathsFor(argument: string): string[] {
  return candidatesFor(argument).map((path) => linkPathAt(`data/${path}`) ?? path);
}

/** Looks up arguments among the audited files. A link path also finds a file in a notebook's own folder. */
export function assetFinder({ assets }: Audit): (argument: string) => Asset {
  const byPath = new Map<string, Asset>();
  for (const asset of assets) if (asset.path !== asset.linkPath) byPath.set(asset.linkPath, asset);
  for (const asset of assets) byPath.set(asset.path, asset);
  return (argument) => {
    const [found] = candidatesFor(argument).flatMap((path) => byPath.get(path) ?? []);
    if (found) return found;
    throw assetNotFound(argument);
  };
}

export function assetNotFound(path: string): ArchivistError {
  const message = `There is no asset file ${path}. Check the path and its letter case; audit_assets lists what is missing.`;
  return new ArchivistError('asset_not_found', message, { path });
}

/** "1 asset" or "3 assets", for the journal's summaries. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function subjectOf(paths: readonly string[]): string {
  return baseNameOf(paths[0] ?? '') + (paths.length > 1 ? ` +${paths.length - 1}` : '');
}

export function sizeOf(assets: readonly { size: number }[]): number {
  return assets.reduce((sum, { size }) => sum + size, 0);
}

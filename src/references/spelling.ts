import { decodeHTMLStrict } from 'entities/decode';

// One file has many spellings: `./assets/a%20b.pdf?page=3` and `/assets/a b.pdf#x` both load `assets/a b.pdf`.

/** What may stand before `assets/` in an address that leads to this workspace: SiYuan on this machine, or on its port. */
const LEAD =
  /^\s*(?:(?:https?:)?\/\/(?:(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?|[^/\s]+:6806))?(?:\.{0,2}[/\\])*(?=assets[/\\])/;
const ANNOTATION = /(?<=\.pdf)\/\d{14}-[a-z0-9]{7}(?=$|[?#])/i;
/** A `#` counts as part of the name, as in `C# notes.pdf`, unless an extension or a folder ends before it. */
const SUFFIX = /\?|(?<=\.\w{1,8}|\/)#(?![^=]{0,255}\.\w+$)/;
/** Bounds the work on a line of prose that is full of dots. */
const MOST_ENDINGS = 8;

/** A path that a spelling may stand for. The spelling's first `length` characters name it; the rest is a query or the like. */
export interface Reading {
  path: string;
  length: number;
}

/** Where `assets/` starts in an address, if it leads to an asset of this workspace. */
export function assetStart(address: string): number | undefined {
  return LEAD.exec(address)?.[0].length;
}

/** The path, like `assets/a b.pdf`, that an address most likely stands for. `undefined` for anything but an asset. */
export function assetPathOf(address: string): string | undefined {
  return assetPathsOf(address)[0];
}

/** Every path that an address may stand for, likeliest first. Take the first that exists: a name may really hold `%20`. */
export function assetPathsOf(address: string): string[] {
  const start = assetStart(address);
  if (start === undefined) return [];
  return [...new Set(readingsOf(address.slice(start).trimEnd()).map(({ path }) => path))];
}

/** For a spelling that starts at `assets/` and whose end is known. */
export function readingsOf(spelling: string): Reading[] {
  if (!/[?#%&\\]|\/[./]|\/$|\.pdf\//i.test(spelling)) return [{ path: spelling, length: spelling.length }];
  const likeliest = [ANNOTATION, SUFFIX].map((ending) => spelling.search(ending)).filter((index) => index > 0);
  const others = [...spelling.matchAll(/[?#]/g)].slice(0, MOST_ENDINGS).map(({ index }) => index);
  return readingsAt(spelling, [Math.min(spelling.length, ...likeliest), spelling.length, ...others]);
}

/** For a spelling in prose or code, where nothing says where the name ends. */
export function looseReadingsOf(spelling: string): Reading[] {
  const extensions = [...spelling.matchAll(/\.[a-z0-9]+/gi)].slice(0, MOST_ENDINGS);
  const breaks = [...spelling.matchAll(/[\s?#'`),;，。]|\$\{|\\$/g)].slice(0, MOST_ENDINGS);
  const ends = [...extensions.map((found) => found.index + found[0].length), ...breaks.map(({ index }) => index)];
  return readingsAt(spelling, [spelling.length, ...ends]);
}

function readingsAt(spelling: string, lengths: readonly number[]): Reading[] {
  return [...new Set(lengths)].flatMap((length) => {
    const raw = spelling.slice(0, length);
    // An attribute of HTML that is itself stored in an attribute is escaped twice.
    const once = decodeHTMLStrict(raw);
    const text = decodeHTMLStrict(once);
    const loaded = decodePercents(text);
    if (!tidy(loaded)) return [];
    const decodings = [loaded, text, once, raw, decodeBackslashes(text)];
    return [...new Set(decodings.flatMap((decoded) => tidy(decoded) ?? []))].map((path) => ({ path, length }));
  });
}

export function decodePercents(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/** The escapes of JSON, CSS and Markdown. */
function decodeBackslashes(text: string): string {
  return text.replace(/\\+(?:u([0-9a-f]{4})|([^a-z0-9]))/gi, (_, code: string | undefined, literal: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : literal,
  );
}

/** Resolves dots and slashes as a browser does. `undefined` if the path does not end up below `assets/`. */
export function tidy(path: string): string | undefined {
  const segments: string[] = [];
  for (const segment of path.split(/[/\\]/)) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments[0] === 'assets' && segments.length > 1 ? segments.join('/') : undefined;
}

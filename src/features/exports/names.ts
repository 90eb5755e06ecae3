import { percentEncoded } from '../../blocks/markdown-inline';
import { sha256 } from '../../common/bytes';
import { append } from '../../common/collections';

/** File systems take 255 bytes. This leaves room for an ID and an extension, and keeps whole paths usable. */
const LONGEST_TITLE = 120;
const LONGEST_FILE_NAME = 255;
const FORBIDDEN = /[<>:"/\\|?*\p{Cc}\p{Cs}\u200b\u202a-\u202e\u2066-\u2069]/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$)(?= *(\.|$))/i;

export interface Titled {
  id: string;
  title: string;
  /** The ID of the document above, or nothing at the top. */
  parent: string;
}

/** A name that Windows, macOS and Linux all take, and none of them hides. */
export function safeName(title: string, limit = LONGEST_TITLE): string {
  const name = title.normalize('NFC').replace(FORBIDDEN, '_').trim().replace(/^\./, '_').replace(WINDOWS_DEVICE, '$&_');
  return cut(name, limit).replace(/[. ]+$/, '') || 'Untitled';
}

export function nameWithId(title: string, id: string): string {
  return `${safeName(title)} (${id})`;
}

/**
 * Where each document goes, without `.md`; its children go in a folder of that name. Of siblings whose names would
 * collide the oldest keeps the plain one, so that a new document never renames an existing file.
 */
export function placeDocuments(documents: readonly Titled[]): Map<string, string> {
  const families = new Map<string, Titled[]>();
  for (const document of documents.toSorted((a, b) => compareText(a.id, b.id)))
    append(families, document.parent, document);

  const places = new Map<string, string>();
  const place = (parent: string, folder: string): void => {
    const taken = new Set(folder === '' ? ['assets'] : []);
    for (const { id, title } of families.get(parent) ?? []) {
      let name = safeName(title);
      while (taken.has(folded(name)) || taken.has(folded(`${name}.md`))) name += ` (${id})`;
      taken.add(folded(name)).add(folded(`${name}.md`));
      places.set(id, folder + name);
      place(id, `${folder}${name}/`);
    }
  };
  place('', '');
  return places;
}

/** New paths for those files whose own some system would refuse, or take for another. */
export function renameFiles(paths: Iterable<string>): Map<string, string> {
  const taken = new Set<string>();
  const places = new Map<string, string>();
  for (const path of [...paths].sort()) {
    let place = path.replace(/[^/]+/g, (name) =>
      safeName(name, LONGEST_FILE_NAME) === name ? name : marked(name, name),
    );
    while (taken.has(folded(place))) place = place.replace(/[^/]+$/, (name) => marked(name, path));
    taken.add(folded(place));
    if (place !== path) places.set(path, place);
  }
  return places;
}

/** The address of one file as seen from another. */
export function relativeAddress(from: string, to: string): string {
  const [here, there] = [from.split('/').slice(0, -1), to.split('/')];
  let shared = 0;
  while (shared < here.length && shared < there.length - 1 && here[shared] === there[shared]) shared++;
  const path = '../'.repeat(here.length - shared) + there.slice(shared).join('/');
  return path.replace(/[^\p{L}\p{N}\p{M}_./+,@!-]/gu, percentEncoded);
}

/** The same order in every language and on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function marked(name: string, source: string): string {
  const extension = /\.\w{1,16}$/.exec(name)?.[0] ?? '';
  return `${safeName(name.slice(0, name.length - extension.length))}-${sha256(source).slice(0, 8)}${extension}`;
}

function folded(name: string): string {
  return name.toUpperCase().toLowerCase();
}

function cut(name: string, bytes: number): string {
  if (name.length * 3 <= bytes) return name;
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(bytes)).read);
}

import { titleOf } from '../blocks/document';
import { type Block, walkBlocks } from '../blocks/node';
import { type Bytes, toText } from '../common/bytes';
import { folderOf } from '../kernel/paths';
import type { ListedFile } from '../kernel/walk';
import { linkPathAt, type SourceType } from './layout';
import { type AssetLink, collectLinks, visitDatabase, visitDocument, visitMarkdown, visitProse } from './links';
import { addressesIn } from './spans';
import { tidy } from './spelling';

export type Problem = 'encrypted' | 'damaged' | 'too_large' | 'refused' | 'gone' | 'in_cloud';

/** What one file refers to. */
export interface Source extends ListedFile {
  type: SourceType;
  links: AssetLink[];
  /** A document's title or a database's name. */
  title?: string;
  /** The blocks that a document's references point at. */
  cites?: string[];
  /** From each database that a document shows to a block that shows it. */
  databases?: Record<string, string>;
  /** Why its links may not be all. */
  problem?: Problem;
}

const CITATION = /(?:"TextMarkBlockRefID"|"NodeBlockRefID",\s*"Data"):\s*"(\d{14}-[a-z0-9]{7})"/g;
/** In a script or a playlist, any string or line that looks like a file's name may be loaded. */
const FILE_NAME = /(?<=^|["'`])[^"'`\n<>]{1,250}\.\w{1,8}(?=$|["'`?#])/gm;

export function readSource({ path, updated }: ListedFile, type: SourceType, bytes: Bytes): Source {
  const text = toText(bytes);
  try {
    const { links, title, cites, databases } = referencesIn(path, type, text);
    // A list that grew by `push` holds room to spare, and its copy does not.
    return { path, updated, type, links: links.slice(), title, cites, databases };
  } catch {
    // What can still be made out keeps its files in use, should the user go on regardless.
    return { path, updated, type, links: mentionsIn(text), problem: 'damaged' };
  }
}

function referencesIn(path: string, type: SourceType, text: string): Omit<Source, keyof ListedFile | 'type'> {
  if (type === 'document') return referencesOfDocument(text);
  if (type === 'database') {
    const database = JSON.parse(text) as { name?: string };
    return { title: database.name, links: collectLinks((visit) => visitDatabase(database, visit)) };
  }
  if (type === 'template' && /\.md$/i.test(path)) return { links: collectLinks((visit) => visitMarkdown(text, visit)) };
  return { links: mentionsIn(text).concat(type === 'asset' ? neighboursIn(path, text) : []) };
}

/** The file as it is stored, without the repairs of `parseDocument`, so that every ID is one that SiYuan knows. */
function referencesOfDocument(text: string): Pick<Source, 'title' | 'links' | 'cites' | 'databases'> {
  const root = JSON.parse(text) as Block;
  if (root.Type !== 'NodeDocument') throw new Error('It has no root block.');
  const cites = new Set(Array.from(text.matchAll(CITATION), ([, id = '']) => id));
  let databases: Source['databases'];
  walkBlocks(root, ({ ID, AttributeViewID }) => {
    if (AttributeViewID) (databases ??= {})[AttributeViewID] ??= ID;
  });
  const links = text.includes('assets') ? collectLinks((visit) => visitDocument(root, visit)) : [];
  return { title: titleOf(root), links, cites: detached([...cites]), databases };
}

function mentionsIn(text: string): AssetLink[] {
  return asMentions(collectLinks((visit) => visitProse(text, visit)).map(({ spelling }) => spelling));
}

/** What a page, stylesheet or script among the assets may load by a relative address. */
function neighboursIn(path: string, text: string): AssetLink[] {
  const folder = folderOf(linkPathAt(path) ?? '');
  const addresses = addressesIn(text)
    .map(({ address }) => address.trim())
    .concat(text.match(FILE_NAME) ?? []);
  const relative = addresses.filter((address) => !/^(\w+:|[/#?]|$)/.test(address));
  return asMentions(relative.flatMap((address) => tidy(`${folder}/${address}`) ?? []));
}

function asMentions(spellings: readonly string[]): AssetLink[] {
  return detached([...new Set(spellings)]).map((spelling) => ({ kind: 'mention', spelling, blockId: '' }));
}

/** A piece cut from a string keeps all of that string in memory, and the index outlives every file that it read. */
function detached(pieces: string[]): string[] {
  return JSON.parse(JSON.stringify(pieces)) as string[];
}

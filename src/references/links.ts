import type { SyNode } from '../blocks/node';
import { type Span, spansIn, type Syntax } from './spans';
import { readingsOf } from './spelling';

/** A mention, in prose, code or another site's address, keeps a file in use. It is never rewritten and never missing. */
export type LinkKind = 'image' | 'link' | 'mention';

export interface AssetLink {
  kind: LinkKind;
  /** As it is stored, from `assets/` on. */
  spelling: string;
  /** The innermost block that holds it, or in a database the row. Empty in any other file. */
  blockId: string;
  /** Whether the address names a host. */
  absolute?: boolean;
}

/** Sees each link in reading order, and may give a new spelling for it. `spell` writes a path as that place needs it. */
export type LinkVisitor = (link: AssetLink, spell: (path: string) => string) => string | undefined;

type Fields = Record<string, unknown>;

/** Where a string stands: in the field `field` of `holder`, which is itself the field `within` of something. */
interface Spot {
  holder: Fields;
  field: string;
  within: string;
}

const EMBEDS = /^Node(HTMLBlock|InlineHTML|IFrame|Video|Audio|Widget|KramdownSpanIAL)$/;
const LABELS = /^(title|name|alias|memo|bookmark|tags)$/;
/** Fenced and inline code in Markdown. */
export const CODE = /^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1|$(?![^]))|`[^`\n]+`/gm;

/** The paths, like `assets/a.png`, that a document or block loads or links to, each once. Databases are not followed. */
export function assetsOfDocument(root: SyNode): string[] {
  return pathsOf(collectLinks((visit) => visitDocument(root, visit)));
}

/** The same for the parsed JSON of a database. */
export function assetsOfDatabase(database: unknown): string[] {
  return pathsOf(collectLinks((visit) => visitDatabase(database, visit)));
}

export function collectLinks(walk: (visit: LinkVisitor) => unknown): AssetLink[] {
  const links: AssetLink[] = [];
  walk((link) => void links.push(link));
  return links;
}

function pathsOf(links: readonly AssetLink[]): string[] {
  const loading = links.filter(({ kind }) => kind !== 'mention');
  return [...new Set(loading.flatMap(({ spelling }) => readingsOf(spelling)[0]?.path ?? []))];
}

/** Looks into every string, so that blocks of a newer SiYuan count too. New spellings are written in place. */
export function visitDocument(root: SyNode, visit: LinkVisitor): void {
  visitJson(root, 'ID', visit, ({ holder, field, within }, text) => {
    if (within === 'Properties') return syntaxOfAttribute(field, text);
    if (/^TextMark(AHref|FileAnnotationRefID)$/.test(field)) return 'address';
    if (field === 'Data' && /^Node(LinkDest|FileAnnotationRefID)$/.test(String(holder.Type))) return 'address';
    if (field === 'Data') return EMBEDS.test(String(holder.Type)) ? 'markup' : 'prose';
    return field.startsWith('TextMark') ? 'prose' : 'markup';
  });
}

function syntaxOfAttribute(name: string, value: string): Syntax {
  if (LABELS.test(name)) return 'prose';
  const single = value.indexOf('assets/') === value.lastIndexOf('assets/');
  return single && (name.includes('data-assets') || /^[./]*assets\/.*\.\w+$/.test(value)) ? 'address' : 'markup';
}

export function visitDatabase(database: unknown, visit: LinkVisitor): void {
  visitJson(database, 'blockID', visit, ({ field, within }) =>
    field === 'content' && (within === 'mAsset' || within === 'url') ? 'address' : 'markup',
  );
}

/** Gives the Markdown with any new spellings. */
export function visitMarkdown(markdown: string, visit: LinkVisitor): string {
  const code = new Set<number>();
  for (const found of markdown.matchAll(CODE)) {
    for (const { start } of spansIn(found[0], 'prose')) code.add(found.index + start);
  }
  const spans = spansIn(markdown, 'markup').map((span) => (code.has(span.start) ? { ...span, loads: false } : span));
  return visitSpans(markdown, spans, 'link', '', visit);
}

export function visitProse(text: string, visit: LinkVisitor): string {
  return visitSpans(text, spansIn(text, 'prose'), 'link', '', visit);
}

function visitJson(
  json: unknown,
  idField: string,
  visit: LinkVisitor,
  syntaxOf: (spot: Spot, text: string) => Syntax,
): void {
  // This runs on every node of every document, so it allocates nothing until it meets a link.
  const walk = (value: unknown, within: string, outerId: string, inImage: boolean): void => {
    if (typeof value !== 'object' || value === null) return;
    const holder = value as Fields;
    const id = holder[idField];
    const blockId = typeof id === 'string' ? id : outerId;
    const image = inImage || holder.Type === 'NodeImage';
    const isList = Array.isArray(value);
    for (const key in holder) {
      const child = holder[key];
      const field = isList ? within : key;
      if (typeof child !== 'string') walk(child, field, blockId, image);
      else if (child.includes('assets')) {
        const spans = spansIn(child, syntaxOf({ holder, field, within }, child));
        const shown = image || holder.type === 'image' || field === 'title-img';
        holder[key] = visitSpans(child, spans, shown ? 'image' : 'link', blockId, visit);
      }
    }
  };
  walk(json, '', '', false);
}

function visitSpans(text: string, spans: readonly Span[], kind: LinkKind, blockId: string, visit: LinkVisitor): string {
  let [written, done] = ['', 0];
  for (const { start, end, loads, absolute, unsafe } of spans) {
    const link: AssetLink = { kind: loads ? kind : 'mention', spelling: text.slice(start, end), blockId, absolute };
    const spelling = visit(link, (path) => (unsafe ? path.replace(unsafe, percentEncode) : path));
    if (spelling === undefined || start < done) continue;
    written += text.slice(done, start) + spelling;
    done = end;
  }
  return written + text.slice(done);
}

function percentEncode(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
}

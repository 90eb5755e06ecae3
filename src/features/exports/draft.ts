import { Veil } from '../../actions/veil';
import { attribute } from '../../blocks/attributes';
import { titleOf } from '../../blocks/document';
import { isoTime } from '../../blocks/ids';
import { toMarkdown } from '../../blocks/markdown';
import { databaseMarkdown } from '../../blocks/markdown-database';
import { type Addresses, blockUrl, percentEncoded } from '../../blocks/markdown-inline';
import type { Block, SyNode } from '../../blocks/node';
import { randomHex } from '../../common/bytes';
import type { Kernel } from '../../kernel/client';
import { addressesIn } from '../../references/spans';
import { assetStart } from '../../references/spelling';
import { embeddedId } from './embeds';

/**
 * A document as Markdown, with gaps where its links go. Their addresses depend on the titles of other documents,
 * and this way each document is read once, and only its text waits for the rest.
 */
export interface Draft {
  frontMatter: string;
  body: string;
  /** What each gap leads to: the ID of a block, or an asset's address from `assets/` on. */
  links: string[];
  /** The IDs of the databases that went into it. */
  databases: string[];
  /** When the document was last edited, in milliseconds. */
  modified: number;
}

/** Letters and digits pass through Markdown's escaping untouched, and no note holds these by chance. */
const GAP = `gap${randomHex(12)}n`;
const GAPS = new RegExp(`${GAP}(\\d+)n`, 'g');
const DATA_ATTRIBUTE = /data-[\w-]*\s*=\s*["']?$/;

export function isAssetLink(link: string): boolean {
  return link.startsWith('assets');
}

/** Makes an address fit for a gap, which may be in Markdown or in HTML. */
export function encodeAddress(address: string): string {
  return address.replace(/[\s()<>"'|]/g, percentEncoded);
}

/** Whoever drafts many documents gives them one `veil`. */
export async function draftOf(
  kernel: Kernel,
  root: Block,
  veil = new Veil(kernel),
  anchors?: ReadonlySet<string>,
): Promise<Draft> {
  const databases = await veil.databasesFor(root);
  const links = new Map<string, number>();
  const gap = (link: string): string => {
    if (!links.has(link)) links.set(link, links.size);
    return `${GAP}${links.get(link) ?? 0}n`;
  };
  const ofFile = (address: string): string => {
    const start = assetStart(address);
    return start === undefined ? address : gap(address.slice(start).trimEnd());
  };
  const addresses: Addresses = { ofBlock: gap, ofFile, inHtml: (html) => replaceAddresses(html, ofFile) };
  const expand = (block: SyNode): string | undefined => {
    if (block.Type === 'NodeAttributeView') return databaseMarkdown(block, databases, addresses);
    const id = embeddedId(block);
    return id && `> [${id}](${gap(id)})`;
  };

  const body = toMarkdown(await veil.tree(root), { addresses, anchors, expand });
  const [created, updated] = [root.ID.slice(0, 14), attribute(root, 'updated')].map(isoTime);
  const [cover] = addressesIn(attribute(root, 'title-img'));
  const frontMatter = frontMatterOf(root, created ?? '', updated ?? created ?? '', cover && ofFile(cover.address));
  const modified = Date.parse(updated ?? created ?? '') || 0;
  return {
    frontMatter,
    body: body && `${body}\n`,
    links: [...links.keys()],
    databases: [...databases.keys()],
    modified,
  };
}

/** `addresses` has one for each of the draft's links. */
export function fillGaps(text: string, addresses: readonly string[]): string {
  return text.replace(GAPS, (_, index: string) => addresses[Number(index)] ?? '');
}

/** The Markdown of a document that goes nowhere in particular: its links lead back into SiYuan. */
export async function standaloneMarkdown(kernel: Kernel, root: Block, veil?: Veil): Promise<string> {
  const { body, links } = await draftOf(kernel, root, veil);
  return fillGaps(
    body,
    links.map((link) => (isAssetLink(link) ? encodeAddress(link) : blockUrl(link))),
  );
}

/** JSON's strings and lists are YAML too. */
function frontMatterOf(root: Block, created: string, updated: string, cover: string | undefined): string {
  const list = (name: string): string[] =>
    attribute(root, name)
      .split(',')
      .map((word) => word.trim())
      .filter(Boolean);
  const line = ([name, value]: [string, string | string[] | undefined]): string[] =>
    value?.length
      ? [`${name}: ${JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029\ufeff]/g, unicodeEscape)}`]
      : [];
  const custom = Object.keys(root.Properties ?? {}).filter((name) =>
    /^custom-(?!sy-|avs$|riff-|sisyphus-)[\w-]+$/.test(name),
  );
  const further = Object.entries<string | string[] | undefined>({
    tags: list('tags'),
    aliases: list('alias'),
    cover,
    ...Object.fromEntries(['name', 'memo', 'bookmark', ...custom.sort()].map((name) => [name, attribute(root, name)])),
  });
  const lines = [...line(['title', titleOf(root)]), `id: ${root.ID}`, `created: ${created}`, `updated: ${updated}`];
  return `---\n${[...lines, ...further.flatMap(line)].join('\n')}\n---\n\n`;
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function replaceAddresses(html: string, replace: (address: string) => string): string {
  let [written, done] = ['', 0];
  for (const { at, address } of addressesIn(html).sort((a, b) => a.at - b.at)) {
    // A `data-` attribute loads nothing. SiYuan leaves a player's former source in one.
    if (at < done || assetStart(address) === undefined || DATA_ATTRIBUTE.test(html.slice(Math.max(at - 80, 0), at)))
      continue;
    written += html.slice(done, at) + replace(address);
    done = at + address.length;
  }
  return written + html.slice(done);
}

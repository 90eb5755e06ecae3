import { randomHex } from '../common/bytes';
import { type Block, isContainer, mapNodes, type SyNode, walkBlocks } from './node';

/** What an ID looks like, for use inside a regular expression. */
export const ID = String.raw`\d{14}-[a-z0-9]{7}`;
export const ID_PATTERN = new RegExp(`^${ID}$`);

const EVERY_ID = new RegExp(ID, 'g');

/** Each ID that stands anywhere in a text. */
export function idsIn(text: string): string[] {
  return text.match(EVERY_ID) ?? [];
}

/** Local time as SiYuan writes it in IDs and in `updated`. */
export function timestamp(date: Date = new Date()): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().replace(/\D/g, '').slice(0, 14);
}

/** A timestamp in ISO form, or nothing for other text. SiYuan keeps the clock time with no zone, and so do we. */
export function isoTime(stamp: string): string | undefined {
  return /^\d{14}$/.test(stamp) ? stamp.replace(/(....)(..)(..)(..)(..)(..)/, '$1-$2-$3T$4:$5:$6') : undefined;
}

let serial = parseInt(randomHex(8), 16);

/** Counts on from a random start, since 200,000 random suffixes within one second would collide. */
export function newId(): string {
  return `${timestamp()}-${(serial++).toString(36).padStart(7, '0')}`;
}

export function blockIds(root: Block): Set<string> {
  const ids = new Set<string>();
  walkBlocks(root, (block) => ids.add(block.ID));
  return ids;
}

export function withId(block: SyNode, id: string): Block {
  return { ...block, ID: id, Properties: { ...block.Properties, id } };
}

/** Gives blocks other IDs, and points the tree's own references, links and embeds at them, except in `spared` blocks. */
export function replaceIds(
  root: Block,
  replacements: ReadonlyMap<string, string>,
  spared: ReadonlySet<string> = new Set(),
): Block {
  if (replacements.size === 0) return root;
  const follow = (text: string): string => text.replace(EVERY_ID, (id) => replacements.get(id) ?? id);
  const repoint = (node: SyNode): SyNode => {
    if (node.TextMarkBlockRefID) return { ...node, TextMarkBlockRefID: follow(node.TextMarkBlockRefID) };
    if (node.TextMarkAHref?.startsWith('siyuan://')) return { ...node, TextMarkAHref: follow(node.TextMarkAHref) };
    return node.Type === 'NodeBlockQueryEmbedScript' ? { ...node, Data: follow(node.Data ?? '') } : node;
  };
  return mapNodes(root, (node) => {
    if (node.ID === undefined) return node;
    let block = isContainer(node) || spared.has(node.ID) ? node : mapNodes(node, repoint);
    const activeTab = block.Properties?.['tabs-active-id'];
    if (activeTab) block = { ...block, Properties: { ...block.Properties, 'tabs-active-id': follow(activeTab) } };
    const id = replacements.get(node.ID);
    return id ? withId(block, id) : block;
  });
}

export function emptyParagraph(): Block {
  const id = newId();
  return { ID: id, Type: 'NodeParagraph', Properties: { id, updated: id.slice(0, 14) } };
}

import { randomHex } from '../common/bytes';
import { type Block, mapNodes, type SyNode, walkBlocks } from './node';

export const ID_PATTERN = /^\d{14}-[a-z0-9]{7}$/;

/** Local time as SiYuan writes it in IDs and in `updated`. */
export function timestamp(date: Date = new Date()): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().replace(/\D/g, '').slice(0, 14);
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

/** Gives blocks other IDs, and points the tree's own references, links and embeds at them. */
export function replaceIds(root: Block, replacements: ReadonlyMap<string, string>): Block {
  if (replacements.size === 0) return root;
  const follow = (text: string): string => text.replace(/\d{14}-[a-z0-9]{7}/g, (id) => replacements.get(id) ?? id);
  return mapNodes(root, (node) => {
    const activeTab = node.Properties?.['tabs-active-id'];
    const copy = activeTab
      ? { ...node, Properties: { ...node.Properties, 'tabs-active-id': follow(activeTab) } }
      : node;
    const id = replacements.get(node.ID ?? '');
    if (id) return withId(copy, id);
    if (node.TextMarkBlockRefID) return { ...node, TextMarkBlockRefID: follow(node.TextMarkBlockRefID) };
    if (node.TextMarkAHref?.startsWith('siyuan://')) return { ...node, TextMarkAHref: follow(node.TextMarkAHref) };
    if (node.Type === 'NodeBlockQueryEmbedScript') return { ...node, Data: follow(node.Data ?? '') };
    return copy;
  });
}

export function emptyParagraph(): Block {
  const id = newId();
  return { ID: id, Type: 'NodeParagraph', Properties: { id, updated: id.slice(0, 14) } };
}

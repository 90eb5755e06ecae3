import { decodeHTMLStrict } from 'entities/decode';
import type { Block, SyNode } from './node';

const NEWLINE = '_esc_newline_';

/** How a block is folded or scrolled, which depends on where it stands. */
export const FOLD_STATE: readonly string[] = ['fold', 'heading-fold', 'parent-fold'];

/** Mirrors of what other files hold for a block: its database rows, its flashcards and Sisyphus's nodes. */
export const BINDINGS: readonly string[] = ['custom-avs', 'custom-riff-decks', 'custom-sisyphus-timeline'];

/** Attributes that describe the present, not the content: what is folded or open, and the bindings. */
export const LIVE_STATE: readonly string[] = [
  ...FOLD_STATE,
  'scroll',
  'tabs-active-id',
  'custom-sy-av-view',
  ...BINDINGS,
];

const NOISE: ReadonlySet<string> = new Set([...LIVE_STATE, 'id', 'updated', 'type', 'refcount', 'av-names']);

const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '{': '&#123;',
  '}': '&#125;',
  '\n': NEWLINE,
};

/** Mark text and attribute values are stored escaped, in more than one spelling. */
export function unescapeStored(stored: string): string {
  return decodeHTMLStrict(stored.replaceAll(NEWLINE, '\n'));
}

/** Spelled as the kernel does it, or it would rewrite the file on loading. */
export function escapeAttribute(value: string): string {
  return value.replace(/[&<>"{}\n]/g, (character) => ESCAPES[character] ?? character);
}

export function attribute(node: SyNode, name: string): string {
  return unescapeStored(node.Properties?.[name] ?? '');
}

/** The attributes that count in a comparison, unescaped and sorted by name. */
export function contentAttributes(node: SyNode): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const name of Object.keys(node.Properties ?? {}).sort()) {
    if (NOISE.has(name)) continue;
    const value = attribute(node, name);
    // The editor adds a `colgroup` with no widths to any table that it touches.
    if (value !== '' && (name !== 'colgroup' || /[^|]/.test(value))) attributes[name] = value;
  }
  return attributes;
}

/** A copy of the node whose named attributes are those of `source`, or gone if it has none. */
export function withAttributesOf<Node extends SyNode>(node: Node, names: readonly string[], source?: SyNode): Node {
  if (names.every((name) => node.Properties?.[name] === source?.Properties?.[name])) return node;
  const kept = Object.entries(node.Properties ?? {}).filter(([name]) => !names.includes(name));
  const taken = Object.entries(source?.Properties ?? {}).filter(([name]) => names.includes(name));
  return { ...node, Properties: Object.fromEntries([...kept, ...taken].sort(([a], [b]) => (a < b ? -1 : 1))) };
}

/** A copy of the block with these attributes, where an empty value removes one. Sorted, as the kernel keeps them. */
export function withAttributes(block: Block, attributes: Readonly<Record<string, string>>): Block {
  const kept = Object.entries(block.Properties ?? {}).filter(([name]) => !Object.hasOwn(attributes, name));
  const set = Object.entries(attributes).flatMap(([name, value]): [string, string][] =>
    value ? [[name, escapeAttribute(value)]] : [],
  );
  return { ...block, Properties: Object.fromEntries([...kept, ...set].sort(([a], [b]) => (a < b ? -1 : 1))) };
}

import { assetStart } from './spelling';

/** How a text is read: as one address, as HTML, CSS or Markdown that holds addresses, or as words that load nothing. */
export type Syntax = 'address' | 'markup' | 'prose';

/** A stretch of text that starts at `assets/`. */
export interface Span {
  start: number;
  end: number;
  /** Whether it is an address that loads the file. Otherwise it only mentions one, and may run on past the name. */
  loads: boolean;
  /** Whether the address names a host, which may be some other program's. */
  absolute?: boolean;
  /** The characters that a name cannot hold here without being percent-encoded. */
  unsafe?: RegExp;
}

interface Address {
  at: number;
  address: string;
  unsafe: RegExp;
}

// As few as can be: SiYuan's own cleanup takes a file for unused if its link is percent-encoded.
const UNSAFE_ALONE = /[%#?]/g;
const UNSAFE_IN_MARKUP = /[%#?"'()<>&{}]/g;
const UNSAFE_UNQUOTED = /[%#?"'()<>&{}, ]/g;

const QUOTE = `["']|&(?:amp;)?(?:quot|apos|#34|#39);`;
const QUOTED = String.raw`(?<quote>${QUOTE})(?<quoted>[^\0]{0,4096}?)\k<quote>`;
const ATTRIBUTE = String.raw`\b(?<name>src|srcset|href|poster|background|data|data-[\w-]{1,64})\s*=\s*`;

const ADDRESSES = [
  String.raw`${ATTRIBUTE}(?:${QUOTED}|(?<bare>[^\s>]+))`,
  String.raw`(?:url\(|@import\s)\s*(?!\s)(?:${QUOTED}|(?<bare>[^)\n]{1,4096})\))`,
  String.raw`\]\(\s*(?!\s)(?:<(?<quoted>[^<>\n]{1,4096})>|(?<markdown>(?:[^()\n"]|\([^()\n]{0,256}\)){1,1024})[)"])`,
  // A PDF annotation in Markdown, and the inline nodes that a rich title keeps as JSON.
  String.raw`<<(?<markdown>[^"\n<]{1,1024})"`,
  String.raw`(?:"NodeLinkDest","Data"|"TextMarkAHref"):${QUOTED}`,
].map((source) => new RegExp(source, 'dgi'));

const MENTION = /assets(?=[/\\]|%2[fF]|&#(?:47|x2[fF]);)/g;
const MENTIONED = /[^\0\n\r\t"<>|*]{1,1024}/y;

/** Every place where a text names an asset, in order. */
export function spansIn(text: string, syntax: Syntax): Span[] {
  if (!text.includes('assets')) return [];
  const addresses =
    syntax === 'prose'
      ? []
      : syntax === 'address'
        ? [{ at: 0, address: text, unsafe: UNSAFE_ALONE }]
        : addressesIn(text);
  const spans = new Map<number, Span>();
  for (const { at, address, unsafe } of addresses) {
    const lead = assetStart(address);
    // A template or a script fills in the rest of such an address.
    if (lead === undefined || /\.action\{|\{\{|\$\{/.test(address)) continue;
    const absolute = address.slice(0, lead).includes('//') || undefined;
    spans.set(at + lead, { start: at + lead, end: at + address.trimEnd().length, loads: true, absolute, unsafe });
  }
  for (const { index: start } of text.matchAll(MENTION)) {
    if (spans.has(start)) continue;
    MENTIONED.lastIndex = start;
    spans.set(start, { start, end: start + (MENTIONED.exec(text)?.[0].length ?? 0), loads: false });
  }
  return [...spans.values()].sort((a, b) => a.start - b.start);
}

/** Whatever HTML, CSS or Markdown would load or link to, with its offset. */
export function addressesIn(markup: string): Address[] {
  return ADDRESSES.flatMap((pattern) =>
    [...markup.matchAll(pattern)].flatMap(({ groups = {}, indices }) => {
      const address = groups.quoted ?? groups.markdown ?? groups.bare ?? '';
      const [at] = indices?.groups?.quoted ?? indices?.groups?.markdown ?? indices?.groups?.bare ?? [0];
      const unsafe = groups.bare ? UNSAFE_UNQUOTED : UNSAFE_IN_MARKUP;
      if (groups.name === 'data-src' && isLeftover(markup, at, address)) return [];
      if (groups.name?.toLowerCase() !== 'srcset') return { at, address, unsafe };
      const candidates = address.matchAll(/([^\s,][^,]*?)(?<!\s)(?:\s+[\d.]+[wx])?\s*(?:,|$)/g);
      return [...candidates].map((found) => ({
        at: at + found.index,
        address: found[1] ?? '',
        unsafe: UNSAFE_UNQUOTED,
      }));
    }),
  );
}

/** SiYuan leaves a player's first address behind in `data-src` when its `src` changes, and never loads it again. */
function isLeftover(markup: string, at: number, address: string): boolean {
  const player = /<(?:video|audio|iframe)\s[^<>]*$/.exec(markup.slice(Math.max(0, at - 1024), at))?.[0] ?? '';
  return /\ssrc=/.test(player) && !player.includes(address);
}

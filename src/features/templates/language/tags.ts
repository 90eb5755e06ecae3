// SiYuan's templates are Go's `text/template`, with other delimiters. A tag is one `.action{…}`.

export const OPEN = '.action{';

export interface Span {
  from: number;
  to: number;
}

/** `keyword` comes before `function`, and `invalid` takes whatever is left. */
const TOKENS = {
  string: String.raw`"(?:[^"\\\n]|\\.)*"|\x60[^\x60]*\x60`,
  number: String.raw`[+-]?\.?\d(?:[eEpP][+-]|[\w.])*|'(?:[^'\\\n]|\\[^\n][0-9a-fA-F]*)'`,
  variable: String.raw`\$[\p{L}\p{Nd}_]*`,
  field: String.raw`\.[\p{L}_][\p{L}\p{Nd}_]*`,
  constant: String.raw`\.|(?:true|false|nil)(?![\p{L}\p{Nd}_])`,
  keyword: String.raw`(?:if|else|end|range|with|define|block|template|break|continue)(?![\p{L}\p{Nd}_])`,
  function: String.raw`[\p{L}_][\p{L}\p{Nd}_]*`,
  punctuation: String.raw`:=|[=|(),]`,
  invalid: String.raw`'[^'\n}]*'|[“”][^“”\n}]*[“”]|[^]`,
} as const;

export type TokenKind = keyof typeof TOKENS;

export interface Token extends Span {
  kind: TokenKind;
  text: string;
}

export interface Tag extends Span {
  tokens: Token[];
  /** What stands between the comment marks, if the tag is a comment. */
  comment?: string;
  /** A tag that lacks its brace is cut off at the end of its line, and a comment at the end of the text. */
  closed: boolean;
}

const KINDS = Object.keys(TOKENS) as TokenKind[];
const TOKEN = new RegExp(KINDS.map((kind) => `(${TOKENS[kind]})`).join('|'), 'uy');
const SPACE = /[ \t\r\n]*/y;
const TRIM = /-[ \t\r\n]/y;
const CLOSE = /(?:[ \t\r\n]-)?\}/y;
const COMMENT = /\/\*([^]*?)(?:\*\/|$)/y;

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Where a match that starts at this position ends. */
function skip(pattern: RegExp, text: string, position: number): number {
  return position + (matchAt(pattern, text, position)?.[0].length ?? 0);
}

export function scanTags(text: string): Tag[] {
  const tags: Tag[] = [];
  let reached = 0;
  for (let from = text.indexOf(OPEN); from >= 0;) {
    // What an unclosed tag has read past its own line is read once more, a line at a time, and not once for each tag.
    const lineEnd = from < reached ? text.indexOf('\n', from) : -1;
    const read = scanTag(lineEnd < 0 ? text : text.slice(0, lineEnd), from);
    const tag = read.closed || read.comment !== undefined ? read : cutOff(text, read);
    tags.push(tag);
    reached = Math.max(reached, read.to);
    from = text.indexOf(OPEN, tag.to);
  }
  return tags;
}

function scanTag(text: string, from: number): Tag {
  let position = skip(TRIM, text, from + OPEN.length);
  const comment = matchAt(COMMENT, text, position);
  if (comment) {
    const end = position + comment[0].length;
    const to = skip(CLOSE, text, end);
    return { from, to, tokens: [], comment: comment[1], closed: to > end };
  }
  const tokens: Token[] = [];
  for (;;) {
    const start = skip(SPACE, text, position);
    const close = matchAt(CLOSE, text, start) ?? (start > position ? matchAt(CLOSE, text, start - 1) : null);
    if (close) return { from, to: close.index + close[0].length, tokens, closed: true };
    const found = text.startsWith(OPEN, start) ? null : matchAt(TOKEN, text, start);
    if (!found) return { from, to: start, tokens, closed: false };
    position = start + found[0].length;
    const kind = KINDS[found.indexOf(found[0], 1) - 1] ?? 'invalid';
    tokens.push({ kind, text: found[0], from: start, to: position });
  }
}

function cutOff(text: string, { from, to: reached, tokens }: Tag): Tag {
  const lineLength = text.slice(from, reached).indexOf('\n');
  const to = lineLength < 0 ? reached : from + lineLength;
  return { from, to, tokens: tokens.filter((token) => token.to <= to), closed: false };
}

/** The value of a string token. Of Go's escapes, only those that JSON shares are read. */
export function stringValue({ kind, text }: Token): string | undefined {
  if (kind !== 'string') return undefined;
  try {
    return text.startsWith('`') ? text.slice(1, -1) : (JSON.parse(text) as string);
  } catch {
    return undefined;
  }
}

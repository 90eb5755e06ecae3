import { escapeAttribute } from 'entities/escape';
import type { Format, Run } from './inline';

/** Where links lead, in Markdown that is read outside SiYuan. */
export interface Addresses {
  ofBlock: (id: string) => string;
  /** For the address of any link, image or PDF annotation that is no block's. */
  ofFile: (address: string) => string;
  /** Gives the HTML of a media or HTML block with its addresses replaced. */
  inHtml: (html: string) => string;
}

/** Innermost first. Where there is no delimiter, or it would not count as one, the HTML element is written. */
const MARKS: readonly (readonly [mark: string, element: string, delimiter?: string])[] = [
  ['kbd', 'kbd'],
  ['u', 'u'],
  ['sub', 'sub'],
  ['sup', 'sup'],
  ['mark', 'mark'],
  ['tag', 'span data-type="tag"', '#'],
  ['s', 's', '~~'],
  ['em', 'em', '*'],
  ['strong', 'strong', '**'],
];

const BLOCK_URL = /^siyuan:\/\/blocks\/(\d{14}-[a-z0-9]{7})/;
const SYNTAX = /[\\`*[\]<$#~^]|\b_|_\b|=(?==)|\((?=\()|\{(?=:)|&(?=#?\w+;)|:(?=[a-z][\w+-]*:)/g;
/** Parsers disagree on whether a symbol is punctuation, so it counts as whichever is worse. */
const BOUNDARY = /^[\s\p{P}<>`$]?$/u;
const WORD_START = /^[\p{L}\p{N}]/u;
const WORD_END = /[\p{L}\p{N}]$/u;

export function blockUrl(id: string): string {
  return `siyuan://blocks/${id}`;
}

/** The block that a reference, or a `siyuan://` link, points at. */
export function citedBlock({ marks, target }: Format): string | undefined {
  return marks.includes('block-ref') ? target : BLOCK_URL.exec(target ?? '')?.[1];
}

/** Without `addresses`, references and annotations are written in SiYuan's own syntax. */
export function inlineMarkdown(runs: readonly Run[], addresses?: Addresses): string {
  let markdown = '';
  let before = '';
  withoutDeadReferences(runs).forEach((run, index, all) => {
    const next = all[index + 1];
    let piece = runMarkdown(run, before, next?.text[0] ?? '', addresses);
    if (next?.format.target && piece.endsWith('!')) piece = `${piece.slice(0, -1)}\\!`;
    markdown += piece;
    before = piece.at(-1) ?? before;
  });
  return markdown;
}

/**
 * SiYuan imports a reference to no block with its mark but without a target. What is left is text, and it joins the
 * plain text around it, since syntax such as `==` could otherwise form across the seam.
 */
function withoutDeadReferences(runs: readonly Run[]): Run[] {
  const isPlain = ({ marks }: Format): boolean => marks.length === 0;
  const result: Run[] = [];
  for (const { text, format: given } of runs) {
    const format = given.target ? given : { ...given, marks: given.marks.filter((mark) => mark !== 'block-ref') };
    const last = result.at(-1);
    if (last && isPlain(last.format) && isPlain(format)) last.text += text;
    else result.push({ text, format });
  }
  return result;
}

export function escapeText(text: string): string {
  return text.replace(SYNTAX, '\\$&');
}

export function backticksAround(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** `before` and `after` are the characters on either side. */
function runMarkdown({ text, format }: Run, before: string, after: string, addresses?: Addresses): string {
  const { marks, memo } = format;
  if (marks.length === 0) return escapeText(text);
  if (marks.includes('img')) return `![${escapeText(text)}]${destination(format, addresses)}`;

  // A delimiter next to a space is not one, so the spaces stay outside.
  const core = marks.includes('code') ? text : text.trim() || (citedBlock(format) ?? format.target ?? '');
  if (core === '') return text;
  const start = Math.max(text.indexOf(core), 0);
  const [lead, trail] = [text.slice(0, start), text.slice(start + core.length)];
  const [left, right] = [lead.at(-1) ?? before, trail[0] ?? after];

  const wrappers = MARKS.filter(([mark]) => marks.includes(mark));
  const write = (escape: (text: string) => string): string => coreMarkdown(core, format, escape, addresses);
  const bare = write(escapeText);
  const fits = (side: string, endsInWord: boolean): boolean =>
    BOUNDARY.test(side) || (wrappers.length === 1 && endsInWord);
  const delimited =
    !wrappers.some(([, , delimiter]) => delimiter?.[0] === left) &&
    fits(left, WORD_START.test(bare)) &&
    fits(right, WORD_END.test(bare));
  const inElement = memo !== undefined || wrappers.some(([, , delimiter]) => !delimiter || !delimited);

  const isQuoted = marks.includes('block-ref') || marks.includes('file-annotation-ref');
  if (!addresses && ((inElement && marks.length > 1) || memo || (isQuoted && /["'<&\\\n]/.test(core))))
    return lead + spanOf(core, format) + trail;

  let markdown = inElement ? write(escapeInElement) : bare;
  if (memo) markdown = element(`span title="${attributeValue(memo)}"`, markdown);
  for (const [, tag, delimiter] of wrappers)
    markdown = delimited && delimiter ? delimiter + markdown + delimiter : element(tag, markdown);
  return lead + markdown + trail;
}

function coreMarkdown(text: string, format: Format, escape: (text: string) => string, addresses?: Addresses): string {
  const { marks, target = '', dynamic } = format;
  const isReference = marks.includes('block-ref');
  const isAnnotation = marks.includes('file-annotation-ref');
  if (!addresses && isReference) return `((${target} ${dynamic ? `'${text}'` : `"${text}"`}))`;
  if (!addresses && isAnnotation) return `<<${target} "${text}">>`;

  const label = marks.includes('code') ? codeSpan(text) : marks.includes('inline-math') ? `$${text}$` : escape(text);
  return isReference || isAnnotation || marks.includes('a') ? `[${label}]${destination(format, addresses)}` : label;
}

function destination(format: Format, addresses?: Addresses): string {
  const { target = '', title } = format;
  const id = citedBlock(format);
  const address = !addresses ? target : id ? addresses.ofBlock(id) : addresses.ofFile(target);
  // SiYuan takes an address as it stands, with its spaces and paired brackets. Other readers need it encoded.
  const stands = !addresses && !/[()<>]/.test(address.replace(/\([^()<>]*\)/g, ''));
  const escaped = stands ? address : address.replace(/[\s()<>\\]/g, percentEncoded);
  return `(${escaped}${title ? ` "${attributeValue(title)}"` : ''})`;
}

/** SiYuan's own element, for what its Markdown syntax cannot spell. */
function spanOf(text: string, { marks, target, title, memo, dynamic }: Format): string {
  const isLink = marks.includes('a');
  const isFormula = marks.includes('inline-math');
  const attributes = Object.entries({
    type: marks.join(' '),
    subtype: isFormula ? 'math' : marks.includes('block-ref') ? (dynamic ? 'd' : 's') : undefined,
    [isLink ? 'href' : 'id']: target,
    title,
    content: isFormula ? text : undefined,
    'inline-memo-content': memo,
  }).flatMap(([name, value]) => (value ? `data-${name}="${attributeValue(value)}"` : []));
  return element(`span ${attributes.join(' ')}`, isFormula ? '' : escapeInElement(text));
}

function attributeValue(text: string): string {
  return escapeAttribute(text).replaceAll('\n', '&#10;');
}

function element(opening: string, inner: string): string {
  return `<${opening}>${inner}</${opening.replace(/ .*/s, '')}>`;
}

/** SiYuan reads the inside of an element as HTML, and others read it as Markdown. An entity suits both. */
function escapeInElement(text: string): string {
  return text.replace(SYNTAX, (character) => `&#${character.charCodeAt(0)};`);
}

function codeSpan(code: string): string {
  const ticks = backticksAround(code, 1);
  const padding = code.includes('`') || /^ .*\S.* $/.test(code) ? ' ' : '';
  return ticks + padding + code + padding + ticks;
}

/** Unlike `encodeURIComponent`, this takes brackets and apostrophes too. */
export function percentEncoded(character: string): string {
  return /[()']/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character);
}

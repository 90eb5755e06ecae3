import { escapeUTF8 } from 'entities/escape';
import { invalidArguments } from '../../../actions/schema';
import type { Field } from './fields';
import { scanTags, type Span } from './tags';

// An answer enters the template as a Go string, so it is never template code. But the template's output is read as
// Markdown, and may pass through SQL. So each character that means something there travels as a stand-in from
// Unicode's private use area, and is put back in the finished DOM.

export type Answers = Readonly<Record<string, string>>;

const STAND_IN_BASE = 0x10ff00;
const MEANINGFUL = /[\\`*_~=^$#[\]{}<>&|'"\n]|(?<=\()\(|^[-+]|[.)](?<=^\d+.)(?=\s|$)|:(?=[\w+-]+:)(?!\d\d:)/g;
const STAND_IN = /[\u{10ff00}-\u{10ff7f}]/gu;
const ENCODED_STAND_IN = /%F4%8F%B[CD]%[89AB][0-9A-F]/g;

/** The template with each answer in place of its field's declared value. */
export function withAnswers(text: string, fields: readonly Field[], answers: Answers): string {
  const names = new Set(fields.map(({ name }) => name));
  const unknown = Object.keys(answers).find((name) => !names.has(name));
  if (unknown !== undefined)
    throw invalidArguments(
      `The template has no field "${unknown}". It asks for ${[...names].join(', ') || 'nothing'}.`,
    );
  const answered = fields.flatMap((field) => {
    const answer = Object.hasOwn(answers, field.name) ? answers[field.name]?.trim() : undefined;
    return answer === undefined || answer === field.preset ? [] : { ...field.value, value: valueOf(field, answer) };
  });
  return withStrings(text, answered);
}

/** The text with a Go string in place of each of these spans, which are in order. */
function withStrings(text: string, spans: readonly (Span & { value: string })[]): string {
  const parts = spans.map(({ from, value }, index) => text.slice(spans[index - 1]?.to, from) + JSON.stringify(value));
  return parts.join('') + text.slice(spans.at(-1)?.to);
}

/** For previewing a document that does not exist yet: the template with this in place of `.title`. */
export function withTitle(text: string, title: string): string {
  const uses = scanTags(text).flatMap(({ tokens }) =>
    tokens.flatMap((token, index) => {
      const before = tokens[index - 1];
      const owner = before?.to === token.from && !/^([(|]|:?=)$/.test(before.text) ? before : undefined;
      return token.text === '.title' && (!owner || owner.text === '$')
        ? { from: (owner ?? token).from, to: token.to, value: title }
        : [];
    }),
  );
  return withStrings(text, uses);
}

/** The answers that still suit the fields, which change as a template is edited. */
export function fittingAnswers(fields: readonly Field[], answers: Answers): Answers {
  const fits = ([name, answer]: [string, string]): boolean =>
    fields.some((field) => field.name === name && demandOn(field, answer) === undefined);
  return Object.fromEntries(Object.entries(answers).filter(fits));
}

/** What an answer would have to be, if it is not. */
function demandOn({ kind, choices }: Field, answer: string): string | undefined {
  if (kind === 'choice' && !choices.includes(answer)) return `one of ${choices.join(', ')}`;
  return kind === 'date' && !isDate(answer) ? 'a date like 2025-03-18' : undefined;
}

/** A choice is the template's own text and a date is digits, so both can be compared as they are. */
function valueOf(field: Field, answer: string): string {
  const demand = demandOn(field, answer);
  if (demand) throw invalidArguments(`${field.name} must be ${demand}.`);
  if (field.kind !== 'text') return answer;
  return answer
    .replace(/\r/g, '')
    .replace(STAND_IN, '\uFFFD')
    .replace(/\p{Surrogate}/gu, '\uFFFD')
    .replace(MEANINGFUL, (character) => String.fromCodePoint(STAND_IN_BASE + character.charCodeAt(0)));
}

function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && (new Date(text).toJSON() as string | null)?.slice(0, 10) === text;
}

function original(standIn: string): string {
  return String.fromCharCode((standIn.codePointAt(0) ?? 0) - STAND_IN_BASE);
}

/** Puts the answers' own characters back into rendered block DOM, escaped for the place where each has landed. */
export function revealAnswers(dom: string): string {
  let inSource = false;
  let openMarks = 0;
  return dom
    .replace(ENCODED_STAND_IN, (encoded) => encodeURIComponent(original(decodeURIComponent(encoded))))
    .replace(/<[^>]*>?|[^<]+/g, (part) => {
      if (part.startsWith('<')) {
        if (part.includes(' data-node-id="')) inSource = part.includes('"NodeCodeBlock"');
        openMarks += part.startsWith('<span') ? 1 : part === '</span>' ? -1 : 0;
      }
      return part.replace(STAND_IN, (standIn) => escapeFor(part, original(standIn), inSource || openMarks > 0));
    });
}

function escapeFor(part: string, character: string, literal: boolean): string {
  const escaped = escapeUTF8(character);
  if (part.startsWith('<protyle-html')) return escapeUTF8(escaped);
  if (part.startsWith('<')) return character === "'" && part.includes('"NodeBlockQueryEmbed"') ? "''" : escaped;
  // The editor reads running text as Markdown again with each edit, unless it is marked as escaped.
  return literal || `'"\n`.includes(character) ? escaped : `<span data-type="backslash">${escaped}</span>`;
}

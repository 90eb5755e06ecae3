import { ID, newId } from '../../blocks/ids';
import { backticksAround, inlineMarkdown } from '../../blocks/markdown-inline';
import { tidyTitle } from '../../blocks/title';
import { inParallel } from '../../common/async';
import type { Warning } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { indexedIds } from '../../kernel/documents';
import { readAnchorText } from '../../kernel/editing';

const REFERENCE = new RegExp(String.raw`\(\( *(${ID})(?: *\)\)|( +['"]))`, 'g');
const DECLARED_ID = new RegExp(String.raw`(\{:(?: [^{}\n]*)? id=")(${ID})"`, 'g');

/** What is taken literally: fenced code and maths, also in lists and quotes, then escapes and code spans. */
const LITERAL = new RegExp(
  [
    String.raw`^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(?<fence>\x60{3,}(?!.*\x60)|~{3,}|\$\$(?!.*\$\$))[^]*?(?:\n[ \t>]*\k<fence>[\x60~]*[ \t]*$|(?![^]))`,
    String.raw`\\.`,
    String.raw`(?<ticks>\x60+)(?!\x60)(?:.|\n(?!\n))*?(?<!\x60)\k<ticks>(?!\x60)`,
  ].join('|'),
  'gm',
);

/** A key on the first line tells it from a document that starts with a rule. */
const FRONT_MATTER = /^--- *\n([\p{L}_][\p{L}\p{N}_-]*:(?=\s)[^]*?)\n--- *(?:\n|$)/u;

type Rewrite = (text: string) => string;

/** Rewrites the stretches of Markdown that are not code, and if asked, the code spans between them. */
export function mapProse(markdown: string, rewrite: Rewrite, rewriteSpan: Rewrite = (span) => span): string {
  let done = 0;
  let result = '';
  for (const { 0: literal, index, groups } of markdown.matchAll(LITERAL)) {
    result += rewrite(markdown.slice(done, index)) + (groups?.ticks ? rewriteSpan(literal) : literal);
    done = index + literal.length;
  }
  return result + rewrite(markdown.slice(done));
}

/** SiYuan shows the title above the text, so a first heading that says the same would be there twice. */
export function withoutTitle(markdown: string, title: string): string {
  const [line = '', heading] = /^\s*#[ \t]+(.*)(?:\n\{:.*\})?\n*/.exec(markdown) ?? [];
  if (heading === undefined) return markdown;
  const spellings = [
    heading,
    heading
      .trimEnd()
      .replace(/ #+$/, '')
      .replace(/\\([!-/:-@[-`{-~])/g, '$1'),
  ];
  return spellings.some((text) => tidyTitle(text).normalize() === title.normalize())
    ? markdown.slice(line.length)
    : markdown;
}

/** SiYuan would read front matter as two rules around a paragraph, and its values as Markdown. As code it stays whole. */
function splitFrontMatter(markdown: string): [asCode: string, body: string] {
  const [whole = '', yaml] = FRONT_MATTER.exec(markdown) ?? [];
  if (yaml === undefined) return ['', markdown];
  const fence = backticksAround(yaml, 3);
  return [`${fence}yaml\n${yaml}\n${fence}\n\n`, markdown.slice(whole.length)];
}

/** SiYuan empties a reference that is quoted in a code span. A zero-width space, which it drops, keeps it as it is. */
function shield(span: string): string {
  return span.replace(REFERENCE, (reference) => `(\u200b${reference.slice(1)}`);
}

export interface Prose {
  /** The Markdown for one new document. */
  textFor: (title: string) => string;
  warnings: Warning[];
}

/** Gives bare references their text, keeps block IDs unique, and warns of what will not be a backlink. */
export async function prepareMarkdown(kernel: Kernel, given = ''): Promise<Prose> {
  const [frontMatter, markdown] = splitFrontMatter(given.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'));
  let prose = '';
  mapProse(markdown, (stretch) => ((prose += `${stretch}\n`), ''));
  const references = [...prose.matchAll(REFERENCE)].map(([, id = '', quote]) => ({ id, bare: !quote }));
  const declared = new Set([...prose.matchAll(DECLARED_ID)].map(([, , id = '']) => id));
  const existing = new Set(await indexedIds(kernel, [...new Set([...references.map(({ id }) => id), ...declared])]));

  const named = [...new Set(references.filter(({ id, bare }) => bare && existing.has(id)).map(({ id }) => id))];
  const anchors = new Map(await inParallel(named, async (id) => [id, await readAnchorText(kernel, id)] as const));
  const anchor = (reference: string, id: string, quote?: string): string =>
    quote
      ? reference
      : inlineMarkdown([{ text: anchors.get(id) ?? id, format: { marks: ['block-ref'], target: id, dynamic: true } }]);

  const taken = new Set(existing);
  const claim = (_: string, start: string, id: string): string => {
    const free = taken.has(id) ? newId() : id;
    taken.add(free);
    return `${start}${free}"`;
  };
  const dangling = new Set(references.map(({ id }) => id).filter((id) => !existing.has(id) && !declared.has(id)));
  return {
    textFor: (title) =>
      frontMatter +
      mapProse(
        withoutTitle(markdown, title),
        (text) => text.replace(DECLARED_ID, claim).replace(REFERENCE, anchor),
        shield,
      ),
    warnings: warnOf(prose, [...dangling], [...declared].filter((id) => existing.has(id)).length),
  };
}

function warnOf(prose: string, dangling: readonly string[], renewed: number): Warning[] {
  const warnings: Warning[] = [];
  const warn = (type: string, message: string, details: object = {}): void =>
    void warnings.push({ type, message, ...details });
  if (dangling.length > 0)
    warn(
      'unresolved_reference',
      `There is no block ${dangling.join(', ')}. SiYuan may keep only the text of such a reference, which for a bare one is the ID.`,
      { ids: dangling },
    );
  if (/\[\^[^\s\]]{1,100}\]/.test(prose))
    warn(
      'footnote_reference',
      "A footnote like [^1] stays plain text and makes no backlink. For one, write ((id 'text')).",
    );
  if (prose.includes('](siyuan://blocks/'))
    warn('block_link', "A siyuan://blocks/ link opens its block but makes no backlink. For one, write ((id 'text')).");
  if (renewed > 0)
    warn('ids_renewed', `${renewed} block(s) got another ID, since the given one is in use.`, { count: renewed });
  return warnings;
}

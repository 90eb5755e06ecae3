import { expect } from 'vitest';
import { parametersOf } from '../../src/actions/schema';
import { tidyTitle } from '../../src/blocks/title';
import { catalog } from '../../src/catalog';
import { parseCommandLine } from '../../src/cli/arguments';
import { findPicked, imagesInMarkdown } from '../../src/features/assets/import-check';
import { candidatesFor, plainNameOf } from '../../src/features/assets/names';
import { mapProse, prepareMarkdown, withoutTitle } from '../../src/features/documents/prose';
import { revealAnswers, withAnswers, withTitle } from '../../src/features/templates/language/answers';
import { detachFromSource, documentAttributes } from '../../src/features/templates/language/document-attributes';
import { readFields } from '../../src/features/templates/language/fields';
import { withLines } from '../../src/features/templates/language/problem';
import { findDateLayouts, findDoubleBraces, proseOf } from '../../src/features/templates/language/slips';
import { checkSyntax } from '../../src/features/templates/language/syntax';
import { scanTags } from '../../src/features/templates/language/tags';
import { collectLinks, visitDocument, visitMarkdown } from '../../src/references/links';
import { assetPathsOf, looseReadingsOf } from '../../src/references/spelling';
import { sisyphusName } from '../../src/versions/sisyphus';
import { splitTag } from '../../src/versions/version';

// Each parser of text, with the pieces that mean something to it. `read` checks what must hold for any text.
// `hostile` has texts that once took quadratic time, each as a start, a part to repeat and an end.

const ID = '20240318112233-abc1234';
const BLANKS = [' ', '\n', '\t', '\r\n', 'a', '1', '中', '\ud83d', '\\'];
const FENCES = ['`', '``', '```', '~~~', '$$', '>'];
const ASKING = '.action{/* ask text: Name */}.action{$name := ""}';
const PARAMETERS = catalog.map(({ schema }) => parametersOf(schema));

/** Knows no block, so that Markdown can be prepared without a workspace. */
const emptyKernel = { call: async () => ({}) };

const words = (text) => [...BLANKS, ...text.split(' ').map((word) => word.replaceAll('␣', ' '))];

export const PARSERS = {
  templates: {
    pieces: [
      ...words(`.action{ } .action{if␣1} .action{end} .action{else} .action{$a:=1} $a := ( ) | , - " ' “ /* */ .title`),
      ...words(`{{ }} .action{date␣" YYYY .action{/*␣ask␣ choice : 1e+ {:␣id="${ID}" ␣type="doc" ␣name="`),
      ...FENCES,
      ASKING,
      '.action{.title}',
      '".action{"\n',
    ],
    hostile: [
      ['', '~', ''],
      ['.action{', '1', 'x'],
      ['', '.action{.title}', ''],
      ['', '".action{"\n', ''],
    ],
    read(text) {
      const tags = scanTags(text);
      const prose = proseOf(detachFromSource(text), tags);
      const { fields, problems } = readFields(tags);
      const found = [...checkSyntax(tags), ...findDoubleBraces(prose), ...findDateLayouts(tags), ...problems];
      expect(withLines(text, found).filter(({ from, to }) => !(from <= to && to <= text.length))).toEqual([]);
      withAnswers(withTitle(text, 'Title'), [], {});
      withAnswers(text, fields, Object.fromEntries(fields.map(({ name }) => [name, 'answer'])));
      documentAttributes(text);
    },
  },
  answers: {
    pieces: words(`" \` : + - ( ) . } .action{ < > <span </span> \u{10ff3c} %F4%8F%BC%A0`),
    hostile: [
      ['', '1', ''],
      ['', '<', ''],
    ],
    read(text) {
      const filled = withAnswers(ASKING, readFields(scanTags(ASKING)).fields, { name: text });
      expect(scanTags(filled).map(({ tokens }) => tokens.length)).toEqual([0, 3]);
      revealAnswers(text);
    },
  },
  'asset links': {
    pieces: [
      ...words(`assets/ assets/a.png src= srcset=" data-src=" <video␣ data- " ' &quot; url( @import␣ ]( ( ) < << , 2x`),
      ...words(`# ? . .a# / %20 % &amp; .pdf //localhost`),
      ...FENCES,
    ],
    hostile: [
      ['assets url(', ' ', ''],
      ['assets ](', ' ', ''],
    ],
    read(text) {
      const respelled = visitMarkdown(text, ({ spelling }) => spelling);
      expect(respelled === text).toBe(true);
      const links = collectLinks((visit) => visitDocument({ Type: 'NodeText', Properties: { custom: text } }, visit));
      for (const { spelling } of links.slice(0, 3)) looseReadingsOf(spelling);
    },
  },
  'asset paths': {
    pieces: words(
      `assets/ data/ . .. / # .a# ? = .png .pdf /${ID} -${ID} % %20 %ff & &amp; \\u0041 //localhost : http:`,
    ),
    hostile: [
      ['', '1', ''],
      ['assets/', '.a#', '.a'],
    ],
    read(text) {
      expect(assetPathsOf(text).filter((path) => !/^assets\/./s.test(path) || path.includes('/../'))).toEqual([]);
      findPicked(new Map([['a.png', 1]]), 'note.md', text);
      plainNameOf(text);
      candidatesFor(text);
    },
  },
  'images of an import': {
    pieces: [...words(`! ![ ![[ [ ] ]] ![]( ( ) < > ![](< <img␣ src= " ' [a]: ![a] =1x | a.png`), ...FENCES],
    hostile: [
      ['', '![[', ''],
      ['', '![](<', ''],
      ['![a]\n[a]: a', ' ', 'a'],
    ],
    read: (text) => expect(imagesInMarkdown(text)).not.toContain(''),
  },
  'Markdown for a new document': {
    pieces: [...words(`(( )) ((${ID} ' {: {:␣ ␣id="${ID}" } ---\n a:␣ # #␣ - 1. [^ ]`), ...FENCES],
    async read(text) {
      expect(mapProse(text, (prose) => prose) === text).toBe(true);
      withoutTitle(text, tidyTitle('Title'));
      (await prepareMarkdown(emptyKernel, text)).textFor('Title');
    },
  },
  'command lines': {
    pieces: words(
      `-- - -h = --id --page --page-json --ids --json --force true constructor __proto__ --__proto__ [ { "`,
    ),
    hostile: [['--markdown -', 'a', '']],
    read(text) {
      const { args } = parseCommandLine(text.split(' '), PARAMETERS[text.length % PARAMETERS.length]);
      expect(Object.values(args).filter((value) => typeof value === 'function')).toEqual([]);
    },
  },
  'tags of versions': {
    pieces: words(`archivist sisyphustimeline _ global ${ID} 20240318112233 snapshot ../`),
    read(text) {
      expect(splitTag(text)?.owner ?? 'global').toMatch(/^(global|[\w-]{22})$/);
      expect(sisyphusName(`sisyphustimeline${text}`, text)).toBeTypeOf('string');
    },
  },
};

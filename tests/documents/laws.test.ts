import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { extractSection, insertAsSection } from '../../src/blocks/conversion';
import { parseDocument, serializeDocument } from '../../src/blocks/document';
import { toMarkdown } from '../../src/blocks/markdown';
import { canContain, childBlocks, walkBlocks } from '../../src/blocks/node';
import { cutWindow } from '../../src/features/documents/content';
import { mapProse, withoutTitle } from '../../src/features/documents/prose';

const { block } = fc.letrec((tie) => {
  const some = fc.array(tie('block'), { minLength: 1, maxLength: 3 });
  return {
    block: fc.oneof(
      { maxDepth: 2 },
      fc.lorem({ maxCount: 6 }).map((text) => b.p(text)),
      fc.integer({ min: 1, max: 6 }).map((level) => b.h(level, `Level ${level}`)),
      some.map((blocks) => b.list(b.item(...blocks))),
      some.map((blocks) => b.columns(...blocks)),
    ),
  };
});
const document = fc.array(block, { minLength: 1, maxLength: 8 }).map((blocks) => b.doc('Title', ...blocks));

function blocksOf(...roots) {
  const all = [];
  for (const root of roots) walkBlocks(root, (each) => all.push(each));
  return all;
}

function expectSameBlocks(before, after) {
  const ids = blocksOf(...after.map((root) => parseDocument(serializeDocument(root)))).map(({ ID }) => ID);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids).toEqual(expect.arrayContaining(blocksOf(...before).map(({ ID }) => ID)));
  for (const parent of blocksOf(...after))
    for (const child of childBlocks(parent)) expect(canContain(parent, child)).toBe(true);
}

test('a conversion either way keeps every block once, in a valid place', () => {
  const law = fc.property(document, document, fc.nat(), fc.boolean(), (root, source, pick, after) => {
    const target = blocksOf(root).at(pick % blocksOf(root).length);
    const merged = insertAsSection(root, target, source, after);
    expectSameBlocks([root, source], [merged]);
    const { rest, document } = extractSection(
      merged,
      blocksOf(merged).find(({ ID }) => ID === source.ID),
    );
    expectSameBlocks([root, source], [rest, document]);
  });
  fc.assert(law, { seed: 7 });
});

test('a heading with a link stays whole as the first paragraph', () => {
  const heading = b.h(1, 'See ', b.link('this', 'https://example.org'));
  const { document } = extractSection(b.doc('Source', heading), heading);
  expect([document.Properties.title, toMarkdown(document)]).toEqual(['See this', 'See [this](https://example.org)']);
});

test('the windows of a document add up to the whole', () => {
  const law = fc.property(
    document,
    fc.integer({ min: 1, max: 40 }),
    fc.integer({ min: 1, max: 9 }),
    (root, tokenBudget, blockLimit) => {
      const parts = [];
      for (let next = { blockStart: 0, tokenBudget, blockLimit }; next;) {
        const window = cutWindow(root, next);
        if (window.returnedBlocks > 1) expect(window.content.length).toBeLessThanOrEqual(tokenBudget * 4);
        parts.push(window.content);
        next = window.nextWindow;
      }
      expect(parts.join('\n\n')).toBe(cutWindow(root, { blockStart: 0 }).content);
    },
  );
  fc.assert(law, { seed: 7 });
});

test('a window ends at 2,000 blocks or 256 KiB, and a larger block is named', () => {
  const cut = (...texts) => cutWindow(b.doc('Large', ...texts), { blockStart: 0 });
  expect(cut(...Array(2001).fill('x'))).toMatchObject({ returnedBlocks: 2000, totalBlocks: 2001 });
  expect(cut('字'.repeat(50_000), '字'.repeat(50_000))).toMatchObject({ returnedBlocks: 1, truncated: true });
  expect(() => cut('字'.repeat(90_000))).toThrow('256 KiB');
});

test.each([
  ['a `a` a', 'b `a` b'],
  ['a ``a`a`` \\` a', 'b ``a`a`` \\` b'],
  ['````\na\n```\na\n````\na', '````\na\n```\na\n````\nb'],
  ['> - ~~~\n>   a\n>   ~~~\n\na', '> - ~~~\n>   a\n>   ~~~\n\nb'],
  ['$$\na\n$$\na\n```\na', '$$\na\n$$\nb\n```\na'],
  ['` a\n\na `', '` b\n\nb `'],
])('only the prose of %j is rewritten', (markdown, expected) => {
  expect(mapProse(markdown, (prose) => prose.replaceAll('a', 'b'))).toBe(expected);
});

test.each([
  ['# C#\n\nbody', 'body'],
  ['\n#  C\\# ##\nbody', 'body'],
  ['# Other\nbody', '# Other\nbody'],
  ['## C#\nbody', '## C#\nbody'],
])('under the title C#, %j is %j', (markdown, expected) => {
  expect(withoutTitle(markdown, 'C#')).toBe(expected);
});

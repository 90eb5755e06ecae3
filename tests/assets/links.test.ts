import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  assetsOfDatabase,
  assetsOfDocument,
  collectLinks,
  visitDocument,
  visitMarkdown,
} from '../../src/references/links';
import { assetPathOf, assetPathsOf } from '../../src/references/spelling';

test.each([
  ['assets/a.png', 'assets/a.png'],
  [' ./assets/a%20b.png ', 'assets/a b.png'],
  ['/assets/%E5%9B%BE.png#x', 'assets/图.png'],
  ['http://127.0.0.1:6806/assets/a.pdf?page=3', 'assets/a.pdf'],
  ['assets/a.pdf#page=3', 'assets/a.pdf'],
  ['assets/a.PDF/20240101120000-abcdefg', 'assets/a.PDF'],
  ['assets/C# 笔记.pdf', 'assets/C# 笔记.pdf'],
  ['assets/v1.2#3.png', 'assets/v1.2#3.png'],
  ['assets/a&amp;b.png', 'assets/a&b.png'],
  ['assets/100%.png', 'assets/100%.png'],
  ['assets\\sub\\a.png', 'assets/sub/a.png'],
  ['assets/site/', 'assets/site'],
  ['assets/../conf/conf.json', undefined],
  ['assets/%2e%2e/conf/conf.json', undefined],
  ['assets/', undefined],
  ['https://example.com/assets/a.png', undefined],
  ['my-assets/a.png', undefined],
])('%s stands for %s', (address, path) => {
  expect(assetPathOf(address)).toBe(path);
});

test('a name may really hold a percent sign', () => {
  expect(assetPathsOf('assets/a%20b.png')).toEqual(['assets/a b.png', 'assets/a%20b.png']);
});

test('a document refers to what it loads, not to what it talks about', () => {
  const html = `<img src='assets/b.png' srcset="assets/c d.png 2x, /assets/e.png 3x"><a href=assets/f.zip>assets/no.png</a>`;
  const root = {
    Type: 'NodeDocument',
    Properties: { 'title-img': 'background-image:url(&quot;assets/cover (1).png&quot;)', memo: 'assets/no.png' },
    Children: [
      { Type: 'NodeImage', Children: [{ Type: 'NodeLinkDest', Data: 'assets/a.png' }] },
      { Type: 'NodeHTMLBlock', Data: html },
      { Type: 'NodeCodeBlockCode', Data: '<img src="assets/no.png">' },
      { Type: 'NodeTextMark', TextMarkAHref: 'assets/a.png?x', TextMarkTextContent: 'assets/no.png' },
    ],
  };
  const names = ['cover (1).png', 'a.png', 'b.png', 'c d.png', 'e.png', 'f.zip'];
  expect(assetsOfDocument(root)).toEqual(names.map((name) => `assets/${name}`));
});

test('the address that a player had before is no link', () => {
  const player = (now: string, before: string) => ({
    Type: 'NodeVideo',
    Data: `<video src="assets/${now}" data-src="assets/${before}"></video>`,
  });
  const kinds = (node) => collectLinks((visit) => visitDocument(node, visit)).map(({ kind }) => kind);
  expect(kinds(player('a.mp4', 'old.mp4'))).toEqual(['link', 'mention']);
  expect(kinds(player('a.mp4', 'a.mp4'))).toEqual(['link', 'link']);
});

test('a new spelling leads to its file, in any place and whatever its name holds', () => {
  const name = fc.string({ unit: fc.constantFrom(...`ab图 %#?&"'(),;=20`), minLength: 1 });
  const place = fc.constantFrom(
    '<img src="@">',
    "<img src='@'>",
    '<img src=@>',
    '![](@ "t")',
    'url(@)',
    '<img srcset="@ 2x">',
  );
  const law = fc.property(name, place, (stem, markup) => {
    const path = `assets/${stem}.png`;
    const text = visitMarkdown(markup.replace('@', 'assets/old.png'), (_, spell) => spell(path));
    expect(collectLinks((visit) => visitMarkdown(text, visit)).map(({ spelling }) => assetPathOf(spelling))).toEqual([
      path,
    ]);
  });
  fc.assert(law, { seed: 4, numRuns: 500 });
});

test('a database refers to its asset and address cells', () => {
  const values = [
    { mAsset: [{ name: 'assets/no.png', content: 'assets/a.png' }] },
    { url: { content: 'assets/b.pdf' } },
    { text: { content: 'assets/no.png' } },
  ];
  expect(assetsOfDatabase({ keyValues: [{ values }] })).toEqual(['assets/a.png', 'assets/b.pdf']);
});

test('in Markdown, code and prose are no links', () => {
  const text = (name: string) =>
    `![](assets/${name} "t") [x](<assets/${name}>) assets/a.png \`![](assets/a.png)\`\n\`\`\`\n![](assets/a.png)\n\`\`\`\n`;
  expect(visitMarkdown(text('a.png'), ({ kind }) => (kind === 'mention' ? undefined : 'assets/b.png'))).toBe(
    text('b.png'),
  );
});

import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { contentOf } from '../../src/blocks/content';
import { toMarkdown } from '../../src/blocks/markdown';
import { walkBlocks } from '../../src/blocks/node';
import { testOnSiyuan, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

const ID = '20240318112233-abc1234';
const addresses = { ofBlock: (id) => `other.md#${id}`, ofFile: (address) => address, inHtml: (html) => html };
const portable = (block, options) => toMarkdown(block, { addresses, ...options });

test("SiYuan's own Markdown keeps references, tags and layouts", () => {
  expect(toMarkdown(b.p(b.ref('this', ID, 'd'), ' ', b.mark('tag', 'a/b')))).toBe(`((${ID} 'this')) #a/b#`);
  expect(toMarkdown(b.columns('a', 'b'))).toBe('{{{col\na\n\nb\n\n}}}');
});

test('portable Markdown has links, hard breaks and no layouts', () => {
  expect(portable(b.p(b.ref('a [b]', ID), '\n', b.link('c', `siyuan://blocks/${ID}`)))).toBe(
    `[a \\[b\\]](other.md#${ID})  \n[c](other.md#${ID})`,
  );
  expect(portable(b.p(b.link('a', 'https://example.com/a (b)')))).toBe('[a](https://example.com/a%20%28b%29)');
  expect(portable(b.doc('', b.columns(b.list('a'), b.list('b'))))).toBe('- a\n\n* b');
});

test('bold beside Chinese punctuation stays bold, with no zero-width space', () => {
  expect(portable(b.p('这是\u200b', b.mark('strong', '（重要）'), '\u200b的'))).toBe('这是<strong>（重要）</strong>的');
  expect(portable(b.p('这是', b.mark('strong', '重要'), '。'))).toBe('这是**重要**。');
});

test('a cited block gets an anchor that leaves its structure alone', () => {
  const [heading, item, code] = [b.h(2, 'A'), b.task(true, 'b'), b.code('', 'c')];
  const anchors = new Set([heading.ID, item.ID, code.ID]);
  const a = ({ ID }) => `<a id="${ID}"></a>`;
  expect(portable(b.doc('', heading, b.list(item), code), { anchors })).toBe(
    `## ${a(heading)}A\n\n- [X] ${a(item)}b\n\n${a(code)}\n\n\`\`\`\nc\n\`\`\``,
  );
});

/** The blocks with their text and marks, without IDs and attributes. */
function outline(root) {
  const lines = [];
  walkBlocks(root, (block) => {
    const { type, body, settings } = contentOf(block);
    lines.push({ type, body, settings });
  });
  return lines;
}

testOnSiyuan('importing the Markdown gives the same blocks and text', 'its Markdown importer', async () => {
  const target = await workspace.put(b.doc('Target', 'Here'));
  const root = b.doc(
    'Awkward',
    b.p('中', b.mark('strong', '（重要）'), '文', b.mark('em strong', 'b*c'), 'd', b.mark('mark', 'e')),
    b.p(b.mark('strong', 'a'), b.mark('em', 'b'), b.mark('s', 'c'), ' ', b.mark('tag', 'a/b'), ' ', b.math('a<b')),
    b.p('中', b.mark('a strong', 'x', { TextMarkAHref: 'https://example.com/c_(d)' }), '文'),
    b.p(b.ref(`it's "q" <b> & ))`, target), ' and ', b.ref('plain', target)),
    b.p('wow!', b.link('l', 'assets/a b.png'), ' ', b.image('a', 'assets/a (1).png')),
    b.p('a\n    c\n- d\n1. e\n===\n| a |\n|---|\n> f\n}}}\n{{g}}'),
    b.p(':smile: 09:51:07 {: id="x"} $5 and $6 a_b_ <b> &amp; \\ #h# ((i))'),
    b.p(b.mark('code', '`<b>&amp;*x*\\'), ' ', b.mark('kbd', '<'), b.mark('sup', '[1]')),
    b.p(b.mark('inline-memo', 'term', { TextMarkInlineMemoContent: 'a note' })),
    b.list('one', b.item('two', b.numbered('a', 'b'))),
    b.list(b.task(true, 'done'), b.task(false, 'open')),
    b.numbered('a'),
    b.numbered('b'),
    b.quote('a', b.code('js', 'a\n\n\u200d```\nb')),
    b.callout('Mind', 'a', b.formula('x^2')),
    b.columns('left', 'right'),
    b.table(['a|b', b.mark('code', 'c|d')], ['x\ny', '\\']),
    b.h(2, 'a #'),
  );
  const request = { notebook: workspace.notebook, path: '/Awkward', markdown: toMarkdown(root) };
  const imported = await workspace.read(await workspace.api('filetree/createDocWithMd', request));
  expect(outline(imported.root)).toEqual(outline(root));
});

test.each([toMarkdown, portable])('a reference with no target is its text (%#)', (write) => {
  const dead = (text, marks = 'block-ref') => b.mark(marks, text, { TextMarkBlockRefSubtype: 's' });
  expect(write(b.p('a ', dead('*gone*'), ' ', dead('bold', 'block-ref strong')))).toBe('a \\*gone\\* **bold**');
  expect(write(b.p('a =', dead('=b')))).toBe('a \\==b');
});

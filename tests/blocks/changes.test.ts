import { describe, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { textOf } from '../../src/blocks/content';
import { detailsOf } from '../../src/blocks/details';
import { diffDocuments, isOnlyRenewed } from '../../src/blocks/diff';
import { parseDocument } from '../../src/blocks/document';
import { blockIds, newId, replaceIds } from '../../src/blocks/ids';
import { childBlocks, withChildBlocks } from '../../src/blocks/node';
import { obstacleTo, restoreChanges } from '../../src/blocks/splice';
import { toBytes } from '../../src/common/bytes';
import { essence } from '../support/laws';

const root = b.doc('Notes');
const diff = (old, current) => diffDocuments(withChildBlocks(root, old), withChildBlocks(root, current));
const summary = ({ changes }) =>
  changes.map(({ status, old, current }) => `${status} ${textOf((old ?? current).block)}`);
const restored = (comparison, index = 0) => childBlocks(restoreChanges(comparison, [comparison.changes[index]]).root);
const renewed = (block) => replaceIds(block, new Map([...blockIds(block)].map((id) => [id, newId()])));

const [one, two, three] = [b.p('one'), b.p('two'), b.p('three')];
const [first, second] = [b.item(one), b.item(two)];
const list = b.list(first, second);

describe('is one change, and restoring it gives the old blocks', () => {
  test.each([
    ['wrapping two paragraphs in a quote', [one, two, three], [b.quote(one, two), three], 'added one\ntwo'],
    ['dissolving columns', [b.columns(one, two), three], [one, two, three], 'removed one\ntwo'],
    [
      'indenting an item',
      [list],
      [withChildBlocks(list, [withChildBlocks(first, [one, b.list(second)])])],
      'moved two',
    ],
    [
      'outdenting the only sub-item',
      [withChildBlocks(list, [withChildBlocks(first, [one, b.list(second)])])],
      [list],
      'moved two',
    ],
    ['typing a paragraph into a list', [one], [b.edited(one, b.list('one'))], 'modified one'],
    [
      'turning a list into tasks',
      [list],
      [b.edited(list, b.list(b.edited(first, b.task(false, one)), b.edited(second, b.task(true, two))))],
      'modified one\ntwo',
    ],
    ['moving the first block to the end', [one, two, three], [two, three, one], 'moved one'],
    ['removing a whole list', [list, three], [three], 'removed one\ntwo'],
    ['a space in code', [b.edited(one, b.code('py', 'a'))], [b.edited(one, b.code('py', ' a'))], 'modified a'],
    [
      'a field of a type that we do not know',
      [{ ...one, Type: 'NodeX', Size: 1 }],
      [{ ...one, Type: 'NodeX', Size: 2 }],
      'modified one',
    ],
  ])('%s', (_, old, current, change) => {
    const comparison = diff(old, current);
    expect(summary(comparison)).toEqual([change]);
    expect(restored(comparison).map(essence)).toEqual(old.map(essence));
  });
});

test.each([
  ['the text of a dynamic reference', b.p(b.ref('was', one.ID, 'd')), b.p(b.ref('is', one.ID, 'd'))],
  ['a mark split in two', b.p(b.mark('strong', 'ab')), b.p(b.mark('strong', 'a'), b.mark('strong', 'b'))],
  [
    'the spelling of a quotation mark',
    b.p(b.mark('em', '"')),
    b.p({ ...b.mark('em', ''), TextMarkTextContent: '&#34;' }),
  ],
  ['column widths that say nothing', b.table(['a', 'b']), b.withAttributes(b.table(['a', 'b']), { colgroup: '|' })],
])('%s is no change', (_, old, current) => {
  expect(summary(diff([old], [b.edited(old, current)]))).toEqual([]);
});

test('after a cut and paste, the edited block is paired with its old self and the rest only have new IDs', () => {
  const long = b.p('The quick brown fox jumps over the lazy dog');
  const { changes } = diff([list, long], [renewed(list), b.p('The quick brown cat jumps over the lazy dog')]);
  expect(changes.filter((change) => !isOnlyRenewed(change))).toMatchObject([
    { status: 'modified', old: { block: long } },
  ]);
});

test('a block typed into a list deep inside new containers comes back once, not without end', () => {
  const current = [b.quote(b.edited(one, b.quote('one'))), two];
  expect(summary(diff([one, two], current))).toEqual(['added one', 'modified one']);
});

test('a move into a block that is now inside the mover has to wait for that block', () => {
  const [outer, inner] = [b.quote(), b.callout('Note')];
  const comparison = diff(
    [withChildBlocks(outer, [one, withChildBlocks(inner, [two])])],
    [withChildBlocks(inner, [two, withChildBlocks(outer, [one])])],
  );
  expect(comparison.changes.map(obstacleTo)).toEqual([expect.stringContaining('Restore that move first'), undefined]);
  expect(() => restored(comparison)).toThrow('Restore that move first');
});

describe('a splice tidies up', () => {
  test('the numbers of an ordered list', () => {
    const numbered = b.numbered('a', 'b', 'c');
    const [a, , c] = childBlocks(numbered);
    const [result] = restored(
      diff([numbered], [withChildBlocks(numbered, [a, { ...c, ListData: { Typ: 1, Num: 2 } }])]),
    );
    expect(childBlocks(result).map((item) => item.ListData.Num)).toEqual([1, 2, 3]);
  });

  test('blocks that a removed heading had folded away', () => {
    const hidden = b.withAttributes(one, { fold: '1', 'heading-fold': '1' });
    expect(restored(diff([one], [b.withAttributes(b.h(2, 'Folded'), { fold: '1' }), hidden]))).toEqual([one]);
  });

  test('a document left with no block', () => {
    expect(restored(diff([one], [b.code('', 'x')]), 1)).toMatchObject([{ Type: 'NodeParagraph' }]);
  });

  test("3.8's containers: the active tab, and the higher format", () => {
    const [kept, added] = [b.block('NodeTabItem', { Children: [one] }), b.block('NodeTabItem', { Children: [two] })];
    const tabs = b.block('NodeTabs', { Children: [kept] });
    const current = {
      ...root,
      Spec: '3',
      Children: [b.withAttributes(withChildBlocks(tabs, [kept, added]), { 'tabs-active-id': added.ID })],
    };
    const comparison = diffDocuments(withChildBlocks(root, [tabs]), current);
    expect(restoreChanges(comparison, comparison.changes).root).toMatchObject({ Spec: '3', Children: [tabs] });
    expect(restored(comparison)[0].Properties).not.toHaveProperty('tabs-active-id');
  });
});

test('formatting, targets and attributes are spelled out', () => {
  const old = b.withAttributes(b.p('plain ', b.link('site', 'https://a.example')), { name: 'x' });
  const current = b.edited(old, b.p(b.mark('strong', 'plain'), ' ', b.link('site', 'https://b.example')));
  expect(detailsOf(old, current)).toEqual([
    { kind: 'attribute', name: 'name', old: 'x', current: '' },
    { kind: 'format', name: 'marks', old: '', current: 'strong', subject: 'plain' },
    { kind: 'format', name: 'target', old: 'https://a.example', current: 'https://b.example', subject: 'site' },
  ]);
});

describe('reading a file', () => {
  const read = (tree, prefix = '') =>
    parseDocument(toBytes(prefix + JSON.stringify(tree, undefined, '\t').replaceAll('\n', '\r\n')));

  test('with a BOM and CRLF gives the same tree', () => {
    expect(read(b.doc('x', one), '\ufeff').Children).toEqual([one]);
  });

  test('from before SiYuan 2.2 flattens its nested marks', () => {
    const text = (Data) => ({ Type: 'NodeText', Data });
    const strong = {
      Type: 'NodeStrong',
      Children: [{ Type: 'NodeStrongA6kOpenMarker' }, text('a<'), { Type: 'NodeEmphasis', Children: [text('b')] }],
    };
    const reference = {
      Type: 'NodeBlockRef',
      Children: [
        { Type: 'NodeBlockRefID', Data: two.ID },
        { Type: 'NodeBlockRefText', Data: 'see' },
      ],
    };
    const old = read({ ...root, Spec: undefined, Children: [b.edited(one, b.p(strong, reference))] });
    const flat = b.edited(one, b.p(b.mark('strong', 'a<'), b.mark('strong em', 'b'), b.ref('see', two.ID)));
    expect(old).toEqual({ ...root, Spec: '1', Children: [flat] });
  });

  test('gives a repeated ID another, the same one each time', () => {
    const twice = withChildBlocks(root, [one, one]);
    expect(blockIds(read(twice)).size).toBe(3);
    expect(read(twice)).toEqual(read(twice));
  });

  test.each([
    [
      '200 levels',
      () =>
        toBytes(
          JSON.stringify(
            b.doc(
              'x',
              Array.from({ length: 200 }).reduce((inner) => b.quote(inner), one),
            ),
          ),
        ),
    ],
    [
      '200,000 blocks',
      () =>
        toBytes(
          JSON.stringify({
            ...root,
            Children: Array.from({ length: 200_001 }, (_, ID) => ({ ID: `${ID}`, Type: 'X' })),
          }),
        ),
    ],
    ['64 MiB', () => new Uint8Array(64 * 2 ** 20 + 1)],
  ])('past %s names the limit', (limit, bytes) => {
    expect(() => parseDocument(bytes())).toThrow(`the limit of ${limit}`);
  });
});

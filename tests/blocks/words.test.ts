import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { contentOf } from '../../src/blocks/content';
import { PLAIN, textOfRuns } from '../../src/blocks/inline';
import { longestIncreasing } from '../../src/blocks/order';
import { alignTables } from '../../src/blocks/tables';
import { diffLines, diffRuns } from '../../src/blocks/words';
import { abridge } from '../../src/ui/blocks/marking';

const plain = (text) => [{ text, format: PLAIN }];
const BRACKETS = { same: ['', ''], removed: ['[-', ']'], added: ['[+', ']'] };
const show = (pieces) => pieces.map(({ edit, text }) => BRACKETS[edit].join(text)).join('');
const side = (marked, dropped) => marked.replace(/\[([-+])(.*?)\]/g, (_, sign, text) => (sign === dropped ? '' : text));

test.each([
  'The [-quick][+slow] fox',
  '今天天气[-很][+真]好，我们去公园',
  '用 [-Python][+Rust] 写[+一个]脚本',
  'a[- ][+  ]b',
  'family [-👨‍👩‍👧][+👨‍👩‍👦] 🇨🇳',
  '[-completely different][+nothing alike] here',
])('%s', (marked) => {
  expect(show(diffRuns(plain(side(marked, '+')), plain(side(marked, '-'))))).toBe(marked);
});

test('the pieces add up to both texts', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '字', '。', '🙂', '\u0301', '\u200d') });
  const law = (old, current) => {
    const pieces = diffRuns(plain(old), plain(current));
    expect(['added', 'removed'].map((edit) => textOfRuns(pieces.filter((piece) => piece.edit !== edit)))).toEqual([
      old,
      current,
    ]);
  };
  fc.assert(fc.property(text, text, law), { seed: 1 });
});

test('a long text that was rewritten is shown as replaced, and one with a few edits is not', () => {
  const characters = (seed) =>
    Array.from({ length: 50_000 }, () =>
      String.fromCharCode(0x4e00 + ((seed = (seed * 48271) % 2147483647) % 3000)),
    ).join('');
  const old = characters(1);
  expect(diffRuns(plain(old), plain(characters(2))).map((piece) => piece.edit)).toEqual(['removed', 'added']);
  expect(diffRuns(plain(old), plain(`${old.slice(0, 20_000)}!${old.slice(20_000)}`))[1]).toMatchObject({
    edit: 'added',
    text: '!',
  });
});

test('code is compared line by line', () => {
  const lines = diffLines('a\n  b\nc', 'a\n    b\nc\nd').map(({ edit, pieces }) => `${edit} ${show(pieces)}`);
  expect(lines).toEqual(['same a', 'removed [-  ]b', 'added [+    ]b', 'same c', 'added d']);
});

test('an inserted column and a removed row leave the other cells paired', () => {
  const rows = (...cells) => contentOf(b.table(...cells)).body.rows;
  const aligned = alignTables(rows(['A', 'C'], ['1', '3'], ['4', '6']), rows(['A', 'B', 'C'], ['4', '5', '6']));
  const text = (cell) => (cell ? textOfRuns(cell.runs) : '_');
  expect(aligned.map((row) => row.map(({ old, current }) => text(old) + text(current)).join(' '))).toEqual([
    'AA _B CC',
    '1_ __ 3_',
    '44 _5 66',
  ]);
});

test('the blocks kept in place are as many as can be', () => {
  const law = (ranks) => {
    const best = ranks.map(() => 1);
    ranks.forEach((rank, at) =>
      ranks.slice(0, at).forEach((earlier, from) => earlier < rank && (best[at] = Math.max(best[at], best[from] + 1))),
    );
    const kept = longestIncreasing(ranks, (rank) => rank);
    expect(kept).toHaveLength(Math.max(0, ...best));
    expect(ranks.filter((rank) => kept.includes(rank))).toEqual(kept.toSorted((x, y) => x - y));
  };
  fc.assert(fc.property(fc.uniqueArray(fc.nat(50)), law), { seed: 1 });
});

test('a very long paragraph is cut down to its edits, and never through a character', () => {
  const long = '𠮷'.repeat(5000);
  const { pieces, omitted } = abridge(diffRuns(plain(`${long}旧${long}`), plain(`${long}新${long}`)));
  const ends = `${'𠮷'.repeat(200)} ⋯ ${'𠮷'.repeat(200)}`;
  expect([show(pieces), omitted]).toEqual([`${ends}[-旧][+新]${ends}`, 9200]);
  expect(abridge(diffRuns([], plain(long))).omitted).toBe(0);
});

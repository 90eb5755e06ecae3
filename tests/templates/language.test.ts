import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { findProblems } from '../../src/features/templates/check';
import { withTitle } from '../../src/features/templates/language/answers';
import { FUNCTIONS } from '../../src/features/templates/language/functions';
import { withLines } from '../../src/features/templates/language/problem';
import { checkSyntax } from '../../src/features/templates/language/syntax';
import { scanTags } from '../../src/features/templates/language/tags';
import { farReachingFunctions, renderTemplate } from '../../src/features/templates/render';
import { STARTERS } from '../../src/features/templates/ui/starters';
import { hasFunction, renderSprig } from '../../src/kernel/templates';
import { setLanguage } from '../../src/ui/i18n';
import { intercepted, onSiyuan, testOnSiyuan, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

/** `«` stands for `.action{`. */
const spell = (text) => text.replaceAll('«', '.action{');

async function problemsOf(short) {
  const text = spell(short);
  return withLines(text, await findProblems(workspace.kernel, text)).map(({ line, type, from, to, fix }) =>
    [line, type, text.slice(from, to), ...(fix === undefined ? [] : ['→', fix])].join(' '),
  );
}

test.each([
  '# «.title} «$.id} «- now | date "2006-01-02 15:04" -}',
  '«range $i, $b := queryBlocks "select \'}\'" .id}«$b.Content}«.HPath}«if $i}«break}«end}«else}«.title}«end}',
  '«$名 := 1}«if eq $名 1}a«else if $名}b«else}«$名 = -2.5e3}«end}',
  '«/* a } comment «nosuch} */}«- /* trimmed */ -}',
  '«define "row"}«.anything}«end}«template "row" (dict "a" `raw\n}`)}',
  '«with getBlock .id}«.Content}«else with .name}«.}«end}«(now.AddDate 0 0 1).Format "Monday, Jan 2"|len}',
  '{{select * from blocks}}\n{{{row\na\n}}}\n`{{.title}}`\n```vue\n{{ .title }} ![](assets/no.png)\n```',
  '![](assets/«.name}.png) ((20200101010101-aaaaaaa "own"))\n\nown\n{: id="20200101010101-aaaaaaa"}',
])('nothing is wrong with %j', async (text) => expect(await problemsOf(text)).toEqual([]));

test.each([
  ['a\n«if .title}\nb\nc', '2 missing_end if'],
  ['«.title\nmore prose, and a "quote\n«.id}', '1 unclosed_tag .action{'],
  ['«/* note */ }', '1 unclosed_comment .action{'],
  ['\n«end}', '2 misplaced end'],
  ['«if 1}«else}«else}«end}', '1 misplaced else'],
  ['«break}', '1 misplaced break'],
  ['«if}«end}', '1 missing_value .action{if}'],
  ['«add (1 2}', '1 unclosed_parenthesis ('],
  ['«"abc}', '1 unclosed_string "'],
  ['«regexMatch "\\d" .title}', '1 bad_escape "\\d"'],
  ['«now | date “2006”}', '1 wrong_quotes “2006” → "2006"'],
  ["«now | date '2006'}", '1 wrong_quotes \'2006\' → "2006"'],
  ['«now | weekdaycn}', '1 unknown_function weekdaycn → WeekdayCN'],
  ['«alias}', '1 unknown_function alias → .alias'],
  ['«env "HOME"}', '1 unknown_function env'],
  ['«if 1}«$x := 1}«end}\n«$x}', '2 unknown_variable $x'],
  ['«.Title}', '1 unknown_field .Title → .title'],
  ['«range until 2}«$.date}«end}', '1 unknown_field .date'],
  ['On {{ now | date "2006" }}.', '1 double_braces {{ now | date "2006" }} → .action{now | date "2006"}'],
  ['{{title}}', '1 double_braces {{title}} → .action{.title}'],
  ['«now | date "YYYY-MM-DD HH:mm"}', '1 date_layout "YYYY-MM-DD HH:mm" → "2006-01-02 15:04"'],
  ['«now.Format "yyyy年M月d日"}', '1 date_layout "yyyy年M月d日" → "2006年1月2日"'],
  ['«now | date "yyyy-mm-dd"}', '1 date_layout "yyyy-mm-dd"'],
  ['((20200101010101-aaaaaaa "gone"))', '1 dead_reference 20200101010101-aaaaaaa'],
  ['![a](assets/no (1).png "Title")', '1 missing_asset assets/no (1).png'],
  ['«/* ask number: N */}«$n := 1}', '1 prompt_kind .action{/* ask number: N */}'],
  ['«/* ask text: N */}«.title}', '1 prompt_variable .action{/* ask text: N */}'],
  ['«/* ask choice: N */}«$n := 1}', '1 prompt_choices .action{/* ask choice: N */}'],
])('%j has one problem', async (text, problem) => expect(await problemsOf(text)).toEqual([problem]));

test('assets that are there are found however the link spells them', async () => {
  for (const name of ['a b.png', 'C# 笔记.pdf', 'a&b+c.png']) await workspace.writeText(`data/assets/${name}`, 'x');
  const links = '![](assets/a%20b.png) ![](<assets/a b.png>) [](assets/C# 笔记.pdf?page=3) ![](assets/a%20b.png#x)';
  expect(await problemsOf(`${links} <img src="assets/a&amp;b+c.png">`)).toEqual([]);
});

test('SQL, and a function that only a newer SiYuan has, reach beyond the template, but a slip does not', async () => {
  const newer = intercepted(workspace.running, ({ route }) => {
    const data = route.endsWith('getWorkspaceInfo') ? { workspaceDir: '/notes', siyuanVer: '3.8.10' } : '';
    return { status: 200, body: Buffer.from(JSON.stringify({ code: 0, data })) };
  });
  const text = spell('«now}«/* querySQL */}querySpans«range (queryBlocks "x")}«httpGet .}«end}');
  expect(await farReachingFunctions(newer, text)).toEqual(['queryBlocks', 'httpGet']);
  expect(await farReachingFunctions(workspace.kernel, text)).toEqual(['queryBlocks']);
  expect(await findProblems(newer, text)).toEqual([]);
});

test("a title can stand in for the document's", () => {
  const text = spell('.title «.title}«len ($.title)}«$b.title}«(f).title}');
  expect(withTitle(text, 'A "b"')).toBe(spell('.title «"A \\"b\\""}«len ("A \\"b\\"")}«$b.title}«(f).title}'));
});

test.each(
  Object.keys(STARTERS).flatMap((name) => [
    [name, 'en'],
    [name, 'zh-CN'],
  ]),
)('the starter %s has no problems in %s, and renders', async (name, language) => {
  setLanguage(language);
  const text = STARTERS[name]();
  expect(await problemsOf(text)).toEqual([]);
  if (!onSiyuan) return;
  const id = await workspace.put(b.doc("Tom's", 'x'));
  await workspace.read(await workspace.put(b.doc('Child', 'y'), `data/${workspace.notebook}/${id}`));
  const dom = await renderTemplate(workspace.kernel, text, { id, preview: true });
  expect(dom).not.toMatch(/action\{|no value|%!/);
  if (name === 'index') expect(dom).toContain('>Child<');
});

test.each(['«', '«(', '«if 1}', '«/*', '«"', '{{a', '](assets/', '```\n', '«$a := $b}', '{: id="'])(
  'a megabyte of %j is checked to the end',
  async (part) => {
    const text = `.action{nosuch}\n${spell(part).repeat(2 ** 20 / spell(part).length)}`;
    expect((await findProblems(workspace.kernel, text))[0]).toMatchObject({ type: 'unknown_function' });
  },
);

testOnSiyuan('SiYuan has every function that we complete', 'its template engine', async () => {
  const calls = [...FUNCTIONS.keys()].map((name) => `{{${name}}}`).join('');
  expect(await renderSprig(workspace.kernel, `{{if false}}${calls}{{end}}ok`)).toBe('ok');
  expect(await hasFunction(workspace.kernel, 'querySQL')).toBe(true);
});

testOnSiyuan('we find a syntax error exactly when SiYuan does', 'its template engine', async () => {
  const word = fc.constantFrom(
    ...'now add $a $ .title . "s" 1 -1 1x nil ( ) | (now) (add.X) "s".X , := # nosuch'.split(' '),
  );
  const words = fc.array(word, { maxLength: 3 }).map((picked) => picked.join(' '));
  const opening = fc.constantFrom('', '', '$b := ', 'if ', 'range ', 'range $i, $v := ', 'with ', 'template "t" ');
  const whole = fc.constantFrom('else', 'else if 1', 'else with 1', 'break', '/* c */', '- 1 -', 'end');
  const statement = fc
    .tuple(opening, words, fc.option(whole))
    .map(([open, rest, inside]) => [
      open + rest,
      ...(inside ? [inside] : []),
      ...(/^(if|range|with)/.test(open) ? ['end'] : []),
    ]);
  const agrees = fc.asyncProperty(statement, async (tags) => {
    // Inside a branch that is never taken, the engine only parses.
    const all = ['$a := 1', 'if false', 'with 1', ...tags, 'end', 'end'];
    const accepted = await renderSprig(workspace.kernel, all.map((tag) => `{{${tag}}}`).join('')).then(
      () => true,
      (error) => error.type !== 'template_error' || error.details.reason.startsWith('at <'),
    );
    expect(checkSyntax(scanTags(all.map((tag) => `.action{${tag}}`).join(''))).length === 0).toBe(accepted);
  });
  await fc.assert(agrees, { seed: 5, numRuns: 1000 });
});

import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { planCreation } from '../../src/restore/create';
import { toStoredAttributes } from '../../src/features/documents/attributes';
import { commit } from '../../src/journal/commit';
import { topOf } from '../../src/kernel/tree';
import { onSiyuan, testOnSiyuan } from '../support/workspace';
import { failure, useTree } from './tree';

const { workspace, call, undo, add, hPaths, stateOf, reversibly, markdownOf } = useTree();

async function cli(...args) {
  const { code, stdout } = await workspace.cli(['document', ...args, '--json']);
  expect(code, stdout).toBe(0);
  return JSON.parse(stdout);
}

test('a script creates, looks up, reorders and links documents through the CLI', async () => {
  const notebook = await workspace.addNotebook('Script');
  const content = onSiyuan ? ['--markdown', '周报正文'] : [];
  const note = await cli('create', '--notebook', notebook, '--path', '/Inbox/Weekly Note', ...content);
  expect(await markdownOf(note.id)).toBe(content[1] ?? '');
  expect(await cli('lookup', '--id', note.id, '--include', 'path')).toMatchObject({
    humanPath: { notebookName: 'Script', hPath: '/Inbox/Weekly Note' },
    idPath: { id: note.id, notebook, path: note.path },
  });

  const inbox = note.path.split('/')[1];
  const link = (mode, target, ...flags) =>
    cli(
      'ensure_link_targets',
      '--notebook',
      notebook,
      '--parent-id',
      inbox,
      '--mode',
      mode,
      '--targets-json',
      JSON.stringify([{ key: 'source-index', ...target }]),
      ...flags,
    );
  const linkMap = { 'source-index': { id: note.id, notebook, path: note.path, hPath: note.hPath } };
  expect(await link('resolve', { id: note.id })).toMatchObject({
    changed: false,
    linkMap,
    resolvedCount: 1,
    created: [],
  });
  expect(await link('reuse', { id: note.id })).toMatchObject({ changed: false, linkMap, reusedCount: 1 });
  const { requestId, expectedStructureHash } = await link('create', { title: 'New Target' }, '--validate-only');
  const flags = [
    '--validate-only',
    'false',
    '--request-id',
    requestId,
    '--expected-structure-hash',
    expectedStructureHash,
  ];
  const made = await link('create', { title: 'New Target' }, ...flags);
  expect(await link('create', { title: 'New Target' }, ...flags)).toEqual(made);

  await cli(
    'reorder',
    '--parent-id',
    inbox,
    '--ordered-ids-json',
    JSON.stringify([made.linkMap['source-index'].id, note.id]),
  );
  expect(await hPaths(notebook)).toEqual(['/Inbox', '/Inbox/New Target', '/Inbox/Weekly Note']);
});

test('missing levels are made, and go again with the document', async () => {
  const notebook = await workspace.addNotebook('Levels');
  const made = await reversibly([notebook], 'create', {
    notebook,
    path: ' A // B /C/',
    icon: '📔',
    markdown: onSiyuan ? '- text' : '',
  });
  await call('create', { notebook, parentPath: made.path, title: 'By storage path' });
  await call('create', { notebook, parentPath: '/A', title: 'By titles' });
  await call('create', { notebook, parentPath: '/', title: 'Top' });
  expect(await hPaths(notebook)).toEqual(['/A', '/A/B', '/A/B/C', '/A/B/C/By storage path', '/A/By titles', '/Top']);
  expect((await call('list_tree', { notebook })).tree[0].children[0].children).toMatchObject([
    { icon: '1f4d4', childCount: 1 },
  ]);
});

test('a place that is unclear is refused, and equal titles are never taken for each other', async () => {
  const notebook = await workspace.addNotebook('Twins');
  const first = await call('create', { notebook, path: '/Twin' });
  const second = await call('create', { notebook, path: '/Twin' });
  expect(second.warnings).toMatchObject([{ type: 'same_title', documentId: first.id }]);
  const candidates = [{ id: first.id }, { id: second.id }];
  for (const [name, args] of [
    ['create', { path: '/Twin/Child' }],
    ['lookup', { hpath: '/Twin' }],
  ])
    expect(await failure(call(name, { notebook, ...args }))).toMatchObject({
      type: 'ambiguous_target',
      details: { candidates },
    });
  expect((await call('lookup', { notebook, hPath: 'Twin/', include: ['ids'] })).idPath.ids).toEqual([
    first.id,
    second.id,
  ]);

  for (const [args, type] of [
    [{ title: 'Alone', validateOnly: true }, 'invalid_arguments'],
    [{ path: first.path }, 'invalid_arguments'],
    [{ path: '/' }, 'invalid_arguments'],
    [{ path: 'x'.repeat(513) }, 'limit_exceeded'],
    [{ path: '/1/2/3/4/5/6/7/8' }, 'limit_exceeded'],
    [{ path: '/x', notebook: first.id }, 'notebook_not_found'],
  ])
    expect(await failure(call('create', { notebook, ...args }))).toMatchObject({ type });
  expect(await hPaths(notebook)).toEqual(['/Twin', '/Twin']);
});

testOnSiyuan('Markdown loses its repeated title, and its references become backlinks', 'reading Markdown', async () => {
  const { notebook } = workspace;
  const odd = b.p(`it's <b> & "so"`);
  const target = await add(notebook, 'Target', odd);
  const gone = '20200101000000-abcdefg';
  const lines = [
    `((${target.id})) ((${odd.ID})) ((${target.id} "mine")) ((${gone})) #tag# \`((${target.id}))\``,
    `note[^1] [link](siyuan://blocks/${target.id})`,
    '[^1]: kept',
    '[talk](assets/a.mp3) and notes',
  ];
  const { id, warnings } = await call('create', {
    notebook,
    path: '/Citing',
    markdown: `\ufeff# Citing\r\n\r\n${lines.join('\r\n\r\n')}`,
  });
  expect(warnings.map(({ type }) => type)).toEqual(['unresolved_reference', 'footnote_reference', 'block_link']);
  const { blocks } = await call('get_child_blocks', { id });
  expect(blocks.map(({ content }) => content)).toEqual([
    `Target it's <b> & "so" mine ${gone} tag ((${target.id}))`,
    'note[^1] link',
    '[^1]: kept',
    'talk and notes',
  ]);
  expect(blocks[0].markdown).toMatch(new RegExp(`^\\(\\(${target.id} 'Target'\\)\\) .* #tag# `));
  expect(
    await workspace.sql(
      `SELECT DISTINCT def_block_id FROM refs WHERE root_id = '${id}' AND def_block_root_id = '${target.id}'`,
    ),
  ).toHaveLength(2);
});

testOnSiyuan("Markdown cannot take another block's ID", 'reading Markdown', async () => {
  const original = b.p('mine');
  const owner = await add(workspace.notebook, 'Owner', original);
  const copy = await call('create', {
    notebook: workspace.notebook,
    path: '/Copy',
    markdown: `copied\n{: id="${original.ID}" custom-a="1"}`,
  });
  expect(copy.warnings).toMatchObject([{ type: 'ids_renewed' }]);
  expect(await workspace.source(copy.id)).not.toContain(original.ID);
  expect((await workspace.api('filetree/getPathByID', { id: original.ID })).path).toBe(owner.path);
});

test('a document whose content cannot be made is not left behind', async () => {
  const notebook = await workspace.addNotebook('Failing');
  const before = await stateOf(notebook);
  const documents = [{ title: 'Broken', content: () => Promise.reject(new Error('No content.')) }];
  const plan = async () => ({
    ...(await planCreation(workspace.kernel, { parent: topOf(notebook), missing: ['Level'] }, documents)),
    result: {},
  });
  expect(
    (await failure(commit(workspace.kernel, { action: 'test', by: 'cli', fingerprint: '', plan }))).message,
  ).toContain('No content.');
  expect(await stateOf(notebook)).toEqual(before);
});

test('link targets are created only after a preflight, and never matched by title', async () => {
  const notebook = await workspace.addNotebook('Links');
  const parent = await add(notebook, 'Import');
  const [known, other] = [await add(parent, 'Known'), await add(parent, 'Other')];
  const link = (args) => call('ensure_link_targets', { notebook, parentId: parent.id, ...args });
  const creation = {
    mode: 'create',
    targets: [
      { key: 'k', title: 'Known' },
      { key: '__proto__', title: 'New' },
    ],
  };
  const unresolved = [{ key: 'k', reason: 'same_title_child_requires_explicit_id', candidates: [known.id] }];
  expect(await link({ ...creation, dryRun: true })).toMatchObject({
    changed: false,
    unresolved,
    wouldCreate: [{ title: 'New' }],
  });
  expect(await failure(link(creation))).toMatchObject({ type: 'preflight_required' });
  expect(await link({ mode: 'resolve', targets: [{ key: 'p', id: parent.id }] })).toMatchObject({
    unresolved: [{ reason: 'not_a_direct_child' }],
  });
  for (const args of [
    { mode: 'reuse', targets: [{ key: 'k', title: 'Known' }] },
    { mode: 'reuse', targets: [{ key: 'k', id: known.id }], dryRun: true },
    { mode: 'create', targets: [{ key: 'k' }] },
    { mode: 'create', targets: [{ key: 'k', id: known.id, title: 'Known' }] },
    {
      mode: 'create',
      targets: [
        { key: 'a', title: 'X' },
        { key: 'b', title: 'X ' },
      ],
    },
  ])
    expect(await failure(link(args))).toMatchObject({ type: 'invalid_arguments' });

  const preflight = async () => {
    const { requestId, expectedStructureHash } = await link({ ...creation, validateOnly: true });
    return { ...creation, requestId, expectedStructureHash };
  };
  const stale = await preflight();
  await call('rename', { id: other.id, title: 'Renamed' });
  expect(await failure(link(stale))).toMatchObject({ type: 'state_changed' });
  const made = await link(await preflight());
  expect(made).toMatchObject({ changed: true, unresolved, created: [{ hPath: '/Import/New' }] });
  expect(Object.keys(made.linkMap)).toEqual(['__proto__']);
  await undo(made);
  expect(await hPaths(notebook)).not.toContain('/Import/New');
});

testOnSiyuan("a daily note is made once, from the notebook's template", 'templates', async () => {
  const notebook = await workspace.addNotebook('Diary');
  await workspace.writeText('data/templates/day.md', 'Plan for .action{.title}');
  await workspace.api('notebook/setNotebookConf', {
    notebook,
    conf: { dailyNoteSavePath: '/Days/{{now | date "2006"}}/Today', dailyNoteTemplatePath: '/day.md' },
  });
  const made = await reversibly([notebook], 'create_daily_note', { notebook });
  expect(made).toMatchObject({ created: true, hPath: expect.stringMatching(/^\/Days\/\d{4}\/Today$/) });
  expect(await markdownOf(made.id)).toBe('Plan for Today');
  expect(await call('create_daily_note', { notebook })).toMatchObject({ id: made.id, created: false });
  expect(await hPaths(notebook)).toHaveLength(3);
});

test('a bare ID names a parent at any depth', async () => {
  const notebook = await workspace.addNotebook('By ID');
  const { id } = await call('create', { notebook, path: '/A/B' });
  expect(await call('create', { notebook, parentPath: id, title: 'C' })).toMatchObject({ hPath: '/A/B/C' });
  const stale = await failure(call('create', { notebook, parentPath: `/${id}.sy`, title: 'D' }));
  expect(stale.type).toBe('document_not_found');
});

test("a rename to a sibling's title warns as creating it does", async () => {
  const notebook = await workspace.addNotebook('Namesakes');
  const [first, second] = [await add(notebook, 'One'), await add(notebook, 'Two')];
  const rename = async () => (await call('rename', { id: second.id, title: 'One' })).warnings;
  expect(await rename()).toMatchObject([{ type: 'same_title', documentId: first.id }]);
  expect(await rename()).toEqual([]);
});

test('attributes are taken as people type them', () => {
  expect(toStoredAttributes({ tags: '#a, #b#，C#', memo: 'one\r\ntwo' })).toEqual({ tags: 'a,b,C#', memo: 'one\ntwo' });
});

testOnSiyuan('front matter is kept whole, and a rule is not taken for it', 'its Markdown importer', async () => {
  const created = async (markdown) =>
    markdownOf((await call('create', { notebook: workspace.notebook, path: '/Front', markdown })).id);
  expect(await created('\ufeff---\r\ntags:\r\n  - a\r\nglob: "*a*"\r\n---\r\n\r\n# Front\r\n\r\nText')).toBe(
    '```yaml\ntags:\n  - a\nglob: "*a*"\n```\n\nText',
  );
  const ruled = '---\n\nNote: this\n\n---\n\nText';
  expect(await created(ruled)).toBe(ruled);
});

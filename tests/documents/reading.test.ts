import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { databaseBlock, databaseOf, row } from '../../demo/build-database';
import { listChildren, listTree, topOf } from '../../src/kernel/tree';
import { putDatabase } from '../support/databases';
import { intercepted, testOnSiyuan } from '../support/workspace';
import { failure, useTree } from './tree';

const { workspace, call, add } = useTree();

test('windows hold whole blocks, and each names the next', async () => {
  const [heading, list] = [b.h(2, 'Later'), b.list('a', 'b')];
  const { id } = await add(
    workspace.notebook,
    'Long',
    b.p('x'.repeat(40)),
    list,
    heading,
    b.p(b.ref('see', heading.ID, 'd'), ' ', b.mark('tag', 't')),
  );
  const first = await call('get_doc', { id, tokenBudget: 5, includeBlockIds: true });
  expect(first).toMatchObject({
    content: 'x'.repeat(40),
    returnedBlocks: 1,
    totalBlocks: 4,
    truncated: true,
    outline: [],
  });
  const second = await call('get_doc', first.nextWindow);
  expect(second).toMatchObject({
    content: '- a\n- b\n\n## Later',
    outline: [{ id: heading.ID, title: 'Later', level: 2, blockIndex: 2 }],
    blockRefs: [
      { blockIndex: 1, id: list.ID, type: 'l', subType: 'u' },
      { type: 'h', subType: 'h2' },
    ],
  });
  expect(await call('get_doc', second.nextWindow)).toMatchObject({
    content: `((${heading.ID} 'see')) #t#`,
    truncated: false,
  });
  expect(await failure(call('get_doc', { id, blockStart: 4 }))).toMatchObject({ type: 'invalid_arguments' });
  expect(await failure(call('get_doc', { id: heading.ID }))).toMatchObject({ message: expect.stringContaining(id) });
});

test('a database is read as a table of its first rows, and a damaged one hides no text', async () => {
  const table = databaseOf('Books', 'Name', 'Note');
  await putDatabase(workspace, table(...Array.from({ length: 201 }, (_, index) => row(`Book ${index}`, 'a|b'))));
  const id = await workspace.put(b.doc('Shelf', 'Text', databaseBlock(table.id)));
  const { content } = await call('get_doc', { id });
  expect(content).toContain('Text\n\n**Books**\n\n| Name | Note |\n| --- | --- |\n| Book 0 | a\\|b |');
  expect(content).toMatch(/Book 199 .*\n\n\(The first 200 of 201 rows\.\)$/);
  await workspace.writeText(`data/storage/av/${table.id}.json`, '{');
  expect((await call('get_doc', { id })).content).toMatch(/^Text\n\n<div/);
});

test('with no notebook, the tree is that of the notebooks', async () => {
  const notebook = await workspace.addNotebook('Shut');
  await workspace.api('notebook/closeNotebook', { notebook });
  expect((await call('list_tree', {})).tree).toContainEqual(
    expect.objectContaining({ id: notebook, name: 'Shut', state: 'closed' }),
  );
  expect((await failure(call('list_tree', { path: `/${notebook}.sy` }))).type).toBe('invalid_arguments');
});

test('an outline nests by level, and a heading has its section for children', async () => {
  const top = b.h(2, 'A & ', b.mark('strong', 'B'));
  const { id } = await add(
    workspace.notebook,
    'Outline',
    top,
    b.columns(b.h(4, 'Column'), 'x'),
    b.quote(b.h(3, 'Quoted')),
    b.h(3, 'Sub'),
    b.h(1, 'Next'),
  );
  expect(await call('get_outline', { id })).toMatchObject({
    headingCount: 4,
    outline: [
      { id: top.ID, title: 'A & B', children: [{ title: 'Column' }, { title: 'Sub' }] },
      { title: 'Next', children: [] },
    ],
  });
  expect((await call('get_child_blocks', { id: top.ID })).blocks.map(({ type }) => type)).toEqual(['s', 'b', 'h']);
  expect(await failure(call('get_child_blocks', { id: '20200101000000-abcdefg' }))).toMatchObject({
    type: 'block_not_found',
  });
});

test('the tree is listed to a depth and searched by words, within one notebook and without hidden documents', async () => {
  const notebook = await workspace.addNotebook('Garden');
  const create = (path) => call('create', { notebook, path });
  const [notes, rose, hidden] = [
    await create('/Plants/Rose notes'),
    await create('/Plants/Rose'),
    await create('/Plants/Hidden rose'),
  ];
  const pests = await create('/Plants/Rose/Pests 100%');
  await call('create', { notebook: workspace.notebook, path: '/Rose' });
  await call('set_attr', { id: hidden.id, attrs: { 'custom-hidden': 'true' } });
  await call('set_attr', { id: pests.id, attrs: { alias: '害虫' } });

  const [plants] = (await call('list_tree', { notebook, path: '/', maxDepth: 2 })).tree;
  expect(plants.children).toEqual([
    { id: notes.id, name: 'Rose notes', icon: '', children: [] },
    { id: rose.id, name: 'Rose', icon: '', children: [], childCount: 1, path: rose.path },
  ]);
  expect((await call('list_tree', { notebook, path: rose.path })).tree).toMatchObject([{ id: pests.id }]);
  expect((await call('get_child_docs', { id: plants.id })).docs).toMatchObject([
    { hPath: '/Plants/Rose notes' },
    { subFileCount: 1 },
  ]);
  expect(await failure(call('list_tree', { notebook, path: '/Plants' }))).toMatchObject({ type: 'invalid_arguments' });

  const found = async (query, path) => (await call('search_docs', { notebook, query, path })).docs.map(({ id }) => id);
  expect(await found('ROSE')).toEqual([rose.id, notes.id]);
  for (const query of ['rose pests', '%', '害虫']) expect(await found(query)).toEqual([pests.id]);
  expect(await found('notes', rose.path)).toEqual([]);

  await workspace.api('notebook/closeNotebook', { notebook });
  expect(await failure(call('list_tree', { notebook }))).toMatchObject({ type: 'notebook_closed' });
});

testOnSiyuan("the html mode gives the editor's view", 'rendering', async () => {
  const paragraph = b.p('<shown>');
  const { id } = await add(workspace.notebook, 'Html', paragraph);
  expect(await call('get_doc', { id, mode: 'html' })).toMatchObject({
    content: expect.stringContaining(`data-node-id="${paragraph.ID}"`),
    truncated: false,
  });
});

testOnSiyuan("a large tree, read in bulk, is the same as SiYuan's own listing in each order", 'SQL', async () => {
  const notebook = await workspace.addNotebook('Wide');
  const titles = ['b 10', 'B 9', '中文', '啊', '笔记（二）', 'Q&A <"1"> {x}', 'z'];
  const parents = [];
  for (let index = 0; index < 8; index++) parents.push(await add(notebook, `Parent ${index}`));
  const children = [];
  for (const [index, title] of titles.entries()) {
    const ID = `2020010100000${(index * 3) % 7}-aaaaaaa`;
    const root = b.withAttributes({ ...b.doc(title, 'x'), ID }, { id: ID, updated: `2021010100000${(index * 5) % 7}` });
    children.push(await workspace.put(root, parents[0].file.replace('.sy', '')));
  }
  for (const parent of parents.slice(1)) await add(await add(parent, 'Child'), 'Grandchild');
  await add(parents[1], '📔 emoji');
  await workspace.api('filetree/renameDocByID', { id: children[6], title: 'Renamed & so' });
  await workspace.api('attr/setBlockAttrs', { id: children[0], attrs: { icon: '1f4d4', alias: 'a,"b"' } });
  await workspace.api('attr/setBlockAttrs', {
    id: (await add(parents[2], 'Hidden')).id,
    attrs: { 'custom-hidden': 'true' },
  });
  await call('reorder', { parentID: parents[0].id, orderedIDs: children.toReversed() });

  const walk = async (parent) =>
    Promise.all(
      (await listChildren(workspace.kernel, parent)).map(async (child) => ({ ...child, children: await walk(child) })),
    );
  for (const sortMode of [0, 1, 2, 3, 4, 6, 9, 10]) {
    await workspace.api('notebook/setNotebookConf', { notebook, conf: { sortMode } });
    let listings = 0;
    const counted = intercepted(
      workspace.running,
      ({ route }) => void (listings += Number(route.endsWith('listDocsByPath'))),
    );
    const [bulk, own] = [await listTree(counted, topOf(notebook)), await walk(topOf(notebook))];
    // Under this one, dates may tie.
    const settled = (tree) => tree.filter(({ id }) => id !== parents[1].id || sortMode < 2);
    expect(settled(bulk)).toEqual(settled(own));
    if (sortMode !== 4) expect(listings).toBeLessThanOrEqual(2);
  }
});

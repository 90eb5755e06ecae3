import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { newId } from '../../src/blocks/ids';
import { ArchivistError } from '../../src/common/errors';
import { intercepted, onSiyuan, testOnSiyuan } from '../support/workspace';
import { failure, useTree } from './tree';

const { workspace, call, undo, add, hPaths, stateOf, reversibly, markdownOf } = useTree();

/** Three levels in an order of the user's own, with references into them, out of them and within them. */
async function family() {
  const notebook = await workspace.addNotebook('Family');
  const [cited, outer] = [b.p('cited'), b.p('outer')];
  const parent = await add(notebook, 'Parent', b.p(b.ref('down', cited.ID), b.ref('out', outer.ID)));
  const [one, two] = [await add(parent, 'One'), await add(parent, 'Two')];
  const leaf = await add(two, 'Leaf', cited);
  const reader = await add(notebook, 'Reader', outer, b.p(b.ref('in', cited.ID), b.ref('top', parent.id)));
  // Once more, now that what it cites exists.
  await workspace.put((await workspace.read(parent.id)).root);
  await call('reorder', { parentID: parent.id, orderedIDs: [two.id, one.id] });
  await call('reorder', { parentID: notebook, orderedIDs: [parent.id, reader.id] });
  return { notebook, parent, one, two, leaf, reader };
}

const FAMILY = ['/Parent', '/Parent/Two', '/Parent/Two/Leaf', '/Parent/One', '/Reader'];

test('a removed tree comes back with its files, order and backlinks', async () => {
  const { notebook, parent, leaf } = await family();
  expect(await reversibly([notebook], 'remove', { ids: [leaf.id, parent.id, parent.id] })).toMatchObject({ count: 4 });
  expect(await hPaths(notebook)).toEqual(['/Reader']);
});

test('a removal is undone after other documents were made and its parent has moved', async () => {
  const { notebook, parent, two, reader } = await family();
  const removal = await call('remove', { notebook, path: two.path });
  await call('create', { notebook, path: '/Parent/Three' });
  await call('move', { fromIDs: [parent.id], toID: reader.id });
  await undo(removal);
  expect(await hPaths(notebook)).toEqual(
    ['', '/Parent', '/Parent/Two', '/Parent/Two/Leaf', '/Parent/One', '/Parent/Three'].map((path) => `/Reader${path}`),
  );
});

test('a child does not return before its parent', async () => {
  const { notebook, parent, leaf } = await family();
  const [first, second] = [await call('remove', { id: leaf.id }), await call('remove', { paths: [parent.path] })];
  expect(await failure(undo(first))).toMatchObject({
    type: 'state_changed',
    message: expect.stringContaining('parent'),
  });
  await undo(second);
  await undo(first);
  expect(await hPaths(notebook)).toEqual(FAMILY);
});

testOnSiyuan('a referrer that returns before its target still counts as a backlink', 'SQL', async () => {
  const notebook = await workspace.addNotebook('Backlinks');
  const cited = await add(notebook, 'B');
  const citing = await add(notebook, 'A', b.p(b.ref('B', cited.id)));
  const removals = [await call('remove', { id: cited.id }), await call('remove', { id: citing.id })];
  expect(removals.map(({ warnings }) => warnings)).toMatchObject([[{ type: 'references_broken', count: 1 }], []]);
  for (const removal of removals.reverse()) await undo(removal);
  expect((await call('lookup', { id: cited.id, include: 'docInfo' })).docInfo.refCount).toBe(1);
  expect(await workspace.sql(`SELECT def_block_root_id FROM refs WHERE root_id = '${citing.id}'`)).toEqual([
    { def_block_root_id: cited.id },
  ]);
});

testOnSiyuan(
  'database rows and bindings return with a removed tree, and a duplicate shares its database',
  'databases',
  async () => {
    const { notebook, parent, leaf, reader } = await family();
    const avID = newId();
    const data = `<div data-type="NodeAttributeView" data-av-id="${avID}" data-av-type="table"></div>`;
    const [
      {
        doOperations: [{ id: blockID }],
      },
    ] = await workspace.api('block/appendBlock', { parentID: parent.id, dataType: 'markdown', data });
    await workspace.api('av/renderAttributeView', { id: avID, blockID });
    await workspace.api('av/addAttributeViewBlocks', {
      avID,
      blockID,
      srcs: [leaf, reader].map(({ id }) => ({ id, isDetached: false })),
    });
    const rowCount = async () =>
      (await workspace.api('av/renderAttributeView', { id: avID, blockID })).view.rows.length;
    expect(await rowCount()).toBe(2);

    const before = await stateOf(notebook);
    const removal = await call('remove', { id: parent.id });
    expect(await workspace.source(reader.id)).not.toContain(avID);
    await undo(removal);
    expect(await stateOf(notebook)).toEqual(before);
    expect(await rowCount()).toBe(2);

    await call('duplicate', { id: parent.id });
    await call('remove', { id: parent.id });
    expect(await workspace.source(reader.id)).toContain(avID);
  },
);

test('a subtree moves to another notebook in its order, and back', async () => {
  const { notebook, parent, two } = await family();
  const other = await workspace.addNotebook('Other');
  const home = await add(other, 'Home');
  await call('create', { notebook: other, path: '/Home/Resident' });
  const { documents } = await reversibly([notebook, other], 'move', {
    fromPaths: [two.path, parent.path],
    toNotebook: other,
    toPath: home.path,
  });
  expect(documents).toEqual([
    { id: parent.id, notebook: other, path: `/${home.id}${parent.path}`, hPath: '/Home/Parent' },
  ]);
  expect(await hPaths(other)).toEqual(['/Home', '/Home/Resident', ...FAMILY.slice(0, 4).map((path) => `/Home${path}`)]);
});

test('a path from before a move is refused, and undoing the move keeps later edits', async () => {
  const { notebook, two, leaf } = await family();
  const moved = await call('move', { fromIDs: [two.id], toID: notebook });
  const before = await stateOf(notebook);
  for (const [name, args] of [
    ['remove', { notebook, path: leaf.path }],
    ['rename', { notebook, path: two.path, title: 'x' }],
    ['create', { notebook, parentPath: two.path, title: 'x' }],
  ])
    expect(await failure(call(name, args))).toMatchObject({ type: 'document_not_found' });
  expect(await stateOf(notebook)).toEqual(before);
  await call('rename', { id: two.id, title: 'Deux' });
  await undo(moved);
  expect(await hPaths(notebook)).toEqual(FAMILY.map((path) => path.replace('Two', 'Deux')));
});

test('what SiYuan would skip or corrupt is refused, and nothing changes', async () => {
  const { notebook, parent, one, two, leaf, reader } = await family();
  const blockIn = async ({ id }) => (await call('get_child_blocks', { id })).blocks[0].id;
  const before = await stateOf(notebook);
  for (const [name, args, cause] of [
    ['move', { fromIDs: [parent.id], toID: parent.id }, 'into itself'],
    ['move', { fromIDs: [reader.id, parent.id], toID: leaf.id }, 'into itself'],
    ['move', { fromIDs: [one.id], toPath: '/' }, 'Give either'],
    ['remove', { id: await blockIn(one) }, 'is a block'],
    ['remove', { id: one.id, ids: [two.id] }, 'exactly one'],
    ['remove', { notebook, path: '/Parent' }, 'not a storage path'],
    ['rename', { id: one.id, title: 'a/b' }, '"/"'],
    ['rename', { id: one.id, title: ' \u200b' }, 'empty'],
    ['reorder', { parentID: parent.id, orderedIDs: [one.id] }, `missing: ${two.id}`],
    [
      'reorder',
      { parentID: parent.id, orderedIDs: [one.id, two.id, one.id, leaf.id] },
      `repeated: ${one.id}; foreign: ${leaf.id}`,
    ],
    ['set_attr', { id: one.id, attrs: { title: 'x' } }, 'use rename'],
    ['set_attr', { id: one.id, attrs: { icon: 'a" onerror="x.png' } }, 'no icon'],
    ['doc_to_heading', { srcID: one.id, targetID: await blockIn(one) }, 'itself'],
    ['doc_to_heading', { srcID: two.id, targetID: reader.id }, 'child documents'],
    ['heading_to_doc', { headingID: await blockIn(one), targetNotebook: notebook }, 'not a heading'],
  ])
    expect(await failure(call(name, args))).toMatchObject({
      type: 'invalid_arguments',
      message: expect.stringContaining(cause),
    });
  const deep = await call('create', { notebook: workspace.notebook, path: '/1/2/3/4/5' });
  expect(await failure(call('move', { fromIDs: [parent.id], toID: deep.id }))).toMatchObject({
    type: 'limit_exceeded',
  });
  expect(await stateOf(notebook)).toEqual(before);
});

test('an order is set, and its undo gives way to a later one', async () => {
  const notebook = await workspace.addNotebook('Order');
  const ids = [];
  for (const path of ['a', 'b', 'c']) ids.push((await call('create', { notebook, path })).id);
  const reorder = (...places) => ({ parentID: notebook, orderedIDs: places.map((place) => ids[place]) });
  expect(await reversibly([notebook], 'reorder', reorder(2, 0, 1))).toMatchObject({
    changed: true,
    previousOrder: ids,
    sortModeChanged: true,
  });
  expect(await call('reorder', reorder(2, 0, 1))).toEqual(
    expect.not.objectContaining({ operationId: expect.anything() }),
  );
  const earlier = await call('reorder', reorder(1, 2, 0));
  await call('reorder', reorder(0, 1, 2));
  expect(await failure(undo(earlier))).toMatchObject({ type: 'state_changed' });
  expect(await hPaths(notebook)).toEqual(['/a', '/b', '/c']);
});

test('a rename reaches the descendants, and a duplicate stands after its source', async () => {
  const { notebook, parent, two } = await family();
  await reversibly([notebook], 'rename', { id: parent.id, title: ' Q&A <"1"> ' });
  const copy = await reversibly([notebook], 'duplicate', { id: two.id });
  expect(copy).toMatchObject({ sourceID: two.id, hPath: expect.stringMatching(/^\/Q&A <"1">\/Two \(Duplicated /) });
  expect((await hPaths(notebook)).slice(2, 5)).toEqual(['/Q&A <"1">/Two/Leaf', copy.hPath, '/Q&A <"1">/One']);
  expect(await markdownOf(copy.id)).toBe('About Two');
});

test('attributes are set as people write them, and removed', async () => {
  const notebook = await workspace.addNotebook('Attributes');
  const { id } = await add(notebook, 'Labelled');
  const attrs = {
    Icon: '📔',
    cover: 'assets/a b.png',
    tags: '#a#， b',
    alias: ['x', 'y'],
    memo: 'one\n"two"',
    'custom-k': '{v}',
  };
  await reversibly([notebook], 'set_attr', { id, attrs });
  await call('set_attr', { id, attrs: { alias: null } });
  const stored = await workspace.api('attr/getBlockAttrs', { id });
  expect(stored).toMatchObject({
    icon: '1f4d4',
    'title-img': 'background-image:url("assets/a b.png")',
    tags: 'a,b',
    memo: 'one\n"two"',
    'custom-k': '{v}',
  });
  expect(stored).not.toHaveProperty('alias');
});

test('a heading becomes a document and a heading again, and references follow each way', async () => {
  const notebook = await workspace.addNotebook('Convert');
  const [heading, body, end] = [b.h(2, 'In/Out'), b.p('body'), b.h(2, 'End')];
  const source = await add(notebook, 'Source', 'intro', heading, body, b.h(4, 'Deep'), end);
  const reader = await add(notebook, 'Reader', b.p(b.ref('h', heading.ID), b.ref('b', body.ID)));
  await call('reorder', { parentID: notebook, orderedIDs: [source.id, reader.id] });
  const backlinks = async () => new Set((await stateOf(notebook)).refs.map?.((row) => row.def_block_root_id));

  await reversibly([notebook], 'heading_to_doc', {
    headingID: heading.ID,
    targetNotebook: notebook,
    previousPath: source.path,
  });
  expect(await hPaths(notebook)).toEqual(['/Source', '/In／Out', '/Reader']);
  expect([await markdownOf(source.id), await markdownOf(heading.ID)]).toEqual(['intro\n\n## End', 'body\n\n## Deep']);
  expect([...(await backlinks())]).toEqual(onSiyuan ? [heading.ID] : []);

  await reversibly([notebook], 'doc_to_heading', { srcID: heading.ID, targetID: end.ID });
  expect(await markdownOf(source.id)).toBe('intro\n\n## In／Out\n\nbody\n\n### Deep\n\n## End');
  expect([...(await backlinks())]).toEqual(onSiyuan ? [source.id] : []);
});

test('a removal that fails halfway puts back what had gone', async () => {
  const { notebook, one, two } = await family();
  const before = await stateOf(notebook);
  let removals = 0;
  const failing = intercepted(workspace.running, ({ route }) => {
    if (route.endsWith('removeDocByID') && ++removals === 2) throw new ArchivistError('kernel_error', 'Refused.');
  });
  expect((await failure(call('remove', { ids: [two.id, one.id] }, failing))).message).toContain('put back');
  expect(await stateOf(notebook)).toEqual(before);
});

test('a removal whose writer dies while the kernel is at work is rolled back', async () => {
  const { notebook, parent } = await family();
  const before = await stateOf(notebook);
  let dead = false;
  const dying = intercepted(workspace.running, ({ route, path }) => {
    if (dead && !path?.endsWith('/lock') && !route.includes('flush') && !route.includes('sql'))
      throw new ArchivistError('kernel_unreachable', 'Gone.');
    dead ||= route.endsWith('removeDocByID');
  });
  const { details } = await failure(call('remove', { id: parent.id }, dying));
  expect(await hPaths(notebook)).toEqual(['/Reader']);
  expect((await undo({ operationId: details.interrupted })).warnings).toEqual([]);
  expect(await stateOf(notebook)).toEqual(before);
});

test('a preflight commits once, and not after the tree has changed', async () => {
  const { notebook, parent, two } = await family();
  const preflight = async () => {
    const { plan, requestId, expectedStructureHash } = await call('remove', { id: parent.id, validateOnly: true });
    expect(plan.steps).toContainEqual({ effect: 'remove', path: two.file });
    return { id: parent.id, requestId, expectedStructureHash };
  };
  const stale = await preflight();
  await add(two, 'Newcomer');
  expect(await failure(call('remove', stale))).toMatchObject({ type: 'state_changed' });
  const fresh = await preflight();
  const outcome = await call('remove', fresh);
  expect(await call('remove', fresh)).toEqual(outcome);
  expect([outcome.count, await hPaths(notebook)]).toEqual([5, ['/Reader']]);
});

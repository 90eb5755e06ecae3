import { beforeAll, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { databaseBlock, databaseOf, row } from '../../demo/build-database';
import { primaryCells } from '../../src/blocks/database';
import { newId } from '../../src/blocks/ids';
import { removeFile } from '../../src/kernel/files';
import { drawnLines, linesOf, putDatabase, readDatabase } from '../support/databases';
import { nextSecond, testOnSiyuan, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
beforeAll(() => workspace.api('repo/initRepoKey'));

const lines = async (id) => linesOf(await readDatabase(workspace, id));
const rollback = (args) => workspace.call('timeline.rollback_document', args);
const restore = ({ documentId, tag }, { changeKey }) =>
  workspace.call('timeline.rollback_block', { documentId, tag, changeKey });

async function library(...extraBlocks) {
  const books = databaseOf('Books', 'Title', 'Author');
  const rows = [row('Emma', 'Austen'), row('Ulysses', 'Joyce')];
  await putDatabase(workspace, books(...rows));
  const root = b.doc('Library', databaseBlock(books.id), ...extraBlocks);
  const documentId = await workspace.put(root);
  return { books, rows, root, args: { documentId, tag: await workspace.save(documentId) } };
}

async function addImage(content) {
  const path = `assets/cover-${newId()}.png`;
  await workspace.writeText(`data/${path}`, content);
  return [path, b.p(b.image('cover', path))];
}

testOnSiyuan(
  'a version with an image and a database comes back whole after a purge, and undo takes that back',
  'its database routes',
  async () => {
    const [path, picture] = await addImage('pixels');
    const { books, rows, args } = await library(picture);
    const author = books().keyValues[1].key.id;
    const setAuthor = (itemID, content) =>
      workspace.api('av/setAttributeViewBlockAttr', {
        avID: books.id,
        keyID: author,
        itemID,
        value: { text: { content } },
      });
    await setAuthor(rows[0].id, 'Someone');
    await workspace.api('av/removeAttributeViewBlocks', { avID: books.id, srcIDs: [rows[1].id] });
    await workspace.api('block/deleteBlock', { id: picture.ID });
    await removeFile(workspace.kernel, `data/${path}`);
    await workspace.api('repo/purgeRepo');
    const state = async () => [
      await workspace.source(args.documentId),
      await drawnLines(workspace, books.id),
      await workspace.readText(`data/${path}`),
    ];
    const before = await state();

    const { operationId, recovered, warnings } = await rollback(args);
    expect([recovered, warnings]).toEqual([{ assets: [path], databases: [books.id] }, []]);
    expect((await state()).slice(1)).toEqual([['Emma|Austen', 'Ulysses|Joyce'], 'pixels']);
    expect(await workspace.changes(args.documentId, args.tag)).toEqual([]);

    await workspace.call('recovery.undo', { operationId });
    expect(await state()).toEqual(before);

    await rollback(args);
    await setAuthor(rows[1].id, 'James Joyce');
    expect(await lines(books.id)).toEqual(['Emma|Austen', 'Ulysses|James Joyce']);
  },
);

test('a cell edit alone is a change, in the timeline too, and a cell or a row restores by itself', async () => {
  const { books, rows, args } = await library();
  await putDatabase(workspace, books({ ...rows[0], cells: ['Emma', 'Brontë'] }));
  const [cell, removed] = await workspace.changes(args.documentId, args.tag);
  expect([cell, removed]).toMatchObject([
    {
      status: 'modified',
      old: { type: 'DatabaseCell', markdown: 'Author: Austen', section: 'Books / Emma / Author' },
      current: { markdown: 'Author: Brontë' },
    },
    { status: 'removed', old: { type: 'DatabaseRow', markdown: 'Title: Ulysses\nAuthor: Joyce' } },
  ]);
  await workspace.save(args.documentId, 'After');
  expect((await workspace.call('timeline.list_versions', { documentId: args.documentId })).versions[0]).toMatchObject({
    name: 'After',
    changes: 2,
  });

  await restore(args, removed);
  expect(await lines(books.id)).toEqual(['Emma|Brontë', 'Ulysses|Joyce']);
  await putDatabase(workspace, books({ ...rows[0], cells: ['Emma', 'Eliot'] }));
  await expect(restore(args, cell)).rejects.toMatchObject({ type: 'stale_change' });
});

test('a database that another document shows is named in the plan, and keeps its new rows until they are ticked', async () => {
  const { books, rows, args } = await library();
  await workspace.put(b.doc('Reading list', databaseBlock(books.id)));
  await putDatabase(workspace, books({ ...rows[0], cells: ['Emma', '?'] }, rows[1], row('Dune', 'Herbert')));
  const { warnings } = await rollback({ ...args, validateOnly: true });
  expect(warnings).toMatchObject([
    { type: 'database_shared', message: expect.stringContaining('"Reading list"') },
    { type: 'rows_kept', count: 1 },
  ]);

  await rollback(args);
  expect(await lines(books.id)).toEqual(['Emma|Austen', 'Ulysses|Joyce', 'Dune|Herbert']);
  await restore(args, (await workspace.changes(args.documentId, args.tag))[0]);
  expect(await lines(books.id)).toEqual(['Emma|Austen', 'Ulysses|Joyce']);
});

test('an overwritten asset is a change, and what cannot come back is named beforehand', async () => {
  const [[path, picture], lost] = [await addImage('old pixels'), `assets/never-${newId()}.png`];
  const { args } = await library(picture, b.p(b.image('', lost)));
  await nextSecond();
  await workspace.writeText(`data/${path}`, 'new pixels!');
  expect(await workspace.changes(args.documentId, args.tag)).toMatchObject([
    { status: 'modified', old: { type: 'Asset', markdown: `${path} (10 bytes)` } },
  ]);
  expect((await rollback({ ...args, validateOnly: true })).warnings).toMatchObject([
    { type: 'asset_lost', path: lost },
  ]);

  const { operationId } = await rollback(args);
  expect(await workspace.readText(`data/${path}`)).toBe('old pixels');
  await workspace.call('recovery.undo', { operationId });
  expect(await workspace.readText(`data/${path}`)).toBe('new pixels!');
});

test('an asset is seen to be overwritten by a file with an earlier date, and the plan names who else shows it', async () => {
  const [path, picture] = await addImage('old pixels');
  const { args } = await library(picture);
  await workspace.put(b.doc('Album', b.p(b.image('', path))));
  await workspace.put(b.doc('Only mentions it', b.code('text', path)));
  await workspace.writeDated(`data/${path}`, 'from a camera', Date.now() - 86_400_000);
  expect((await rollback(args)).warnings).toMatchObject([{ type: 'asset_shared', titles: '"Album"' }]);
  expect(await workspace.readText(`data/${path}`)).toBe('old pixels');
});

test("a returning block gets its version's asset, not a later one from the trash, also as a new document", async () => {
  const [path, picture] = await addImage('first');
  const { root, args } = await library(picture);
  await nextSecond();
  await workspace.writeText(`data/${path}`, 'second');
  await workspace.put({ ...root, Children: root.Children.slice(0, 1) });
  await workspace.call('file.delete_asset', { path });
  for (const [action, warnings] of [
    ['rollback_document', []],
    ['restore_as_new', [{ type: 'databases_mirrored' }]],
  ]) {
    const outcome = await workspace.call(`timeline.${action}`, args);
    expect([outcome, await workspace.readText(`data/${path}`)]).toMatchObject([{ warnings }, 'first']);
    await workspace.call('recovery.undo', { operationId: outcome.operationId });
  }
});

test('opening another view is no change, and a view that another document may need is kept', async () => {
  const { books, rows, root, args } = await library();
  const database = books(...rows);
  const view = { ...database.views[0], id: newId(), name: 'Theirs' };
  const shown = b.withAttributes(
    { ...root.Children[0], AttributeViewType: 'gallery' },
    { 'custom-sy-av-view': view.id },
  );
  await workspace.put({ ...root, Children: [shown] });
  expect(await workspace.changes(args.documentId, args.tag)).toEqual([]);

  await workspace.put(b.doc('Elsewhere', databaseBlock(books.id)));
  await putDatabase(workspace, { ...database, views: [...database.views, view] });
  expect((await rollback(args)).warnings).toContainEqual(expect.objectContaining({ type: 'rows_kept' }));
  expect((await readDatabase(workspace, books.id)).views).toHaveLength(2);

  await putDatabase(workspace, { ...database, name: 'Renamed', views: [view] });
  await rollback(args);
  expect(await readDatabase(workspace, books.id)).toMatchObject({
    name: 'Books',
    views: [{ id: database.views[0].id }, { name: 'Theirs' }],
  });
});

test('restoring as a new document leaves alone the documents that are bound to its database', async () => {
  const { books, args } = await library();
  const bound = b.p('Emma');
  await workspace.put(b.doc('Notes', bound));
  await putDatabase(workspace, books({ ...row('Emma', 'Austen'), bound: bound.ID }));
  const { plan } = await workspace.call('timeline.restore_as_new', { ...args, validateOnly: true });
  expect(plan.steps).toMatchObject([{ effect: 'create' }]);
});

test('a database whose file is gone comes back with its block', async () => {
  const { books, root, args } = await library('text');
  await workspace.put({ ...root, Children: root.Children.slice(1) });
  await removeFile(workspace.kernel, `data/storage/av/${books.id}.json`);
  await restore(
    args,
    (await workspace.changes(args.documentId, args.tag)).find(({ old }) => old.type === 'NodeAttributeView'),
  );
  expect(await lines(books.id)).toEqual(['Emma|Austen', 'Ulysses|Joyce']);
});

test('removing a bound block leaves its row, unbound, and bringing it back binds that row again', async () => {
  const tasks = databaseOf('Tasks', 'Task', 'Owner');
  const root = b.doc('Plan', 'intro');
  const documentId = await workspace.put(root);
  const tag = await workspace.save(documentId);
  const bound = b.withAttributes(b.p('Paint'), { 'custom-avs': tasks.id });
  await putDatabase(workspace, tasks({ ...row('Paint', 'me'), bound: bound.ID }));
  await workspace.put({ ...root, Children: [...root.Children, bound] });
  const withBlock = await workspace.save(documentId);

  await rollback({ documentId, tag });
  expect(primaryCells(await readDatabase(workspace, tasks.id))).toMatchObject([
    { isDetached: true, block: { content: 'Paint' } },
  ]);
  await rollback({ documentId, tag: withBlock });
  expect(primaryCells(await readDatabase(workspace, tasks.id))).toMatchObject([{ block: { id: bound.ID } }]);
  expect(await lines(tasks.id)).toEqual(['Paint|me']);
});

test('a restored relation is restored on both of its sides', async () => {
  const [books, authors] = [databaseOf('Books', 'Title', 'By'), databaseOf('Authors', 'Name', 'Wrote')];
  const [emma, austen] = [row('Emma'), row('Austen')];
  const related = (make, own, other, blockIDs) => {
    const database = make(own);
    const { key, values } = database.keyValues[1];
    const relation = { avID: other.id, isTwoWay: true, backKeyID: other().keyValues[1].key.id };
    database.keyValues[1] = {
      key: { ...key, type: 'relation', relation },
      values: [{ ...values[0], type: 'relation', text: undefined, relation: { blockIDs } }],
    };
    return putDatabase(workspace, database);
  };
  await related(books, emma, authors, [austen.id]);
  const documentId = await workspace.put(b.doc('Related', databaseBlock(books.id)));
  const tag = await workspace.save(documentId);
  await related(books, emma, authors, []);
  await related(authors, austen, books, []);
  expect(await workspace.changes(documentId, tag)).toMatchObject([{ old: { markdown: 'By: Austen' } }]);
  await rollback({ documentId, tag });
  expect(await lines(authors.id)).toEqual([`Austen|${emma.id}`]);

  for (const database of [books(emma), authors(austen)])
    await putDatabase(workspace, { ...database, keyValues: database.keyValues.slice(0, 1) });
  const unrelated = await workspace.save(documentId);
  await restore({ documentId, tag }, (await workspace.changes(documentId, tag))[0]);
  expect(await lines(authors.id)).toEqual([`Austen|${emma.id}`]);

  await rollback({ documentId, tag: unrelated });
  expect((await readDatabase(workspace, authors.id)).keyValues[1].key.relation).toMatchObject({ isTwoWay: false });
});

test('a restore can be undone after SiYuan has saved the database in its own way, but not after an edit', async () => {
  const { books, rows, args } = await library();
  await putDatabase(workspace, books(rows[0]));
  const { operationId } = await rollback(args);
  const restored = await readDatabase(workspace, books.id);
  await putDatabase(workspace, books(rows[0], { ...rows[1], cells: ['Ulysses', 'Homer'] }));
  await expect(workspace.call('recovery.undo', { operationId })).rejects.toMatchObject({ type: 'state_changed' });
  await putDatabase(workspace, {
    ...restored,
    views: restored.views.map((view) => ({ ...view, groups: [], groupCreated: 1 })),
  });
  await workspace.call('recovery.undo', { operationId });
  expect(await lines(books.id)).toEqual(['Emma|Austen']);
});

test('a new view is a change even across an upgrade of the file, and a new sort is spelled out', async () => {
  const { books, rows, args } = await library();
  const database = books(...rows);
  const [view] = database.views;
  const sorts = [{ column: database.keyValues[1].key.id, order: 'DESC' }];
  const views = [view, { ...view, id: newId(), name: 'Sorted', sorts }];
  await putDatabase(workspace, { ...database, spec: database.spec - 1, views });
  expect(await workspace.changes(args.documentId, args.tag)).toMatchObject([
    { current: { markdown: expect.stringContaining('sorts: Sorted: Author DESC') } },
  ]);
});

testOnSiyuan("a restored block's row, flashcard and backlink work again", 'flashcards and SQL', async () => {
  const { books } = await library();
  const card = b.p('Question');
  const documentId = await workspace.put(b.doc('Cards', 'intro', card));
  await workspace.put(b.doc('Citing', b.p(b.ref('see', card.ID))));
  await workspace.api('av/addAttributeViewBlocks', {
    avID: books.id,
    srcs: [{ id: card.ID, isDetached: false }],
    previousID: '',
  });
  await workspace.api('riff/addRiffCards', { deckID: '20230218211946-2kw8jgx', blockIDs: [card.ID] });
  const facts = async () => [
    await drawnLines(workspace, books.id),
    (await workspace.api('av/getAttributeViewKeys', { id: card.ID })).map(({ avID }) => avID),
    (await workspace.api('riff/getTreeRiffCards', { id: documentId, page: 1 })).total,
    await workspace.sql(`SELECT def_block_root_id AS id FROM refs WHERE def_block_id = '${card.ID}'`),
  ];
  const expected = [expect.arrayContaining(['Question|']), [books.id], 1, [{ id: documentId }]];
  await expect.poll(facts).toEqual(expected);
  const tag = await workspace.save(documentId);
  await workspace.api('block/deleteBlock', { id: card.ID });
  await expect.poll(() => drawnLines(workspace, books.id)).toHaveLength(2);

  await rollback({ documentId, tag });
  await expect.poll(facts).toEqual(expected);
});

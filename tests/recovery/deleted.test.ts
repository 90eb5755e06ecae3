import { describe, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { databaseBlock, databaseOf, row } from '../../demo/build-database';
import { textOf } from '../../src/blocks/content';
import { emptyTrash, measureTrash } from '../../src/features/recovery/trash';
import { listFolder, removeFile } from '../../src/kernel/files';
import { unindexDocuments } from '../../src/kernel/refresh';
import { drawnLines, putDatabase } from '../support/databases';
import { intercepted, nextSecond, testOnSiyuan, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

const bin = async () => (await workspace.call('recovery.list_deleted')).documents;
const remove = (id) => workspace.api('filetree/removeDocByID', { id });
const restore = (id, args = {}) => workspace.call('recovery.restore_deleted', { id, ...args });
const pathsOf = (ids) => Promise.all(ids.map(async (id) => (await workspace.read(id)).path));

/** A document, two children and a grandchild. */
async function addTree(title, notebook = workspace.notebook, grandchild = b.doc('Grandchild', 'deep')) {
  const top = await workspace.put(b.doc(title, 'top'), `data/${notebook}`);
  const children = [];
  for (const name of ['A', 'B']) children.push(await workspace.put(b.doc(name, name), `data/${notebook}/${top}`));
  return [top, ...children, await workspace.put(grandchild, `data/${notebook}/${top}/${children[0]}`)];
}

describe('with no snapshot', () => {
  test('a deleted tree is listed without a search, returns in one action that says what was not recorded, and undoes', async () => {
    const ids = await addTree('Trip');
    const paths = await pathsOf(ids);
    await remove(ids[0]);
    expect(await bin()).toMatchObject([{ id: ids[0], title: 'Trip', hPath: '/Trip', descendants: 3 }]);

    const { operationId, warnings } = await restore(ids[0]);
    expect([await pathsOf(ids), await bin()]).toEqual([paths, []]);
    expect(warnings).toMatchObject([{ type: 'order_lost' }]);
    await expect(restore(ids[0])).rejects.toMatchObject({ type: 'document_not_found' });

    await workspace.call('recovery.undo', { operationId });
    expect(await bin()).toMatchObject([{ id: ids[0], descendants: 3 }]);
    await restore(ids[0]);
    expect(await pathsOf(ids)).toEqual(paths);
  });

  test('a child that was deleted earlier does not come back with its parent, and finds its place later', async () => {
    const [top, , second] = await addTree('Project');
    await remove(second);
    for (let seconds = 0; seconds < 4; seconds++) await nextSecond();
    await remove(top);
    expect(await bin()).toMatchObject([
      { id: top, descendants: 2 },
      { id: second, hPath: '/Project/B' },
    ]);
    await restore(top);
    await restore(second);
    expect(await pathsOf([second])).toEqual([`data/${workspace.notebook}/${top}/${second}.sy`]);
  });

  test('a deletion keeps its time in a workspace that was copied, where every folder is new', async () => {
    const root = b.doc('Long gone', 'text');
    const folder = 'history/2020-03-04-050607-delete';
    await workspace.writeText(`${folder}/${workspace.notebook}/${root.ID}.sy`, JSON.stringify(root));
    expect((await bin()).at(-1)).toMatchObject({
      title: 'Long gone',
      deleted: new Date(2020, 2, 4, 5, 6, 7).getTime(),
    });
    await removeFile(workspace.kernel, folder);
  });

  test('a document that is deleted again is listed under its later title', async () => {
    const id = await workspace.put(b.doc('First title', 'text'));
    await remove(id);
    expect(await bin()).toMatchObject([{ id, title: 'First title' }]);
    await restore(id);
    await workspace.call('document.rename', { id, title: 'Second title' });
    await workspace.call('document.remove', { id });
    expect(await bin()).toMatchObject([{ id, title: 'Second title' }]);
    await restore(id);
  });

  test('a failed restore leaves a document in the bin, though only the journal has it', async () => {
    const id = await workspace.put(b.doc('Stubborn', 'text'));
    await workspace.call('document.remove', { id });
    await removeFile(workspace.kernel, 'history');
    const kernel = intercepted(workspace.running, ({ route }) => {
      if (route.endsWith('upsertIndexes')) throw new Error('Cut off');
    });
    await expect(workspace.call('recovery.restore_deleted', { id }, kernel)).rejects.toThrow('put back');
    expect(await bin()).toMatchObject([{ id }]);
    await restore(id);
  });

  test('a block that copies of two documents both have returns under two IDs', async () => {
    const wanderer = b.p('moved');
    const [top, child] = [b.doc('Top', wanderer), b.doc('Child', wanderer)];
    const folder = 'history/2021-01-01-000000-delete';
    for (const [path, root] of [
      [top.ID, top],
      [`${top.ID}/${child.ID}`, child],
    ])
      await workspace.writeText(`${folder}/${workspace.notebook}/${path}.sy`, JSON.stringify(root));
    expect((await restore(top.ID)).warnings).toContainEqual(expect.objectContaining({ type: 'ids_renewed', count: 1 }));
    expect(await workspace.source(top.ID)).toContain(wanderer.ID);
    expect(await workspace.source(child.ID)).not.toContain(wanderer.ID);
  });

  test('the documents of a closed notebook are not deleted, and one whose notebook is gone goes to another', async () => {
    const notebook = await workspace.addNotebook('Old');
    const [kept, gone] = [
      await workspace.put(b.doc('Kept', 'x'), `data/${notebook}`),
      await workspace.put(b.doc('Gone', 'y'), `data/${notebook}`),
    ];
    await workspace.save(kept);
    await remove(gone);
    await workspace.api('notebook/closeNotebook', { notebook });
    expect(await bin()).toMatchObject([{ id: gone }]);
    await expect(restore(gone)).rejects.toMatchObject({ type: 'notebook_closed' });

    await removeFile(workspace.kernel, `data/${notebook}`);
    await expect.poll(async () => (await bin()).map(({ title }) => title).sort()).toEqual(['Gone', 'Kept']);
    expect(await restore(gone)).toMatchObject({
      notebook: workspace.notebook,
      warnings: expect.arrayContaining([expect.objectContaining({ type: 'notebook_gone' })]),
    });
    await restore(kept, { notebook: workspace.notebook });
  });

  testOnSiyuan('a referrer restored before its target still gives one backlink', 'SQL', async () => {
    const target = b.doc('B', 'cited');
    const citing = await workspace.put(b.doc('A', b.p(b.ref('see', await workspace.put(target)))));
    for (const id of [citing, target.ID]) await remove(id);
    for (const id of [citing, target.ID]) await restore(id);
    await expect
      .poll(() => workspace.sql(`SELECT root_id FROM refs WHERE def_block_root_id = '${target.ID}'`))
      .toEqual([{ root_id: citing }]);
  });

  test('a row that nothing recorded is named, and its block does not claim it', async () => {
    const tasks = databaseOf('Tasks', 'Task');
    await putDatabase(workspace, tasks());
    const id = await workspace.put(b.withAttributes(b.doc('Bound', 'x'), { 'custom-avs': tasks.id }));
    await remove(id);
    expect((await restore(id)).warnings).toContainEqual(expect.objectContaining({ type: 'rows_lost', count: 1 }));
    expect(await workspace.source(id)).not.toContain('custom-avs');
  });
});

describe('with snapshots', () => {
  testOnSiyuan(
    'a tree deleted in SiYuan returns with its order, backlinks and bound rows, and is on disk after a restart',
    'sorting and SQL',
    async () => {
      await workspace.api('repo/initRepoKey');
      const { notebook } = workspace;
      const tasks = databaseOf('Tasks', 'Task', 'Owner');
      const grandchild = b.withAttributes(b.doc('Grandchild', 'deep'), { 'custom-avs': tasks.id });
      await putDatabase(workspace, tasks({ ...row('Grandchild', 'me'), bound: grandchild.ID }, row('Other', 'you')));
      const outside = await workspace.put(b.doc('Outside', databaseBlock(tasks.id), b.p(b.ref('see', grandchild.ID))));
      const ids = await addTree('Ordered', notebook, grandchild);
      await workspace.api('filetree/changeSort', {
        notebook,
        paths: [ids[2], ids[1]].map((id) => `/${ids[0]}/${id}.sy`),
      });
      await workspace.call('timeline.create_node', { name: 'Before', scope: 'global' });
      await remove(ids[0]);
      await expect.poll(() => drawnLines(workspace, tasks.id)).toEqual(['Other|you']);

      expect((await restore(ids[0])).warnings).toMatchObject([{ type: 'rows_dated', name: 'Tasks', count: 1 }]);
      await expect
        .poll(() => workspace.sql(`SELECT root_id FROM refs WHERE def_block_root_id = '${grandchild.ID}'`))
        .toEqual([{ root_id: outside }]);
      await workspace.running.restart();
      expect(await listFolder(workspace.kernel, `data/${notebook}/${ids[0]}/${ids[1]}`)).toMatchObject([
        { name: `${grandchild.ID}.sy` },
      ]);
      const { files } = await workspace.api('filetree/listDocsByPath', { notebook, path: `/${ids[0]}.sy`, sort: 6 });
      expect(files.map(({ name }) => name)).toEqual(['B', 'A']);
      expect(await drawnLines(workspace, tasks.id)).toEqual(['Grandchild|me', 'Other|you']);
    },
  );

  testOnSiyuan(
    'a database whose mirror and own document were both deleted binds its blocks again',
    'its attribute cache',
    async () => {
      const tasks = databaseOf('Chores', 'Task', 'Owner');
      const bound = b.withAttributes(b.p('Sweep'), { 'custom-avs': tasks.id });
      await putDatabase(workspace, tasks({ ...row('Sweep', 'me'), bound: bound.ID }));
      const main = await workspace.put(b.doc('Main', databaseBlock(tasks.id), bound));
      const mirror = await workspace.put(b.doc('Mirror', databaseBlock(tasks.id)));
      await workspace.call('timeline.create_node', { name: 'Chores', scope: 'global' });
      await remove(mirror);
      await remove(main);
      await restore(main);
      await restore(mirror);
      expect(await workspace.api('attr/getBlockAttrs', { id: bound.ID })).toMatchObject({ 'custom-avs': tasks.id });
      expect(await workspace.api('av/getAttributeViewKeys', { id: bound.ID })).toMatchObject([{ avID: tasks.id }]);
    },
  );

  test('a document that only a snapshot has is found, whether or not there is a later snapshot', async () => {
    await workspace.api('repo/initRepoKey');
    const ids = [await workspace.put(b.doc('Earlier', 'one')), await workspace.put(b.doc('Later', 'two'))];
    for (const [index, path] of (await pathsOf(ids)).entries()) {
      await nextSecond();
      await workspace.api('repo/createSnapshot', { memo: `Snapshot ${index}` });
      await unindexDocuments(workspace.kernel, [path]);
      await removeFile(workspace.kernel, path);
    }
    expect((await bin()).map(({ title }) => title)).toEqual(['Later', 'Earlier']);
    for (const id of ids) await restore(id);
    expect(textOf((await workspace.read(ids[0])).root.Children[0])).toBe('one');
    // The kernel decrypts the titles of an encrypted notebook for such a search.
    expect(await workspace.readText('temp/archivist/snapshot-removals.json')).not.toContain('Earlier');
  });

  test('the latest snapshot wins over an older saved version', async () => {
    const { documentId } = await workspace.withHistory(b.doc('Lost', 'January'), b.doc('Lost', 'January'));
    await nextSecond();
    const { root, path } = await workspace.read(documentId);
    await workspace.put({ ...root, Children: [b.p('February')] });
    await nextSecond();
    await workspace.api('repo/createSnapshot', { memo: 'Later' });
    await unindexDocuments(workspace.kernel, [path]);
    await removeFile(workspace.kernel, path);
    await restore(documentId);
    expect(await workspace.source(documentId)).toContain('February');
  });
});

test('emptying the trash frees what operations kept, spares named versions and what is newer, and ends their undo', async () => {
  const { documentId, tag } = await workspace.withHistory(b.doc('Tidy', 'old'), b.doc('Tidy', 'new'));
  const older = await workspace.call('timeline.rollback_document', { documentId, tag });
  const moment = Date.now();
  const newer = await workspace.call('recovery.undo', { operationId: older.operationId, requestId: 'once' });
  await emptyTrash(workspace.kernel, moment);
  expect((await workspace.call('recovery.list_operations')).operations).toMatchObject([
    { operationId: newer.operationId },
  ]);
  expect((await measureTrash(workspace.kernel)).bytes).toBeGreaterThan(0);

  await emptyTrash(workspace.kernel, Infinity);
  expect(await measureTrash(workspace.kernel)).toEqual({ operations: 0, bytes: 0 });
  expect(await listFolder(workspace.kernel, 'archivist/requests')).toEqual([]);
  await expect(workspace.call('recovery.undo', { operationId: newer.operationId })).rejects.toMatchObject({
    type: 'operation_not_found',
  });
  expect(await workspace.changes(documentId, tag)).not.toEqual([]);
});

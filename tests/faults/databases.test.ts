import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { databaseBlock, databaseOf, row } from '../../demo/build-database';
import { linesOf, putDatabase, readDatabase } from '../support/databases';
import { testOnSiyuan, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

/** A database that has just been restored from one row to another. */
async function restored(prepare = (database) => database) {
  const books = databaseOf('Books', 'Title', 'Author');
  await putDatabase(workspace, prepare(books(row('Emma', 'Austen'))));
  const documentId = await workspace.put(b.doc('Shelf', databaseBlock(books.id)));
  const tag = await workspace.save(documentId);
  await putDatabase(workspace, prepare(books(row('Dune', 'Herbert'))));
  const { operationId } = await workspace.call('timeline.rollback_document', { documentId, tag });
  return { id: books.id, undo: () => workspace.call('recovery.undo', { operationId }) };
}

test.for([
  ['a column is widened', ({ table }) => (table.columns[0].width = '300px')],
  ['the columns change places', ({ table }) => table.columns.reverse()],
  ['a column gets a total', ({ table }) => (table.columns[1].calc = { operator: 'Count all' })],
  ['cells are set to wrap', ({ table }) => (table.wrapField = true)],
  ['the page size is changed', (view) => (view.pageSize = 10)],
  ['the view gets an icon', (view) => (view.icon = '1f4d5')],
])('undo refuses after %s', async ([, change]) => {
  const { id, undo } = await restored();
  const database = await readDatabase(workspace, id);
  change(database.views[0]);
  await putDatabase(workspace, database);
  await expect(undo()).rejects.toMatchObject({ type: 'state_changed' });
  expect(await readDatabase(workspace, id)).toEqual(database);
});

test('undo refuses after a sort is added to a database that SiYuan has upgraded meanwhile', async () => {
  const { id, undo } = await restored((database) => ({ ...database, spec: 3 }));
  const database = await readDatabase(workspace, id);
  database.views[0].sorts = [{ column: database.keyValues[0].key.id, order: 'DESC' }];
  await putDatabase(workspace, { ...database, spec: 5 });
  await expect(undo()).rejects.toMatchObject({ type: 'state_changed' });
});

for (const spec of [1, 3, 5]) {
  testOnSiyuan(`undo works after SiYuan has drawn and saved a database of format ${spec}`, 'drawing', async () => {
    const { id, undo } = await restored((database) => ({ ...database, spec }));
    const written = await readDatabase(workspace, id);
    await workspace.api('av/renderAttributeView', { id });
    // Setting the name that it has makes SiYuan save it in its own way.
    const doOperations = [{ action: 'setAttrViewName', id, data: 'Books' }];
    await workspace.api('transactions', { reqId: 1, transactions: [{ doOperations }] });
    await expect.poll(() => readDatabase(workspace, id)).not.toEqual(written);
    await undo();
    expect(linesOf(await readDatabase(workspace, id))).toEqual(['Dune|Herbert']);
  });
}

testOnSiyuan('cells that are edited right after a database is written are kept', 'its cache', async () => {
  const books = databaseOf('Books', 'Title', 'Author', 'Year');
  for (let round = 0; round < 50; round++) {
    const book = row(`Volume ${round}`, '', '');
    const database = books(book);
    await putDatabase(workspace, database);
    for (const { key } of database.keyValues.slice(1)) {
      const value = { text: { content: key.name } };
      await workspace.api('av/setAttributeViewBlockAttr', { avID: books.id, keyID: key.id, itemID: book.id, value });
    }
    expect(linesOf(await readDatabase(workspace, books.id))).toEqual([`Volume ${round}|Author|Year`]);
  }
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { databaseOf, row } from '../../demo/build-database';
import { diffDatabases } from '../../src/blocks/database-diff';
import { spliceDatabase } from '../../src/blocks/database-splice';
import { linesOf } from '../support/databases';

const books = databaseOf('Books', 'Title', 'Author', 'Note');
const pool = ['a', 'b', 'c', 'd', 'e'].map((name) => row(name));

/** Some of the rows in some order, with any text, and perhaps without a column. */
const anyState = fc
  .tuple(fc.shuffledSubarray(pool), fc.infiniteStream(fc.constantFrom('', 'x', 'y')), fc.constantFrom(-1, -1, 1, 2))
  .map(([rows, texts, dropped]) => {
    const database = books(
      ...rows.map(({ id, cells }) => ({ id, cells: [cells[0], texts.next().value, texts.next().value] })),
    );
    const kept = (_, index) => index !== dropped;
    database.views[0].table.columns = database.views[0].table.columns.filter(kept);
    return { ...database, keyValues: database.keyValues.filter(kept) };
  });

test('the diff is empty exactly when the table reads the same', () => {
  const names = ({ keyValues }) => keyValues.map(({ key }) => key.name);
  const law = (old, current) => {
    expect(diffDatabases(old, current, 0).length === 0).toBe(
      JSON.stringify([names(old), linesOf(old)]) === JSON.stringify([names(current), linesOf(current)]),
    );
    expect(diffDatabases(old, structuredClone(old), 0)).toEqual([]);
  };
  fc.assert(fc.property(anyState, anyState, law), { seed: 1 });
});

test('restoring every change, at once or one by one in any order, gives the old table', () => {
  const law = (old, current, picks) => {
    const all = diffDatabases(old, current, 0);
    if (all.length > 0) expect(linesOf(spliceDatabase(all[0].was, current, all))).toEqual(linesOf(old));
    for (let changes = all, budget = 100; changes.length > 0; changes = diffDatabases(old, current, 0)) {
      current = spliceDatabase(changes[0].was, current, [changes[picks.next().value % changes.length]]);
      expect(budget--).toBeGreaterThan(0);
    }
    expect(linesOf(current)).toEqual(linesOf(old));
  };
  fc.assert(fc.property(anyState, anyState, fc.infiniteStream(fc.nat()), law), { seed: 1, numRuns: 300 });
});

test('a restored choice brings back its option, and a new option is no change of its own', () => {
  const withChoice = (content, ...options) => {
    const database = books(pool[0]);
    const { key, values } = database.keyValues[1];
    database.keyValues[1] = {
      key: { ...key, type: 'select', options: options.map((name) => ({ name })) },
      values: [{ ...values[0], mSelect: [{ content }] }],
    };
    return database;
  };
  expect(diffDatabases(withChoice('red', 'red'), withChoice('blue', 'red', 'blue'), 0)).toMatchObject([
    { part: 'cell' },
  ]);
  const current = withChoice('blue', 'blue');
  const [cell] = diffDatabases(withChoice('red', 'red'), current, 0).filter(({ part }) => part === 'cell');
  expect(spliceDatabase(cell.was, current, [cell]).keyValues[1].key.options).toEqual([
    { name: 'blue' },
    { name: 'red' },
  ]);
});

/** As SiYuan leaves a view whose layout was changed: with the table that it had before. */
function asGallery(database) {
  const [view] = database.views;
  return {
    ...database,
    views: [{ ...view, type: 'gallery', gallery: { fields: structuredClone(view.table.columns) } }],
  };
}

test('a gallery that was once a table goes by its own fields', () => {
  const [old, current] = [asGallery(books(...pool)), asGallery(books(...pool))];
  current.views[0].gallery.fields[1].hidden = true;
  expect(diffDatabases(old, current, 0)).toMatchObject([{ part: 'settings' }]);

  const [view] = current.views;
  for (const list of [current.keyValues, view.table.columns, view.gallery.fields]) list.splice(1, 1);
  const changes = diffDatabases(old, current, 0);
  expect(spliceDatabase(changes[0].was, current, changes).views).toEqual(old.views);
});

test('restoring the settings takes back what was compared, and keeps widths and page sizes', () => {
  const [old, current] = [books(...pool), { ...books(...pool.toReversed()), name: 'Renamed' }];
  const [view] = current.views;
  Object.assign(view, { pageSize: 10, sorts: [{ column: view.table.columns[1].id, order: 'ASC' }] });
  Object.assign(view.table.columns[1], { width: '320px', hidden: true });
  view.table.columns.reverse();
  const changes = diffDatabases(old, current, 0);
  const restored = spliceDatabase(changes[0].was, current, changes);
  expect(diffDatabases(old, restored, 0)).toEqual([]);
  expect(restored.views).toMatchObject([{ pageSize: 10, table: { columns: [{}, { width: '320px' }, {}] } }]);
});

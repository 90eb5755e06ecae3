import fc from 'fast-check';
import { expect, test } from 'vitest';
import { databaseOf, row } from '../../demo/build-database';
import { parseDatabase } from '../../src/blocks/database';
import { diffDatabases } from '../../src/blocks/database-diff';
import { valuesOf } from '../../src/blocks/database-words';
import { diffDocuments } from '../../src/blocks/diff';
import { parseDocument } from '../../src/blocks/document';
import { toMarkdown } from '../../src/blocks/markdown';
import { restoreAll } from '../../src/blocks/splice';
import { toBytes } from '../../src/common/bytes';
import { assetsOfDatabase, assetsOfDocument } from '../../src/references/links';
import { editedDocument } from '../support/edits';

const options = { endOnFailure: true, seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 500) };
const damage = fc.record({ at: fc.nat(), junk: fc.constantFrom(undefined, null, 0, 7, '', 'x', true, [], {}) });

/** The file with one value, anywhere in it, replaced or left out. */
function damaged(value, { at, junk }) {
  let count = 0;
  JSON.stringify(value, (_, field) => (count++, field));
  let index = 0;
  return toBytes(JSON.stringify(value, (_, field) => (index++ === at % count ? junk : field)) ?? '');
}

/** Nothing, if the file is refused as damaged. */
function opened(parse, bytes) {
  try {
    return parse(bytes);
  } catch (error) {
    expect(error.type).toBe('document_damaged');
    return undefined;
  }
}

test('a damaged document is refused as such, or else compares, restores and exports', () =>
  fc.assert(
    fc.property(editedDocument, damage, ({ old, current }, harm) => {
      const root = opened(parseDocument, damaged(current, harm));
      if (!root) return;
      expect(diffDocuments(old, restoreAll(diffDocuments(old, root))).changes).toEqual([]);
      expect([toMarkdown(root), assetsOfDocument(root)]).toEqual([expect.any(String), expect.any(Array)]);
    }),
    options,
  ));

test('a damaged database is refused as such, or else compares', () => {
  const books = databaseOf('Books', 'Title', 'Author')(row('Emma', 'Austen'), row('Dune', 'Herbert'));
  fc.assert(
    fc.property(damage, (harm) => {
      const database = opened(parseDatabase, damaged(books, harm));
      if (!database) return;
      expect([diffDatabases(books, database, 0).flatMap(valuesOf), assetsOfDatabase(database)]).toEqual([
        expect.any(Array),
        [],
      ]);
    }),
    options,
  );
});

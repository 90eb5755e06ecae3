import fc from 'fast-check';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { placeDocuments, relativeAddress, renameFiles, safeName } from '../../src/features/exports/names';

const SETTINGS = { seed: 7, numRuns: 300 };
const awkward = fc.constantFrom(
  'a',
  'A',
  '.',
  '..',
  '/',
  '\\',
  ' ',
  ':',
  'con',
  '.md',
  'assets',
  'é',
  'e\u0301',
  '#',
  '%20',
  '(',
);
const title = fc.oneof(
  fc.array(awkward, { maxLength: 4 }).map((parts) => parts.join('')),
  fc.string({ unit: 'binary', maxLength: 200, size: 'max' }),
);

function expectPortable(paths) {
  for (const name of paths.flatMap((path) => path.split('/'))) {
    expect(name).toMatch(/^(?![. ]|con(\.|$))[^<>:"\\|?*\p{Cc}]+(?<![. ])$/iu);
    expect(Buffer.byteLength(name)).toBeLessThanOrEqual(255);
  }
  expect(new Set(paths.map((path) => path.normalize().toLowerCase())).size).toBe(paths.length);
}

test('names stay readable', () => {
  const titles = ['C# 笔记', '09:51:07', 'NUL', '../up', 'Etc. ', ''];
  expect(titles.map((name) => safeName(name))).toEqual(['C# 笔记', '09_51_07', 'NUL_', '_._up', 'Etc', 'Untitled']);
});

test('any titles give distinct portable paths, links between them resolve, and a new document renames nothing', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(title, fc.nat()), { minLength: 1, maxLength: 12 }), (made) => {
      const idOf = (index) => `202401011200${10 + index}-abcdefg`;
      const documents = made.map(([name, pick], index) => ({
        id: idOf(index),
        title: name,
        parent: index > 0 && pick % 3 === 0 ? idOf(pick % index) : '',
      }));
      const places = placeDocuments(documents);
      const files = [...places.values()].map((place) => `${place}.md`);
      expectPortable([...files, ...places.values(), 'assets']);
      for (const file of files) {
        const address = relativeAddress(files[0], file);
        expect(address).not.toMatch(/[\s()#?:]/);
        expect(posix.join(posix.dirname(files[0]), decodeURIComponent(address))).toBe(file);
      }
      for (const [id, place] of placeDocuments(documents.slice(0, -1))) expect(places.get(id)).toBe(place);
    }),
    SETTINGS,
  );
});

test('any asset names give distinct portable paths', () => {
  fc.assert(
    fc.property(fc.uniqueArray(title.map((name) => `assets/x${name.replaceAll('/', '')}`)), (paths) => {
      const renamed = renameFiles(paths);
      expectPortable(paths.map((path) => renamed.get(path) ?? path));
    }),
    SETTINGS,
  );
});

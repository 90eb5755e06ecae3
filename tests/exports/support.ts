import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import * as b from '../../demo/build-blocks';
import { newId } from '../../src/blocks/ids';

/** Gives a function that makes empty folders, which are removed after the test file. */
export function useFolders() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'archivist-exports-')));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, 'out-'));
}

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll('\\', '/'))
    .sort();
}

export const textIn = (folder, path) => readFileSync(join(folder, path), 'utf8');

export const contentsOf = (folder) => Object.fromEntries(filesIn(folder).map((path) => [path, textIn(folder, path)]));

/** The relative links of a folder's Markdown that lead to no file, or to no anchor in it. */
export function brokenLinks(folder) {
  return filesIn(folder)
    .filter((path) => path.endsWith('.md'))
    .flatMap((path) =>
      [...textIn(folder, path).matchAll(/\]\(([^)\s]+)|\ssrc="([^"]+)"/g)]
        .map(([, link, source]) => link ?? source)
        .filter((address) => {
          if (/^\w+:/.test(address)) return false;
          const [file, anchor] = address.split('#');
          const target = join(folder, file ? join(dirname(path), decodeURIComponent(file)) : path);
          if (!existsSync(target)) return true;
          return anchor && target.endsWith('.md') && !readFileSync(target, 'utf8').includes(`<a id="${anchor}">`);
        }),
    );
}

export const embed = (query) =>
  b.block('NodeBlockQueryEmbed', {
    Children: ['NodeOpenBrace', 'NodeOpenBrace', 'NodeBlockQueryEmbedScript', 'NodeCloseBrace', 'NodeCloseBrace'].map(
      (Type) => (Type.endsWith('Script') ? { Type, Data: query } : { Type }),
    ),
  });

/** A database of one row, with a name, a text and a file; and a block that shows it. */
export function database(text, asset) {
  const [id, blockID] = [newId(), newId()];
  const column = (name, type, value) => ({ key: { id: newId(), name, type }, values: [{ blockID, type, ...value }] });
  const keyValues = [
    column('Name', 'block', { isDetached: true, block: { content: 'Row' } }),
    column('Note', 'text', { text: { content: text } }),
    column('File', 'mAsset', { mAsset: [{ type: 'file', name: 'paper', content: asset }] }),
  ];
  return {
    path: `data/storage/av/${id}.json`,
    json: JSON.stringify({ id, name: 'Reading', keyValues, views: [] }),
    block: b.block('NodeAttributeView', { AttributeViewID: id, AttributeViewType: 'table' }),
  };
}

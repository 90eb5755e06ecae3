import { unzipSync } from 'fflate';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { sha256, toText } from '../../src/common/bytes';
import { readFile } from '../../src/kernel/files';
import { testOnSiyuan, useWorkspace } from '../support/workspace';
import { brokenLinks, embed, filesIn, textIn, useFolders } from './support';

const workspace = useWorkspace();
const newFolder = useFolders();

const unzipped = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, file]) => [path, toText(file)]));
const byId = (id) => embed(`select * from blocks where id='${id}'`);

async function cli(words, env) {
  const { code, stdout } = await workspace.cli(['file', ...words, '--json'], env);
  expect([code, stdout]).toEqual([0, expect.any(String)]);
  return JSON.parse(stdout);
}

test('extract-doc writes a document with its assets and embeds, and spares what it did not write', async () => {
  await workspace.writeText('data/assets/own.png', 'own');
  await workspace.writeText('data/assets/quoted.png', 'quoted');
  const heading = b.h(2, 'Section');
  const source = await workspace.put(b.doc('Source', heading, b.p(b.image('', 'assets/quoted.png')), b.h(2, 'Next')));
  const root = b.doc('Report: 1', b.p(b.image('', 'assets/own.png'), b.image('', 'assets/gone.png')), byId(heading.ID));
  const id = await workspace.put(root);
  const out = newFolder();
  writeFileSync(join(out, 'mine.txt'), 'Mine');

  const result = await cli(['extract-doc', '--id', id, '--output-dir', relative('.', out)]);
  const extractedDir = join(out, `Report_ 1 (${id})`);
  expect(result).toMatchObject({
    outputRoot: out,
    defaultOutputDirUsed: false,
    extractedDir,
    docMdFile: 'Report_ 1.md',
    assets: ['assets/own.png', 'assets/quoted.png'],
    missing: ['assets/gone.png'],
    embedded: [{ id: source, notebook: workspace.notebook }],
  });
  expect(textIn(extractedDir, result.docMdFile)).toMatch(/> ## Section\n>\n> !\[\]\(assets\/quoted.png\)\n$/);
  expect(brokenLinks(extractedDir)).toEqual(['assets/gone.png']);

  appendFileSync(join(extractedDir, 'assets/own.png'), ' edited');
  await workspace.put({ ...root, Children: [b.p('Plain')] });
  const again = await workspace.call('file.extract_doc', { id, outputDir: out });
  expect(again.conflicts).toEqual([{ path: 'assets/own.png', reason: 'edited' }]);
  expect(filesIn(extractedDir)).toEqual(['.archivist/manifest.json', 'Report_ 1.md', 'assets/own.png']);
  expect(textIn(out, 'mine.txt')).toBe('Mine');
});

test('extraction goes to the home folder by default, and an embed of itself ends', async () => {
  const root = b.doc('Loop', 'Text');
  const loop = byId(root.ID);
  await workspace.put({ ...root, Children: [...root.Children, loop] });
  const home = newFolder();
  expect(await cli(['extract-doc', '--id', root.ID], { HOME: home, USERPROFILE: home })).toMatchObject({
    outputRoot: join(home, 'siyuan-extracted'),
    defaultOutputDirUsed: true,
    unexpandedEmbeds: [loop.ID],
  });
});

testOnSiyuan('an embedded query is run, and one that fails stays as it is', 'SQL', async () => {
  await workspace.put(b.doc('Tasks', b.p('Water the quince')));
  const broken = embed('select * from nowhere');
  const id = await workspace.put(
    b.doc('Agenda', embed("SELECT * FROM blocks WHERE type = 'p' AND content LIKE '%quince'"), broken),
  );
  const result = await workspace.call('file.extract_doc', { id, outputDir: newFolder() });
  expect(textIn(result.extractedDir, 'Agenda.md')).toContain(
    '> Water the quince\n\n```sql\nselect * from nowhere\n```',
  );
  expect(result.unexpandedEmbeds).toEqual([broken.ID]);
});

testOnSiyuan("export-md gives SiYuan's own export, and refuses what is not there", 'its exporter', async () => {
  const target = await workspace.put(b.doc('Target', 'Text'));
  const id = await workspace.put(b.doc('Exported', b.p(b.ref('see', target))));
  expect(await cli(['export-md', '--id', id])).toMatchObject({
    id,
    hPath: '/Exported',
    content: `[see](siyuan://blocks/${target})\n`,
  });
  await expect(workspace.call('file.export_md', { id: '20200101000000-nothing' })).rejects.toMatchObject({
    type: 'document_not_found',
  });
});

test('export-resources keeps equal names apart, and never replaces a file', async () => {
  const files = { 'assets/one/a.png': '1', 'assets/two/a.png': '2', 'assets/C# 笔记.pdf': '3' };
  for (const [path, text] of Object.entries(files)) await workspace.writeText(`data/${path}`, text);
  const paths = ['assets/one/a.png', '/data/assets/two/', 'assets\\two\\a.png', ' /assets/C# 笔记.pdf'];
  const expected = Object.fromEntries(Object.entries(files).map(([path, text]) => [`kit/${path}`, text]));

  const { path } = await cli(['export-resources', '--paths-json', JSON.stringify(paths), '--name', 'kit']);
  expect(unzipped(await readFile(workspace.kernel, path))).toEqual(expected);

  const outputPath = join(newFolder(), 'new/kit.zip');
  const save = () => workspace.call('file.export_resources', { paths, name: 'kit.zip', outputPath });
  expect(await save()).toMatchObject({ outputPath, bytes: readFileSync(outputPath).length, files: 3 });
  expect(unzipped(readFileSync(outputPath))).toEqual(expected);
  await expect(workspace.call('file.export_resources', { paths, outputPath: `${newFolder()}/new/` })).rejects.toThrow(
    'is a folder',
  );
  await expect(save()).rejects.toThrow('exists already');
});

test.each([
  ['../conf/conf.json', 'invalid_arguments'],
  ['assets/../../conf/conf.json', 'invalid_arguments'],
  ['/', 'invalid_arguments'],
  ['conf/conf.json', 'asset_not_found'],
])('export_resources refuses %s, and writes nothing', async (path, type) => {
  const out = newFolder();
  const call = workspace.call('file.export_resources', { paths: [path], outputPath: join(out, 'a.zip') });
  await expect(call).rejects.toMatchObject({ type });
  expect(filesIn(out)).toEqual([]);
});

test('snapshot pages have hashes and distinct paths, and a cursor ends with its inventory', async () => {
  const notebookID = await workspace.addNotebook('Snapshot');
  const put = (root, ...parents) => workspace.put(root, ['data', notebookID, ...parents].join('/'));
  const [lower, upper] = [await put(b.doc('notes', 'One')), await put(b.doc('Notes', 'Two'))];
  const child = await put(b.doc('A:B', b.p(b.ref('one', lower))), lower);
  const snapshot = (args) => workspace.call('file.export_markdown_snapshot', { notebookID, ...args });

  const first = await cli([
    'export-markdown-snapshot',
    '--notebook-id',
    notebookID,
    '--roots-json',
    '["/"]',
    '--limit',
    '2',
  ]);
  expect(first.documents.map(({ relativePath }) => relativePath)).toEqual([`Notes (${upper}).md`, 'notes.md']);
  expect(first).toMatchObject({ page: { offset: 0, limit: 2, total: 3, hasNext: true }, conflicts: [{ id: upper }] });

  const next = { roots: ['/'], limit: 2, cursor: first.page.nextCursor };
  const metadata = { hPath: '/notes/A:B', id: child, notebookID, storagePath: `/${lower}/${child}.sy`, title: 'A:B' };
  const content = `[one](siyuan://blocks/${lower})\n`;
  const hashes = {
    metadataHash: `sha256:v1:${sha256(JSON.stringify(metadata))}`,
    contentHash: `sha256:v1:${sha256(content)}`,
  };
  expect(await snapshot(next)).toMatchObject({
    documents: [{ relativePath: 'notes/A_B.md', metadata, content, ...hashes }],
    page: { hasNext: false },
  });
  for (const root of ['/notes', `/${lower}.sy`]) expect((await snapshot({ roots: [root] })).page.total).toBe(2);

  const elsewhere = await workspace.put(b.doc('Elsewhere', 'Text'));
  expect(await snapshot({ documentIDs: [elsewhere, child] })).toMatchObject({
    documents: [{ relativePath: `notes/A_B (${child}).md`, ...hashes }],
    errors: [{ id: elsewhere, type: 'document_not_found' }],
  });

  await put(b.doc('New', 'Text'));
  await expect(snapshot(next)).rejects.toMatchObject({ type: 'state_changed' });
  await expect(snapshot({})).rejects.toMatchObject({ type: 'invalid_arguments' });
});

test('export_resources takes an address as a link spells it, and prefers a file of that very name', async () => {
  for (const name of ['a b.pdf', 'c d.txt', 'c%20d.txt']) await workspace.writeText(`data/assets/${name}`, name);
  const outputPath = join(newFolder(), 'a.zip');
  const paths = ['assets/a%20b.pdf?page=2', 'assets/c%20d.txt'];
  await workspace.call('file.export_resources', { paths, name: 'a', outputPath });
  expect(Object.values(unzipped(readFileSync(outputPath))).sort()).toEqual(['a b.pdf', 'c%20d.txt']);
});

test('a snapshot reads a path of titles as the document tool does', async () => {
  const notebookID = await workspace.addNotebook('Typed');
  const parent = await workspace.put(b.doc('Café', 'One'), `data/${notebookID}`);
  const id = await workspace.put(b.doc('Menu', 'Two'), `data/${notebookID}/${parent}`);
  const roots = ['Cafe\u0301 / Menu/'];
  expect(await workspace.call('file.export_markdown_snapshot', { notebookID, roots })).toMatchObject({
    documents: [{ id }],
  });
});

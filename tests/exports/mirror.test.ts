import { createRequire } from 'node:module';
import { appendFileSync, mkdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';
import * as b from '../../demo/build-blocks';
import { withId } from '../../src/blocks/ids';
import { sha256 } from '../../src/common/bytes';
import { mirrorNotebook } from '../../src/features/exports/mirror';
import { removeFile, writeFile } from '../../src/kernel/files';
import { nodeFiles } from '../../src/local/node';
import { intercepted, nextSecond, testOnSiyuan, useWorkspace } from '../support/workspace';
import { brokenLinks, contentsOf, database, filesIn, textIn, useFolders } from './support';

const MANIFEST = '.archivist/manifest.json';

const workspace = useWorkspace();
const newFolder = useFolders();
const local = nodeFiles(createRequire(import.meta.url));

let notebookID, out;
beforeEach(async () => {
  notebookID = await workspace.addNotebook('Mirrored');
  out = newFolder();
});

const put = (root, ...parents) => workspace.put(root, ['data', notebookID, ...parents].join('/'));
const sync = (args, kernel) => workspace.call('file.sync_mirror', { notebookID, outputDir: out, ...args }, kernel);
const retitled = (root, title) => b.withAttributes(root, { title });

test('links to blocks and assets resolve, whatever the names', async () => {
  const cited = b.p('Cited');
  const log = await put(b.doc('09:51:07', cited));
  await workspace.writeText('data/assets/C# 笔记.pdf', 'pdf');
  await workspace.writeText('data/assets/a b.gif', 'gif');
  await workspace.writeText('data/assets/kit/deep/x.txt', 'x');
  await workspace.writeText(`data/${notebookID}/assets/own.png`, 'own');
  const outside = await workspace.put(b.doc('Elsewhere', 'Text'));
  const links = [
    b.p(b.ref('block', cited.ID), b.link('document', `siyuan://blocks/${log}`), b.ref('away', outside)),
    b.p(b.link('pdf', 'assets/C# 笔记.pdf?page=3'), b.image('a', 'assets/a b.gif'), b.image('b', './assets/a%20b.gif')),
    b.p(b.link('folder', 'assets/kit/'), b.image('own', 'assets/own.png'), b.link('up', 'assets/../../conf/conf.json')),
    b.block('NodeVideo', { Data: '<video src="assets/a b.gif" data-src="assets/former.mp4"></video>' }),
  ];
  await put(b.doc('../A (1)', ...links), log);

  expect(await sync()).toMatchObject({ written: 6, conflicts: [], missing: [] });
  expect(filesIn(out)).toEqual([
    MANIFEST,
    '09_51_07.md',
    '09_51_07/_._A (1).md',
    'assets/C# 笔记.pdf',
    'assets/a b.gif',
    'assets/kit/deep/x.txt',
    'assets/own.png',
  ]);
  expect(brokenLinks(out)).toEqual(['assets/../../conf/conf.json']);
  const text = textIn(out, '09_51_07/_._A (1).md');
  expect(text).toContain(
    `[block](../09_51_07.md#${cited.ID})[document](../09_51_07.md)[away](siyuan://blocks/${outside})`,
  );
  expect(text).toContain('[pdf](../assets/C%23%20笔记.pdf#page=3)');
});

test('front matter and file time have the dates of the document', async () => {
  const id = '20210304050607-abcdefg';
  const attributes = { updated: '20211112131415', tags: 'a, b: c', 'custom-state': 'no' };
  await put(b.withAttributes(withId(b.doc('He said: "no" #1', 'Text'), id), attributes));
  await sync();
  const [, path] = filesIn(out);
  expect(parse(textIn(out, path).split('---\n')[1])).toEqual({
    title: 'He said: "no" #1',
    id,
    created: '2021-03-04T05:06:07',
    updated: '2021-11-12T13:14:15',
    tags: ['a', 'b: c'],
    'custom-state': 'no',
  });
  expect(statSync(join(out, path)).mtime).toEqual(new Date(2021, 10, 12, 13, 14, 15));
});

test('a second run reads and writes nothing, and renaming a parent leaves only foreign files behind', async () => {
  const [parent, child] = [b.doc('Parent', 'Text'), b.doc('Child', b.p(b.image('', 'assets/still.png')))];
  await workspace.writeText('data/assets/still.png', 'png');
  await put(parent);
  await put(child, parent.ID);
  await put(b.doc('Citing', b.p(b.ref('child', child.ID))));
  await nextSecond();
  await sync();
  writeFileSync(join(out, 'Parent/mine.txt'), 'Mine');
  const identities = () => filesIn(out).map((path) => statSync(join(out, path)).ino);
  const before = identities();
  const requests = [];
  const watched = intercepted(workspace.running, ({ route, path }) => void requests.push(`${route} ${path}`));
  expect(await sync({}, watched)).toMatchObject({ written: 0, removed: 0, unchanged: 4 });
  expect(identities()).toEqual(before);
  expect(requests.filter((request) => /\.sy|\.png|exportResources|putFile/.test(request))).toEqual([]);

  await put(retitled(parent, 'Renamed'));
  expect(await sync()).toMatchObject({ written: 3, removed: 2, unchanged: 1 });
  expect(filesIn(out)).toEqual([
    MANIFEST,
    'Citing.md',
    'Parent/mine.txt',
    'Renamed.md',
    'Renamed/Child.md',
    'assets/still.png',
  ]);
  expect(brokenLinks(out)).toEqual([]);
});

test('after each kind of edit, even within one second, the mirror equals a fresh one', async () => {
  const table = database('a|b', 'assets/cell.pdf');
  const cited = b.p('One');
  const [first, second] = [b.doc('First', cited, table.block), b.doc('Second', 'Two')];
  await workspace.writeText(table.path, table.json);
  await workspace.writeText('data/assets/cell.pdf', 'old');
  await put(first);
  await put(second);
  await nextSecond();
  await sync();
  expect(textIn(out, 'First.md')).toContain(
    '| Name | Note | File |\n| --- | --- | --- |\n| Row | a\\|b | [paper](assets/cell.pdf) |',
  );

  for (const edit of [
    () => put({ ...second, Children: [b.p(b.ref('one', cited.ID))] }),
    () => workspace.writeText(table.path, table.json.replace('a|b', 'c|d')),
    () => workspace.writeText('data/assets/cell.pdf', 'new'),
    () => workspace.writeText('data/assets/cell.pdf', 'end'),
    () => put(b.doc('FIRST', 'Same name')),
    () => workspace.api('filetree/moveDocsByID', { fromIDs: [first.ID], toID: second.ID }),
    () => workspace.api('filetree/removeDocByID', { id: first.ID }),
  ]) {
    const [before, outputDir] = [contentsOf(out), newFolder()];
    await edit();
    await sync();
    await sync({ outputDir });
    expect(contentsOf(out)).toEqual(contentsOf(outputDir));
    expect(contentsOf(out)).not.toEqual(before);
  }
});

test("the user's edits and files are conflicts, and verify finds them", async () => {
  const [edited, gone] = [b.doc('Edited', 'One'), b.doc('Gone', 'Two')];
  for (const root of [edited, gone, b.doc('Deleted', 'Three'), b.doc('Taken', 'Four')]) await put(root);
  await expect(sync({ verify: true })).rejects.toMatchObject({ type: 'local_file_error' });
  writeFileSync(join(out, 'Taken.md'), 'Mine');
  expect((await sync()).conflicts).toEqual([{ path: 'Taken.md', reason: 'foreign' }]);
  expect(await sync({ verify: true })).toMatchObject({ ok: true, unchanged: 3 });

  for (const path of ['Edited.md', 'Gone.md']) appendFileSync(join(out, path), 'Mine');
  rmSync(join(out, 'Deleted.md'));
  const reasons = ({ conflicts }) => conflicts.map(({ path, reason }) => `${path} ${reason}`);
  expect(reasons(await sync({ verify: true }))).toEqual(['Deleted.md missing', 'Edited.md edited', 'Gone.md edited']);

  await put({ ...edited, Children: [b.p('Changed')] });
  await workspace.api('filetree/removeDocByID', { id: gone.ID });
  for (const written of [1, 0]) {
    const result = await sync();
    expect(result).toMatchObject({ ok: false, written, removed: 0 });
    expect(reasons(result)).toEqual(['Edited.md edited', 'Gone.md edited', 'Taken.md foreign']);
  }
  for (const path of ['Edited.md', 'Gone.md', 'Taken.md']) expect(textIn(out, path)).toMatch(/Mine$/);
});

test('a page that Git has given other line ends is still ours', async () => {
  const root = b.doc('Checked out', 'One', 'Two');
  await put(root);
  await sync();
  writeFileSync(join(out, 'Checked out.md'), `\uFEFF${textIn(out, 'Checked out.md').replaceAll('\n', '\r\n')}`);
  expect(await sync({ verify: true })).toMatchObject({ ok: true });
  await put({ ...root, Children: [b.p('Changed')] });
  expect(await sync()).toMatchObject({ ok: true, written: 1 });
});

test('a run that is cut off resumes, though the notes changed meanwhile', async () => {
  const roots = ['A', 'B', 'C'].map((title) => b.doc(title, title));
  for (const root of roots) await put(root);
  const folder = local.folder(out);
  const write = folder.write.bind(folder);
  let pages = 0;
  folder.write = (path, ...rest) =>
    path.endsWith('.md') && ++pages > 2 ? Promise.reject(new Error('Disk full')) : write(path, ...rest);
  await expect(mirrorNotebook({ kernel: workspace.kernel }, notebookID, folder)).rejects.toThrow('Disk full');
  expect(filesIn(out).filter((path) => path.endsWith('.md'))).toHaveLength(2);

  for (const root of roots) await put(retitled(root, `${root.Properties.title}2`));
  expect(await sync()).toMatchObject({ written: 3, removed: 2, conflicts: [] });
  expect(filesIn(out)).toEqual([MANIFEST, 'A2.md', 'B2.md', 'C2.md']);
});

test('drafts that a killed run left are cleared away', async () => {
  await put(b.doc('One', 'Text'));
  mkdirSync(join(out, '.archivist'));
  for (const index of [0, 1, 2]) writeFileSync(join(out, `.archivist/drafts-${index}`), 'Stale');
  await sync();
  expect(filesIn(out)).toEqual([MANIFEST, 'One.md']);
});

test('the last copy of a lost asset or a damaged document is kept', async () => {
  await workspace.writeText('data/assets/lost.png', 'png');
  const id = await put(b.doc('Damaged', 'Precious'));
  await put(b.doc('Sound', b.p(b.image('', 'assets/lost.png'))));
  await sync();
  const before = contentsOf(out);
  await removeFile(workspace.kernel, 'data/assets/lost.png');
  await workspace.writeText(`data/${notebookID}/${id}.sy`, '{"ID":');
  for (let run = 0; run < 2; run++)
    expect(await sync()).toMatchObject({
      ok: false,
      missing: ['assets/lost.png'],
      errors: [{ id, type: 'document_damaged' }],
    });
  expect(contentsOf(out)).toEqual(before);
});

test.each(['assets/site/', 'assets/site/index.html'])('the last copy of the folder behind %s is kept', async (link) => {
  for (const name of ['index.html', 'deep/style.css']) await workspace.writeText(`data/assets/site/${name}`, name);
  await put(b.doc('Site', b.p(b.link('open', link))));
  await sync();
  await removeFile(workspace.kernel, 'data/assets/site');
  expect(await sync()).toMatchObject({ removed: 0 });
  expect(filesIn(out)).toContain('assets/site/deep/style.css');
});

test('a document that lies in two places is mirrored once, and reported', async () => {
  const twin = b.doc('Twin', 'Text');
  const parent = await put(b.doc('Parent', 'Text'));
  await put(twin);
  await workspace.writeText(`data/${notebookID}/${parent}/${twin.ID}.sy`, JSON.stringify(twin));
  expect(await sync()).toMatchObject({ ok: false, written: 2, errors: [{ id: twin.ID, type: 'ambiguous_target' }] });
  expect(await sync()).toMatchObject({ written: 0, conflicts: [] });
});

test('a cancelled run stops, and frees the folder', async () => {
  await put(b.doc('One', 'Text'));
  const cancelled = mirrorNotebook(
    { kernel: workspace.kernel, signal: AbortSignal.abort() },
    notebookID,
    local.folder(out),
  );
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
  expect(filesIn(out)).toEqual([]);
  expect(await sync()).toMatchObject({ written: 1 });
});

test('nothing outside the folder is written or removed', async () => {
  const outside = newFolder();
  writeFileSync(join(outside, 'mine.txt'), 'Mine');
  await put(b.doc('Child', 'Text'), await put(b.doc('Linked', 'Text')));
  symlinkSync(outside, join(out, 'Linked'), 'junction');
  expect((await sync()).conflicts).toEqual([{ path: 'Linked/Child.md', reason: 'foreign' }]);

  const files = { [`../${outside.split(/[\\/]/).at(-1)}/mine.txt`]: `sha256:v1:${sha256('Mine')}` };
  writeFileSync(join(out, MANIFEST), JSON.stringify({ format: 1, source: notebookID, documents: {}, files }));
  await expect(sync()).rejects.toMatchObject({ type: 'local_file_error' });
  expect(contentsOf(outside)).toEqual({ 'mine.txt': 'Mine' });
});

test("a workspace's data, another notebook's mirror and a folder in use are refused", async () => {
  const other = newFolder();
  for (const folder of ['conf', 'data']) mkdirSync(join(other, folder));
  writeFileSync(join(other, 'conf/conf.json'), '{}');
  symlinkSync(join(other, 'data'), join(other, 'shortcut'), 'junction');
  for (const path of ['data', 'data/assets/mirror', 'shortcut/mirror'])
    await expect(sync({ outputDir: join(other, path) })).rejects.toThrow('where SiYuan keeps its notes');

  await sync();
  await expect(sync({ notebookID: workspace.notebook })).rejects.toThrow('holds the export of something else');
  await expect(sync({ notebookID: '20200101000000-nothing' })).rejects.toMatchObject({ type: 'notebook_not_found' });
  const unlock = local.folder(out).lock();
  await expect(sync()).rejects.toMatchObject({ type: 'workspace_busy' });
  unlock();
});

testOnSiyuan('an asset too large to hold is copied in pieces', 'ranges over WebDAV', async () => {
  const bytes = new Uint8Array(40 * 2 ** 20).map((_, index) => index % 251);
  await writeFile(workspace.kernel, 'data/assets/film #1.mp4', bytes);
  await put(b.doc('Film', b.p(b.link('film', 'assets/film #1.mp4'))));
  await sync();
  expect(JSON.parse(textIn(out, MANIFEST)).files['assets/film #1.mp4']).toBe(`sha256:v1:${sha256(bytes)}`);
  expect(await sync({ verify: true })).toMatchObject({ ok: true, unchanged: 2 });
});

testOnSiyuan("the user's export settings change no byte", 'its export settings', async () => {
  await put(b.doc('Tagged', b.p(b.mark('tag', 'a'), ' ', b.ref('b', await put(b.doc('Target', 'Text'))))));
  const snapshot = () => workspace.call('file.export_markdown_snapshot', { notebookID, roots: ['/'] });
  await sync();
  const before = await snapshot();
  const settings = (await workspace.api('system/getConf')).conf.export;
  const changed = { tagOpenMarker: '@', blockRefTextLeft: '<', paragraphBeginningSpace: true, blockRefMode: 3 };
  await workspace.api('setting/setExport', { ...settings, ...changed });
  const outputDir = newFolder();
  await sync({ outputDir });
  expect(contentsOf(outputDir)).toEqual(contentsOf(out));
  expect(await snapshot()).toEqual(before);
});

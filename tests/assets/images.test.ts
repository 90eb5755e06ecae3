import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { newId } from '../../src/blocks/ids';
import { checkImport, findPicked, imagesInMarkdown } from '../../src/features/assets/import-check';
import { repairImport } from '../../src/features/assets/panel-actions';
import { writeFile } from '../../src/kernel/files';
import { useWorkspace } from '../support/workspace';
import { addAssets, addDatabase, image, link, panelContext, PNG, undo } from './support';

const workspace = useWorkspace();
const folder = mkdtempSync(join(tmpdir(), 'archivist-upload-'));
afterAll(() => rmSync(folder, { recursive: true }));

function localFile(name, content, size) {
  const path = join(folder, name);
  writeFileSync(path, content);
  if (size) truncateSync(path, size);
  return path;
}

const upload = (args) => workspace.call('file.upload_asset', args);

test('an upload gets a name that links can hold, is not made twice, never overwrites, and undoes', async () => {
  const file = localFile('My (1) 图#.PNG', 'one');
  const first = await upload({ file });
  expect(first.path).toMatch(/^assets\/My 1 图-\d{14}-\w{7}\.png$/);
  expect(first.succMap).toEqual({ 'My (1) 图#.PNG': first.path });
  expect((await upload({ localFilePath: file })).path).toBe(first.path);

  const second = await upload({ file: localFile(first.path.slice('assets/'.length), 'two') });
  expect([await workspace.readText(`data/${first.path}`), await workspace.readText(`data/${second.path}`)]).toEqual([
    'one',
    'two',
  ]);
  await undo(workspace, second);
  expect(await workspace.readText(`data/${second.path}`)).toBeUndefined();
  expect((await upload({ file, assetsDirPath: 'assets/sub' })).path).toMatch(/^assets\/sub\/My/);
});

test('an upload refuses another folder, a missing file, and a large one until it is confirmed', async () => {
  const file = localFile('large.bin', '', 11 * 2 ** 20);
  for (const assetsDirPath of ['/', '/templates/', '/assets/../plugins']) {
    await expect(upload({ file, assetsDirPath })).rejects.toMatchObject({ type: 'invalid_arguments' });
  }
  await expect(upload({ file: join(folder, 'none') })).rejects.toMatchObject({ type: 'local_file_error' });
  await expect(upload({ file })).rejects.toMatchObject({ type: 'confirmation_required' });
  expect((await upload({ file, confirmLargeFile: true })).success).toBe(true);
  await expect(upload({ file: localFile('huge.bin', '', 2 ** 30 + 1), confirmLargeFile: true })).rejects.toMatchObject({
    type: 'limit_exceeded',
  });
});

test("a document's assets include its cover and its databases, each once", async () => {
  const database = await addDatabase(workspace, 'assets/cell.pdf');
  const { root } = await workspace.read(database.documentId);
  const Children = [image('assets/a b.gif'), image('assets/a%20b.gif'), link('assets/b.pdf?page=3'), ...root.Children];
  const id = await workspace.put(
    b.withAttributes({ ...root, Children }, { 'title-img': 'background-image:url("assets/c.jpg")' }),
  );
  const list = async (assetType) => (await workspace.call('file.get_doc_assets', { id, assetType })).assets.sort();
  expect(await list('all')).toEqual(['assets/a b.gif', 'assets/b.pdf', 'assets/c.jpg', 'assets/cell.pdf']);
  expect(await list('image')).toEqual(['assets/a b.gif', 'assets/c.jpg']);
});

test('image references match one for one, by name without the last ID', async () => {
  const [inner, outer] = [newId(), newId()];
  const actual = [
    `assets/a-${outer}.png`,
    `assets/x-${inner}-y-${outer}.png`,
    `assets/my pic-${outer}.jpg?v=1`,
    'assets/extra.png',
  ];
  const id = await workspace.put(b.doc('Imported', ...actual.map(image)));
  const expectedRefs = ['one/a.png', 'two/a.png', `x-${inner}-y.png`, 'x-y.png', 'pics\\my%20pic.JPG#top'];
  expect(await workspace.call('file.audit_image_refs', { id, expectedRefs })).toMatchObject({
    actualRefs: actual,
    missingRefs: ['two/a.png', 'x-y.png'],
    extraRefs: ['assets/extra.png'],
    ok: false,
  });
  expect((await workspace.call('file.audit_image_refs', { id, expectedRefs: actual })).ok).toBe(true);
});

test('an image is read only if the document refers to it, and it is one, and within the limit', async () => {
  const { kernel } = workspace;
  const huge = new Uint8Array(20 * 2 ** 20 + 1);
  huge.set(PNG);
  await writeFile(kernel, `data/${workspace.notebook}/assets/real one.jpg`, PNG);
  await writeFile(kernel, 'data/assets/stranger.png', PNG);
  await writeFile(kernel, 'data/assets/huge.png', huge);
  await addAssets(workspace, 'fake.png');
  const id = await workspace.put(
    b.doc('Pictures', ...['real%20one.jpg', 'huge.png', 'fake.png', 'lost.png'].map((name) => image(`assets/${name}`))),
  );
  const read = (path, where = { id }) => workspace.call('file.read_image', { path, ...where });

  expect(await read('assets/real one.jpg', { documentPath: '/Notes/Pictures' })).toMatchObject({
    mimeType: 'image/png',
    bytes: PNG.length,
    content: [{ type: 'image', data: Buffer.from(PNG).toString('base64') }],
  });
  await expect(read('assets/stranger.png')).rejects.toThrow('does not refer to');
  await expect(read('https://example.com/assets/fake.png')).rejects.toThrow('is a URL');
  await expect(read('assets/../conf/conf.json')).rejects.toThrow('not inside an assets folder');
  await expect(read('assets/fake.png')).rejects.toMatchObject({ type: 'unsupported_image' });
  await expect(read('assets/huge.png')).rejects.toMatchObject({ type: 'limit_exceeded' });
  await expect(read('assets/lost.png')).rejects.toMatchObject({ type: 'asset_not_found' });
  await expect(read('assets/fake.png', {})).rejects.toThrow('exactly one');
  await expect(read('assets/fake.png', { documentPath: '/Notes/None' })).rejects.toMatchObject({
    type: 'document_not_found',
  });
});

test('the images of a Markdown file are found however they are written', () => {
  const lines = [
    '![](my pics/a.png "Title")',
    '![b](pics\\b.png)',
    '![c](<c (1).png>)',
    '<IMG alt="" src=\'d.png\'>',
    '![e][Label] ![[f.png|200]] ![[A note]]',
    '`![](no.png)` \\![](no.png) [x](no.png)',
    '```',
    '![](no.png)',
    '```',
    '[label]: e.png',
  ];
  expect(imagesInMarkdown(lines.join('\r\n'))).toEqual([
    'my pics/a.png',
    'pics\\b.png',
    'c (1).png',
    'd.png',
    'e.png',
    'f.png',
  ]);
});

test('an image is found from the Markdown file that names it', () => {
  const files = new Map([
    ['top/images/a.png', 1],
    ['top/sub/a.png', 2],
    ['top/else/B c.png', 3],
  ]);
  const find = (address) => findPicked(files, 'top/sub/a.md', address);
  expect(['../images/a.png', './a.png', 'pics\\b%20c.png', 'nowhere/a.png'].map(find)).toEqual([1, 2, 3, undefined]);
});

test('images that an import lost are named, uploaded, and shown again', async () => {
  const fine = `fine-${newId()}.png`;
  await addAssets(workspace, fine);
  const id = await workspace.put(
    b.doc('Import', image('../images/up.png'), image(`assets/${fine}`), '![](my pics/text.png)'),
  );
  const expected = ['../images/up.png', 'fine.png', 'my pics/text.png', 'absent.png'];
  const lost = async () =>
    (await checkImport(workspace.kernel, (await workspace.read(id)).root, expected)).lost.map(({ address }) => address);
  expect(await lost()).toEqual(['../images/up.png', 'my pics/text.png', 'absent.png']);
  const before = await workspace.source(id);

  const files = new Map([
    [expected[0], new File([PNG], 'up.png')],
    [expected[2], new File([PNG], 'text.png')],
  ]);
  const repair = await repairImport.run(panelContext(workspace), { id, expected, files });
  expect(await lost()).toEqual(['absent.png']);
  expect((await workspace.read(id)).root.Children).toHaveLength(4);
  await undo(workspace, repair);
  expect(await workspace.source(id)).toBe(before);
});

import { beforeAll, describe, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { newId } from '../../src/blocks/ids';
import { toBytes } from '../../src/common/bytes';
import { keepAssets, removeTickedAssets } from '../../src/features/assets/panel-actions';
import { removeFile, writeFile } from '../../src/kernel/files';
import { indexedDocuments } from '../../src/references/documents';
import { scanReferences } from '../../src/references/scan';
import { intercepted, nextSecond, testOnSiyuan, useWorkspace } from '../support/workspace';
import { addAssets, addDatabase, html, image, link, panelContext } from './support';

const workspace = useWorkspace();

const audit = (kernel) => workspace.call('file.audit_assets', {}, kernel);
const pathsOf = (list) => list.map(({ path }) => path);
const unused = async () => pathsOf((await audit()).unused);
const attributes = (values) => b.withAttributes(b.p('Text'), values);
const reply = (data, code = 0) => ({ status: 200, body: toBytes(JSON.stringify({ code, msg: '', data })) });

describe('a file is in use', () => {
  const annotation = { TextMarkFileAnnotationRefID: `assets/marked.pdf/${newId()}` };
  const inBlocks = [
    [
      'as a second image in HTML',
      ['first.png', 'second.png'],
      html('<img src="assets/first.png"><img src="assets/second.png">'),
    ],
    [
      'in single quotes or none',
      ['single.png', 'bare.png'],
      html("<img src='assets/single.png'><img src=assets/bare.png>"),
    ],
    ['as href, with an entity', ['a&b.zip'], html('<a href="assets/a&amp;b.zip">zip</a>')],
    [
      'as poster and srcset',
      ['poster.png', 'x1.png', 'x2.png'],
      html('<video poster="assets/poster.png"></video><img srcset="assets/x1.png 1x,assets/x2.png 2x">'),
    ],
    ['in url()', ['css.png'], html('<p style="background:url(assets/css.png)">x</p>')],
    ['in a style', ['style.png'], attributes({ style: 'background: url("assets/style.png")' })],
    [
      'in any attribute',
      ['custom.png', 'memo.png'],
      attributes({ 'custom-x': 'assets/custom.png', memo: 'see assets/memo.png.' }),
    ],
    [
      "as a widget's data",
      ['w1.json', 'w2.json'],
      attributes({ 'custom-data-assets': 'assets/w1.json', 'data-assets': 'assets/w2.json' }),
    ],
    [
      'in code',
      ['code.png', 'mermaid.png'],
      b.quote(b.code('js', 'load(`assets/code.png`)'), b.code('mermaid', 'A["<img src=assets/mermaid.png>"]')),
    ],
    ['in plain text', ['in text.png'], b.p('见assets/in text.png这张图')],
    [
      'from the root or from here',
      ['root.png', 'here.png'],
      b.quote(image('/assets/root.png'), image('./assets/here.png')),
    ],
    [
      'by a full URL',
      ['url.png', 'lan.png'],
      b.quote(image('http://127.0.0.1:6806/assets/url.png'), image('https://notes.example/assets/lan.png')),
    ],
    ['percent-encoded', ['a b.gif', '图.png'], b.quote(image('assets/a%20b.gif'), image('assets/%E5%9B%BE.png'))],
    [
      'with a query or fragment',
      ['q.pdf', 'f.pdf', 'h.png'],
      b.quote(link('assets/q.pdf?page=3'), link('assets/f.pdf#page=3'), image('assets/h.png#x')),
    ],
    ['with # in its name', ['C# 笔记.pdf'], link('assets/C# 笔记.pdf')],
    [
      'as annotations',
      ['UP.PDF', 'UP.PDF.sya', 'marked.pdf', 'marked.pdf.sya'],
      b.quote(link('assets/UP.PDF'), b.p(b.mark('file-annotation-ref', 'note', annotation))),
    ],
    ['in a linked folder', ['dir/one.txt', 'a/b/deep.txt'], b.quote(link('assets/dir'), link('assets/a/b/'))],
    [
      'beside a page',
      ['site/index.html', 'site/css/main.css'],
      b.block('NodeIFrame', { Data: '<iframe src="assets/site/index.html"></iframe>' }),
    ],
  ];
  const inFiles = [
    ['by a template', ['template.png'], 'data/templates/t.md', '\ufeff![](assets/template.png)\r\n'],
    [
      'by a snippet',
      ['snippet.png'],
      'data/snippets/conf.json',
      JSON.stringify([{ type: 'css', content: 'a{background:url("/assets/snippet.png")}' }]),
    ],
    [
      'by a widget',
      ['widget.png'],
      'data/widgets/w/index.html',
      '<img src="/assets/widget.png"><script src="./assets/app.js">',
    ],
    [
      'by a plugin',
      ['插件.png', 'enc oded.png'],
      'data/storage/petal/other/state',
      '{"a":"assets\\/\\u63d2\\u4ef6.png","b":"?f=assets%2Fenc%20oded.png"}',
    ],
    ['by a theme', ['theme.png'], 'conf/appearance/themes/mine/theme.css', 'a{background:url(/assets/theme.png)}'],
    ['by a page in use', ['look.css'], 'data/assets/page.html', '<link href="look.css">'],
    ['by what that page loads', ['font.woff'], 'data/assets/look.css', '@font-face{src:url(font.woff)}'],
  ];
  let found;
  beforeAll(async () => {
    await addAssets(workspace, ...[...inBlocks, ...inFiles].flatMap(([, names]) => names));
    await addAssets(
      workspace,
      'cover.png',
      'closed.png',
      'cell.pdf',
      'cell.pdf.sya',
      'a/sibling.txt',
      'orphan.png',
      '.DS_Store',
    );
    for (const [, , path, text] of inFiles) await workspace.writeText(path, text);
    await workspace.writeText('data/assets/orphan.html', '<img src="orphan.png">');
    await workspace.writeText(`data/${workspace.notebook}/assets/own.png`, 'own');
    await workspace.writeText(`data/${workspace.notebook}/assets/spare.png`, 'spare');
    const root = b.doc(
      'Forms',
      ...inBlocks.map(([, , block]) => block),
      link('assets/page.html'),
      image('assets/own.png'),
    );
    await workspace.put(b.withAttributes(root, { 'title-img': 'background-image:url("assets/cover.png")' }));
    await addDatabase(workspace, `assets/cell.pdf/${newId()}`);
    const closed = await workspace.addNotebook('Closed');
    await workspace.put(b.doc('Shut', image('assets/closed.png')), `data/${closed}`);
    await workspace.api('notebook/closeNotebook', { notebook: closed });
    found = await audit();
  });

  test.each([...inBlocks, ...inFiles])('%s', (_, names) => {
    for (const name of names) expect(pathsOf(found.unused)).not.toContain(`assets/${name}`);
  });

  test('and only the others are unused, and nothing is missing', () => {
    expect(pathsOf(found.unused)).toEqual([
      `${workspace.notebook}/assets/spare.png`,
      'assets/a/sibling.txt',
      'assets/orphan.html',
      'assets/orphan.png',
    ]);
    expect(found).toMatchObject({ missing: [], unreadable: [] });
    expect(found.unused[0]).toMatchObject({ size: 5, notebook: workspace.notebook });
  });
});

test('missing files are grouped, each with its blocks; a link in another case keeps its file', async () => {
  await addAssets(workspace, 'Case.png');
  const blocks = [image('assets/lost%20one.png'), link('assets/lost one.png?x=1')];
  const documentId = await workspace.put(
    b.doc('Broken', ...blocks, image('assets/case.png'), b.code('', 'assets/example.png')),
  );
  const database = await addDatabase(workspace, 'assets/lost.pdf');
  const { missing } = await audit();
  const places = Object.fromEntries(missing.map(({ path, references }) => [path, references]));
  expect(places['assets/lost one.png']).toMatchObject(
    blocks.map(({ ID }) => ({ documentId, blockId: ID, title: 'Broken' })),
  );
  expect(places['assets/lost.pdf']).toMatchObject([{ type: 'database', title: 'Papers', blockId: database.blockId }]);
  expect(places['assets/example.png']).toBeUndefined();
  expect(await unused()).not.toContain('assets/Case.png');
});

test('the index knows what each document cites and shows', async () => {
  const { id, documentId } = await addDatabase(workspace);
  const citing = await workspace.put(b.doc('A & B', b.p(b.ref('there', documentId), b.ref('again', documentId))));
  const documents = indexedDocuments(await scanReferences(workspace.kernel));
  expect(documents).toContainEqual(
    expect.objectContaining({ id: citing, title: 'A & B', notebook: workspace.notebook, cites: [documentId] }),
  );
  expect(documents).toContainEqual(expect.objectContaining({ id: documentId, databases: [id] }));
});

test('an edit within the second of a scan is seen, and a later scan reads nothing else', async () => {
  await addAssets(workspace, 'quick1.png', 'quick2.png');
  for (const [used, spare] of ['12', '21', '12']) {
    await workspace.writeText('data/templates/quick.md', `![](assets/quick${used}.png)`);
    expect((await unused()).filter((path) => path.includes('quick'))).toEqual([`assets/quick${spare}.png`]);
  }
  await nextSecond();
  await nextSecond();
  await audit();
  await workspace.writeText('data/templates/quick.md', 'Nothing');
  const read = [];
  await audit(intercepted(workspace.running, ({ route, path }) => void (route.endsWith('getFile') && read.push(path))));
  expect(read.filter((path) => /\.(sy|md|css|png)$/.test(path))).toEqual(['data/templates/quick.md']);
});

test('the index and the hashes are kept in small parts, each written and lost on its own', async () => {
  await addAssets(workspace, ...Array.from({ length: 60 }, (_, index) => `part-${index}${'x'.repeat(index % 20)}.png`));
  await workspace.writeText('data/templates/part.md', '![](assets/part-0.png)');
  await nextSecond();
  await nextSecond();
  await removeFile(workspace.kernel, 'temp/archivist');
  const writesOf = async (expected) => {
    const written = new Map();
    const kernel = intercepted(workspace.running, ({ path, file }) => void (file && written.set(path, file.size)));
    const found = await audit(kernel);
    if (expected) expect(found).toEqual(expected);
    return { found, written };
  };
  const { found, written } = await writesOf();
  const sizes = [...written.values()];
  expect(Math.max(...sizes)).toBeLessThan(sizes.reduce((sum, size) => sum + size) / 3);
  expect((await writesOf(found)).written.size).toBe(0);

  for (const cache of ['references', 'hashes']) {
    const part = [...written.keys()].find((path) => path.includes(cache));
    await workspace.writeText(part, '{"sources": [');
    expect([...(await writesOf(found)).written.keys()]).toEqual([part]);
  }
});

test('many documents at once, two of them with one name, are all read', async () => {
  const [notebook, other] = [newId(), newId()];
  const names = Array.from({ length: 120 }, (_, index) => `bulk${index}.png`);
  const roots = names.map((name) => b.doc(name, image(`assets/${name}`)));
  await addAssets(workspace, ...names, 'twin.png');
  for (const root of roots) await workspace.writeText(`data/${notebook}/${root.ID}.sy`, JSON.stringify(root));
  await workspace.writeText(`data/${other}/${roots[0].ID}.sy`, JSON.stringify(b.doc('Twin', image('assets/twin.png'))));
  const found = await audit();
  expect(pathsOf(found.unused).filter((path) => /bulk|twin/.test(path))).toEqual([]);
  expect(found.unreadable).toEqual([]);
});

test('a damaged document is named, keeps what it shows, and stops a removal until the user accepts it', async () => {
  await addAssets(workspace, 'truncated.png', 'ticked.png');
  const path = `data/${workspace.notebook}/${newId()}.sy`;
  await workspace.writeText(path, JSON.stringify(b.doc('Cut', image('assets/truncated.png'))).slice(0, -20));
  const found = await audit();
  expect(found.unreadable).toMatchObject([{ path, problem: 'damaged', notebook: workspace.notebook }]);
  expect(pathsOf(found.unused)).not.toContain('assets/truncated.png');

  const paths = ['assets/ticked.png'];
  for (const [action, args] of [
    ['remove_unused_assets', { paths }],
    ['delete_asset', { path: paths[0] }],
    ['rename_asset', { oldPath: paths[0], newName: 'x' }],
  ]) {
    await expect(workspace.call(`file.${action}`, args)).rejects.toMatchObject({
      type: 'scan_incomplete',
      message: expect.stringContaining(path),
    });
  }
  await expect(removeTickedAssets.run(panelContext(workspace), { paths, despite: [] })).rejects.toMatchObject({
    type: 'scan_incomplete',
  });
  expect((await removeTickedAssets.run(panelContext(workspace), { paths, despite: [path] })).removed).toEqual(paths);
  await removeFile(workspace.kernel, path);
});

test('an encrypted notebook is named and never opened, and so is a folder that cannot be listed', async () => {
  const notebook = await workspace.addNotebook('Diary');
  const conf = { status: 200, body: toBytes(JSON.stringify({ name: 'Diary', closed: false, encrypted: true })) };
  const opened = [];
  const kernel = intercepted(workspace.running, ({ path = '' }) => {
    if (path === `data/${notebook}/.siyuan/conf.json`) return conf;
    if (path.includes(notebook)) opened.push(path);
    return path === 'data/widgets/w' ? reply(null, 500) : undefined;
  });
  expect((await audit(kernel)).unreadable).toMatchObject([
    { problem: 'encrypted', name: 'Diary' },
    { path: 'data/widgets/w', problem: 'refused' },
  ]);
  await expect(workspace.call('file.remove_unused_assets', {}, kernel)).rejects.toThrow(
    'the encrypted notebook "Diary"',
  );
  expect(opened).toEqual([]);
});

test('a file that is only in the cloud is not missing, and is not fetched', async () => {
  await addAssets(workspace, 'cloud.pdf.sya');
  await workspace.put(b.doc('Cloud', link('assets/cloud.pdf')));
  const fetched = [];
  const kernel = intercepted(workspace.running, ({ route, path }) => {
    if (route.endsWith('getConf')) return reply({ conf: { sync: { assetDownloadMode: 1 } } });
    if (route.endsWith('getFile')) fetched.push(path);
    return route.endsWith('statAsset') && path === 'assets/cloud.pdf'
      ? reply({ size: 9, downloaded: false })
      : undefined;
  });
  const found = await audit(kernel);
  expect(pathsOf([...found.missing, ...found.unused]).filter((path) => path.includes('cloud'))).toEqual([]);
  expect(pathsOf(found.missing)).toContain('assets/lost.pdf');
  expect(fetched).not.toContain('data/assets/cloud.pdf');
});

test('a kept file is not unused, and neither is what it loads', async () => {
  await keepAssets.run(panelContext(workspace), { paths: ['assets/orphan.html'], keep: true });
  expect((await unused()).filter((path) => path.includes('orphan'))).toEqual([]);
  await expect(workspace.call('file.delete_asset', { path: 'assets/orphan.html' })).rejects.toThrow('keep list');
  await keepAssets.run(panelContext(workspace), { paths: ['assets/orphan.html'], keep: false });
  expect(await unused()).toContain('assets/orphan.png');
});

test('duplicates have the same bytes, not just the same size', async () => {
  for (const [name, text] of [
    ['d1', 'same'],
    ['sub/d2', 'same'],
    ['d3', 'sane'],
    ['e1', ''],
    ['e2', ''],
  ]) {
    await workspace.writeText(`data/assets/${name}.txt`, text);
  }
  expect((await audit()).duplicates).toEqual([{ size: 4, paths: ['assets/d1.txt', 'assets/sub/d2.txt'] }]);
  await workspace.writeText('data/assets/d1.txt', 'some');
  expect((await audit()).duplicates).toEqual([]);
});

testOnSiyuan('large files are compared to their last byte', 'ranges over WebDAV', async () => {
  for (const [name, last] of [
    ['big #1', 0],
    ['big copy', 0],
    ['big3', 1],
  ]) {
    await writeFile(workspace.kernel, `data/assets/${name}.mp4`, new Uint8Array(9 * 2 ** 20).fill(last, -1));
  }
  expect((await audit()).duplicates).toEqual([
    { size: 9 * 2 ** 20, paths: ['assets/big #1.mp4', 'assets/big copy.mp4'] },
  ]);
});

import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { newId } from '../../src/blocks/ids';
import { mergeAssets, relinkAsset } from '../../src/features/assets/panel-actions';
import { readOcrText, writeOcrText } from '../../src/kernel/assets';
import { moveFile, removeFile } from '../../src/kernel/files';
import { databasePath } from '../../src/kernel/paths';
import { createRepoKey, createSnapshot } from '../../src/kernel/repo';
import { testOnSiyuan, useWorkspace } from '../support/workspace';
import { addAssets, addDatabase, fingerprint, html, image, link, panelContext, undo } from './support';

const workspace = useWorkspace();

const asset = (name) => workspace.readText(`data/assets/${name}`);
const rename = (oldPath, newName) => workspace.call('file.rename_asset', { oldPath, newName });
const merge = (...names) =>
  mergeAssets.run(panelContext(workspace), { groups: [names.map((name) => `assets/${name}`)], despite: [] });

test('1,000 unused files are all listed, go to the trash, and come back the same', async () => {
  const names = Array.from({ length: 1000 }, (_, index) => `many/${index}.png`);
  await addAssets(workspace, ...names, 'used.png');
  await workspace.put(b.doc('Uses', image('assets/used.png')));
  const before = await fingerprint(workspace);
  expect((await workspace.call('file.list_unused_assets')).count).toBe(1000);
  const removal = await workspace.call('file.remove_unused_assets');
  expect(removal.removed).toHaveLength(1000);
  expect(Object.keys(await fingerprint(workspace)).filter((path) => path.includes('/assets/'))).toEqual([
    'data/assets/used.png',
  ]);
  await undo(workspace, removal);
  expect(await fingerprint(workspace)).toEqual(before);
  await removeFile(workspace.kernel, 'data/assets/many');
}, 120_000);

test('removal checks again, and takes only what was named, with its annotations', async () => {
  await addAssets(workspace, 'late.png', 'spare.png', 'old.pdf', 'old.pdf.sya');
  const { expectedStructureHash } = await workspace.call('file.remove_unused_assets', { validateOnly: true });
  const documentId = await workspace.put(b.doc('Late', image('assets/late.png')));
  await expect(workspace.call('file.remove_unused_assets', { expectedStructureHash })).rejects.toMatchObject({
    type: 'state_changed',
  });
  await expect(
    workspace.call('file.remove_unused_assets', { paths: ['assets/spare.png', 'assets/late.png'] }),
  ).rejects.toMatchObject({ type: 'asset_in_use', details: { references: [{ documentId }] } });
  expect((await workspace.call('file.remove_unused_assets', { paths: [] })).removed).toEqual([]);
  expect((await workspace.call('file.remove_unused_assets', { paths: [' /data/assets/old.pdf'] })).removed).toEqual([
    'assets/old.pdf',
    'assets/old.pdf.sya',
  ]);
  expect(await asset('spare.png')).toBeDefined();
});

test.each([
  '',
  'assets',
  'assets/',
  '../conf/conf.json',
  'assets/../templates/a.md',
  '/etc/hosts',
  'https://example.com/assets/a.png',
])('"%s" is no asset', async (path) => {
  await expect(workspace.call('file.delete_asset', { path, force: true })).rejects.toMatchObject({
    type: 'invalid_arguments',
  });
  await expect(rename(path, 'x')).rejects.toMatchObject({ type: 'invalid_arguments' });
  await expect(workspace.call('recovery.recover_assets', { paths: [path] })).rejects.toMatchObject({
    type: 'invalid_arguments',
  });
});

test('a rename rewrites true links only, keeps their endings, takes annotations and OCR text along, and undoes', async () => {
  await addAssets(workspace, 'a.pdf', 'a.pdf.sya', 'data.pdf', 'other/a.pdf');
  const mark = newId();
  const blocks = (name, encoded) => [
    link(`assets/${name}?page=3`),
    link(`/assets/${name}#page=2`),
    b.p(b.mark('file-annotation-ref', 'note', { TextMarkFileAnnotationRefID: `assets/${name}/${mark}` })),
    html(`<embed src=assets/${encoded}><a href='./assets/${name}'>assets/a.pdf</a>`),
    link('assets/data.pdf'),
    link('assets/other/a.pdf'),
    link('https://example.com/assets/a.pdf'),
    b.code('html', '<a href="assets/a.pdf">'),
  ];
  const documentId = await workspace.put(b.doc('Paper', ...blocks('a.pdf', 'a.pdf')));
  const database = await addDatabase(workspace, 'assets/a.pdf');
  await workspace.writeText('data/templates/paper.md', '\ufeff[a](assets/a.pdf "A")\r\nassets/a.pdf\r\n');
  await writeOcrText(workspace.kernel, 'assets/a.pdf', 'scanned words');
  const before = await fingerprint(workspace);

  const renamed = await rename('assets/a.pdf', 'New name.PDF');
  expect(renamed).toMatchObject({ newPath: 'assets/New name.pdf', oldFileKept: false });
  expect(renamed.references).toHaveLength(7);
  const addresses = (nodes) => JSON.stringify(nodes).match(/[^"]*assets\/[^"]*/g);
  expect(addresses((await workspace.read(documentId)).root)).toEqual(
    addresses(blocks('New name.pdf', 'New%20name.pdf')),
  );
  expect(await workspace.readText(databasePath(database.id))).toContain('"assets/New name.pdf"');
  expect(await workspace.readText('data/templates/paper.md')).toBe('[a](assets/New name.pdf "A")\r\nassets/a.pdf\r\n');
  expect([await asset('a.pdf'), await asset('New name.pdf.sya')]).toEqual([undefined, 'content of a.pdf.sya']);
  expect(await workspace.call('file.get_image_ocr_text', { path: renamed.newPath })).toMatchObject({
    text: 'scanned words',
    available: true,
  });

  await undo(workspace, renamed);
  expect(await fingerprint(workspace)).toEqual(before);
  expect(await readOcrText(workspace.kernel, 'assets/a.pdf')).toBe('scanned words');
});

test('a rename keeps the ID, never overwrites, and refuses a name that is none', async () => {
  const id = newId();
  await addAssets(workspace, `C# 笔记-${id}.pdf`, `Taken-${id}.pdf`);
  const documentId = await workspace.put(b.doc('Sharp', link(`assets/C# 笔记-${id}.pdf`)));
  const path = `assets/C# 笔记-${id}.pdf`;
  await expect(rename(path, 'taken')).rejects.toMatchObject({ type: 'asset_exists' });
  for (const name of ['../up', '###', ' '])
    await expect(rename(path, name)).rejects.toMatchObject({ type: 'invalid_arguments' });
  await expect(rename('assets/nowhere.png', 'x')).rejects.toMatchObject({ type: 'asset_not_found' });
  expect((await rename(path, 'C# 笔记')).operationId).toBeUndefined();
  expect((await rename(path, 'Notes "v1.2" (final)')).newPath).toBe(`assets/Notes _v1.2_ final-${id}.pdf`);
  expect(await workspace.source(documentId)).toContain(`assets/Notes _v1.2_ final-${id}.pdf`);
});

test('a file that a snippet loads also stays under its old name, and a closed notebook stops a rename', async () => {
  await addAssets(workspace, 'paper.png', 'shut.png');
  await workspace.writeText('data/snippets/look.css', 'body{background:url(/assets/paper.png)}');
  expect(await rename('assets/paper.png', 'sheet')).toMatchObject({
    oldFileKept: true,
    warnings: [{ type: 'old_file_kept' }],
  });
  expect(await asset('sheet.png')).toBe(await asset('paper.png'));

  const notebook = await workspace.addNotebook('Shut');
  await workspace.put(b.doc('Shut', image('assets/shut.png')), `data/${notebook}`);
  await workspace.api('notebook/closeNotebook', { notebook });
  await expect(rename('assets/shut.png', 'open')).rejects.toMatchObject({ type: 'notebook_closed' });
});

testOnSiyuan('a rename survives a later edit of a loaded database', 'its database cache', async () => {
  await addAssets(workspace, 'loaded.png');
  const { id, row, note, blockId } = await addDatabase(workspace, 'assets/loaded.png');
  const render = async () => JSON.stringify(await workspace.api('av/renderAttributeView', { id, blockID: blockId }));
  expect(await render()).toContain('assets/loaded.png');
  await rename('assets/loaded.png', 'fresh');
  await workspace.api('av/setAttributeViewBlockAttr', {
    avID: id,
    keyID: note,
    itemID: row,
    value: { text: { content: 'Edited' } },
  });
  for (const text of [await render(), await workspace.readText(databasePath(id))]) {
    expect(text).toContain('Edited');
    expect(text).toContain('assets/fresh.png');
    expect(text).not.toContain('assets/loaded.png');
  }
});

test('a merge sends every link to one file, hands it the annotations, and undoes', async () => {
  for (const name of ['m #1.pdf', 'm2.pdf', 'm3.pdf']) await workspace.writeText(`data/assets/${name}`, 'same');
  await addAssets(workspace, 'm2.pdf.sya', 'm3.pdf.sya');
  const documentId = await workspace.put(b.doc('Twins', link('assets/m2.pdf?page=2'), link('assets/m3.pdf')));
  await expect(merge('m2.pdf', 'used.png')).rejects.toThrow('not identical');
  const before = await fingerprint(workspace);

  const merged = await merge('m #1.pdf', 'm2.pdf', 'm3.pdf');
  expect(merged).toMatchObject({ removed: ['assets/m2.pdf'], stayed: ['assets/m3.pdf'] });
  expect((await workspace.call('file.get_doc_assets', { id: documentId })).assets).toEqual([
    'assets/m #1.pdf',
    'assets/m3.pdf',
  ]);
  expect(await asset('m #1.pdf.sya')).toBe('content of m2.pdf.sya');
  await undo(workspace, merged);
  expect(await fingerprint(workspace)).toEqual(before);
});

test('a missing file is relinked to another', async () => {
  await addAssets(workspace, 'found.png');
  const id = await workspace.put(b.doc('Relink', image('assets/gone%20away.png'), b.p('assets/gone away.png')));
  const { references } = await relinkAsset.run(panelContext(workspace), {
    path: 'assets/gone away.png',
    to: 'assets/found.png',
  });
  expect(references).toMatchObject([{ before: 'assets/gone%20away.png', after: 'assets/found.png' }]);
  expect((await workspace.call('file.get_doc_assets', { id })).assets).toEqual(['assets/found.png']);
});

test('missing files come back from the trash, the history and a snapshot, and that undoes', async () => {
  const { kernel } = workspace;
  const names = ['trashed.pdf', 'sub/cleaned.png', 'Snap (1).png'];
  await addAssets(workspace, ...names, 'trashed.pdf.sya');
  await workspace.put(b.doc('Losses', ...[...names, 'never.png'].map((name) => link(`assets/${name}`))));
  await createRepoKey(kernel, 'passphrase');
  await createSnapshot(kernel, 'Before');
  await expect(workspace.call('file.delete_asset', { path: 'assets/trashed.pdf' })).rejects.toMatchObject({
    type: 'asset_in_use',
  });
  await workspace.call('file.delete_asset', { path: 'assets/trashed.pdf', force: true });
  await moveFile(kernel, 'data/assets/sub/cleaned.png', 'history/2099-01-01-120000-clean/assets/sub/cleaned.png');
  await removeFile(kernel, 'data/assets/Snap (1).png');
  const before = await fingerprint(workspace);

  const recovery = await workspace.call('recovery.recover_assets');
  expect(recovery).toMatchObject({
    recovered: [
      { path: 'assets/Snap (1).png', from: 'snapshot' },
      { path: 'assets/sub/cleaned.png', from: 'history' },
      { path: 'assets/trashed.pdf', from: 'trash' },
      { path: 'assets/trashed.pdf.sya', from: 'trash' },
    ],
    notFound: ['assets/never.png'],
  });
  for (const name of names) expect(await asset(name)).toBe(`content of ${name}`);
  expect(await workspace.call('recovery.recover_assets', { paths: ['assets/trashed.pdf'] })).toMatchObject({
    recovered: [],
    notFound: [],
  });
  await undo(workspace, recovery);
  expect(await fingerprint(workspace)).toEqual(before);
});

import * as b from '../../demo/build-blocks';
import { newId } from '../../src/blocks/ids';
import { inParallel } from '../../src/common/async';
import { sha256 } from '../../src/common/bytes';
import { readFile } from '../../src/kernel/files';
import { databasePath } from '../../src/kernel/paths';
import { flush } from '../../src/kernel/system';
import { walkFolders } from '../../src/kernel/walk';

export const PNG = Uint8Array.from(
  Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  ),
);

export const image = (address) => b.p(b.image('figure', address));
export const link = (address) => b.p(b.link('file', address));
export const html = (markup) => b.block('NodeHTMLBlock', { Data: `<div>\n${markup}\n</div>` });

/** Each holds its own name, so that no two are alike. */
export const addAssets = (workspace, ...names) =>
  inParallel(names, (name) => workspace.writeText(`data/assets/${name}`, `content of ${name}`));

export const panelContext = ({ kernel }) => ({ kernel, caller: 'panel' });

export const undo = (workspace, { operationId }) => workspace.call('recovery.undo', { operationId });

/** A hash of each file in `data/`, apart from those that SiYuan saves when it pleases. */
export async function fingerprint({ kernel }) {
  await flush(kernel);
  const { files } = await walkFolders(kernel, ['data'], (folder) => !folder.endsWith('/.siyuan'));
  const paths = files.map(({ path }) => path).filter((path) => !/ocr-texts|msgpack|storage\/[^/]+$/.test(path));
  return Object.fromEntries(await inParallel(paths, async (path) => [path, sha256(await readFile(kernel, path))]));
}

/** A database with one row, whose asset cell holds these addresses, and a document that shows it. */
export async function addDatabase(workspace, ...addresses) {
  const [id, primary, files, note, row, view] = Array.from({ length: 6 }, newId);
  const cell = (keyID, type, value) => [
    { id: newId(), keyID, blockID: row, type, createdAt: 1, updatedAt: 1, ...value },
  ];
  const mAsset = addresses.map((content) => ({ type: 'file', name: 'file', content }));
  const database = {
    spec: 5,
    id,
    name: 'Papers',
    keyValues: [
      {
        key: { id: primary, name: 'Title', type: 'block' },
        values: cell(primary, 'block', { isDetached: true, block: { content: 'Row' } }),
      },
      { key: { id: files, name: 'Files', type: 'mAsset' }, values: cell(files, 'mAsset', { mAsset }) },
      { key: { id: note, name: 'Note', type: 'text' } },
    ],
    viewID: view,
    views: [
      {
        id: view,
        name: 'Table',
        type: 'table',
        pageSize: 50,
        itemIds: [row],
        table: { id: newId(), columns: [primary, files, note].map((key) => ({ id: key })) },
      },
    ],
  };
  await workspace.writeText(databasePath(id), JSON.stringify(database));
  const block = b.block('NodeAttributeView', { AttributeViewID: id, AttributeViewType: 'table' });
  return { id, row, note, blockId: block.ID, documentId: await workspace.put(b.doc('Library', block)) };
}

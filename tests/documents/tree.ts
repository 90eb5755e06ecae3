import { beforeAll, expect } from 'vitest';
import * as b from '../../demo/build-blocks';
import { inParallel } from '../../src/common/async';
import { listFolder } from '../../src/kernel/files';
import { flattenTree, listTree, topOf } from '../../src/kernel/tree';
import { onSiyuan, useWorkspace } from '../support/workspace';

export const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

/** A workspace, and what the tests of the document tool ask of it. */
export function useTree() {
  const workspace = useWorkspace();
  // The order that a new installation has, which is the only one that the stand-in knows.
  beforeAll(async () => {
    if (!onSiyuan) return;
    const { fileTree } = (await workspace.api('system/getConf')).conf;
    await workspace.api('setting/setFiletree', { ...fileTree, sort: 6, createDocAtTop: false });
  });
  const call = (name, args, kernel) => workspace.call(`document.${name}`, args, kernel);
  const undo = ({ operationId }, kernel) => workspace.call('recovery.undo', { operationId }, kernel);

  /** Writes a document of these blocks under a parent, as a sync would. */
  async function add(parent, title, ...blocks) {
    const folder = typeof parent === 'string' ? `data/${parent}` : parent.file.replace(/\.sy$/, '');
    const root = b.doc(title, ...(blocks.length > 0 ? blocks : [`About ${title}`]));
    await workspace.put(root, folder);
    const file = `${folder}/${root.ID}.sy`;
    return { id: root.ID, file, path: file.replace(/^data\/[^/]+/, '') };
  }

  /** The paths of titles in a notebook, in the user's order. */
  const hPaths = async (notebook) =>
    flattenTree(await listTree(workspace.kernel, topOf(notebook))).map(({ hPath }) => hPath);

  async function filesUnder(folder) {
    const entries = await inParallel(await listFolder(workspace.kernel, folder), async ({ name, isDir }) => {
      const path = `${folder}/${name}`;
      return isDir ? { [path]: 'folder', ...(await filesUnder(path)) } : { [path]: await workspace.readText(path) };
    });
    return Object.assign({}, ...entries);
  }

  /** Everything that an undo has to give back: files and folders, order, and on SiYuan the SQL rows behind backlinks. */
  async function stateOf(...notebooks) {
    const rows = (columns, table) =>
      workspace.sql(
        `SELECT DISTINCT ${columns} FROM ${table} WHERE box IN ('${notebooks.join("','")}') ORDER BY ${columns} LIMIT 9999`,
      );
    const folders = [...notebooks.map((notebook) => `data/${notebook}`), 'data/storage/av'];
    return {
      blocks: onSiyuan && (await rows('id, root_id, box, path, hpath, type, markdown, updated', 'blocks')),
      refs: onSiyuan && (await rows('block_id, root_id, def_block_id, def_block_root_id', 'refs')),
      attributes: onSiyuan && (await rows('block_id, root_id, name, value', 'attributes')),
      order: await Promise.all(notebooks.map(hPaths)),
      files: await Promise.all(folders.map(filesUnder)),
    };
  }

  /** Makes a write, and checks that its undo gives back the state before, and the undo of that the state after. */
  async function reversibly(notebooks, name, args) {
    const before = await stateOf(...notebooks);
    await call(name, { ...args, validateOnly: true });
    expect(await stateOf(...notebooks)).toEqual(before);
    const outcome = await call(name, args);
    const after = await stateOf(...notebooks);
    expect(after).not.toEqual(before);
    const undone = await undo(outcome);
    expect(await stateOf(...notebooks)).toEqual(before);
    await undo(undone);
    expect(await stateOf(...notebooks)).toEqual(after);
    return outcome;
  }

  const markdownOf = async (id) => (await call('get_doc', { id })).content;

  return { workspace, call, undo, add, hPaths, stateOf, reversibly, markdownOf };
}

import { describe, expect, test } from 'vitest';
import * as b from '../demo/build-blocks';
import { databaseBlock, databaseOf, row } from '../demo/build-database';
import { newId } from '../src/blocks/ids';
import { ArchivistError } from '../src/common/errors';
import { listFilesUnder } from '../src/kernel/walk';
import { flush } from '../src/kernel/system';
import { putDatabase } from './support/databases';
import { intercepted, onSiyuan, useWorkspace } from './support/workspace';

// Each kind of write is cut at each of its requests in turn. On SiYuan that takes long, so a run there takes every
// eleventh request unless FAULT_STRIDE says otherwise.

const STRIDE = Number(process.env.FAULT_STRIDE ?? (onSiyuan ? 11 : 1));

const MODES = {
  'one request fails': (index, fault) => (index === fault ? 'before' : undefined),
  'one answer is lost': (index, fault) => (index === fault ? 'after' : undefined),
  'the writer dies': (index, fault) => (index >= fault ? 'before' : undefined),
};

async function withAsset(workspace) {
  const path = `assets/photo-${newId()}.png`;
  await workspace.writeText(`data/${path}`, 'pixels');
  await workspace.put(b.doc('Album', b.p(b.image('', path))));
  return path;
}

async function withTree(workspace) {
  const top = await workspace.put(b.doc('Top', 'a'));
  await workspace.put(b.doc('Child', 'b'), `data/${workspace.notebook}/${top}`);
  return top;
}

const edited = (workspace) => workspace.withHistory(b.doc('Edited', 'old'), b.doc('Edited', 'new text'));

/** Each prepares a workspace and gives the call. */
const WRITES = {
  'restoring a document and its database': async (workspace) => {
    const books = databaseOf('Books', 'Title');
    await putDatabase(workspace, books(row('Emma')));
    const args = await workspace.withHistory(
      b.doc('Shelf', databaseBlock(books.id), 'old'),
      b.doc('Shelf', 'new text'),
    );
    await putDatabase(workspace, books());
    return ['timeline.rollback_document', args];
  },
  'saving a version': async (workspace) => [
    'timeline.create_node',
    { name: 'x', scope: 'document', documentId: await withTree(workspace) },
  ],
  'deleting a version': async (workspace) => ['timeline.delete_node', await edited(workspace)],
  'restoring a deleted tree': async (workspace) => {
    const id = await withTree(workspace);
    await workspace.api('filetree/removeDocByID', { id });
    return ['recovery.restore_deleted', { id }];
  },
  'renaming an asset': async (workspace) => [
    'file.rename_asset',
    { oldPath: await withAsset(workspace), newName: 'renamed' },
  ],
  'deleting an asset': async (workspace) => ['file.delete_asset', { path: await withAsset(workspace), force: true }],
  'creating a template': async () => ['file.create_template', { path: 'Weekly (v2).md', markdown: '# Week' }],
  'removing a tree': async (workspace) => ['document.remove', { id: await withTree(workspace) }],
};

/** Every file that is the user's, with its content. */
async function contentsOf(workspace) {
  await flush(workspace.kernel);
  const files = await listFilesUnder(workspace.kernel, ['data', 'archivist/versions']);
  const paths = files
    .map(({ path }) => path)
    .filter((path) => /\.(sy|png|md)$|\/(av\/[^/]+|version)\.json$/.test(path));
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await workspace.readText(path)])));
}

function cutAt(workspace, when) {
  const counter = { requests: 0 };
  const cut = () => Promise.reject(new ArchivistError('kernel_unreachable', 'Cut off.'));
  const kernel = intercepted(workspace.running, async ({ route, send }) => {
    // As if every file had long been quiet, which spares each round the wait.
    if (route.endsWith('currentTime'))
      return { status: 200, body: Buffer.from(JSON.stringify({ code: 0, data: Date.now() + 2000 })) };
    const moment = when(counter.requests++);
    return moment && (moment === 'after' ? send().then(cut) : cut());
  });
  return Object.assign(counter, { kernel });
}

describe.each(Object.entries(WRITES))('%s', (_, prepare) => {
  const workspace = useWorkspace();
  let call;

  test.each(Object.keys(MODES))('is whole or can be rolled back when %s', { timeout: 900_000 }, async (mode) => {
    const [action, args] = (call ??= await prepare(workspace));
    const before = await contentsOf(workspace);
    const { kernel: steady } = cutAt(workspace, () => undefined);
    const operations = async () => (await workspace.call('recovery.list_operations', { pageSize: 1 })).operations;

    for (let fault = STRIDE - 1, reached = true; reached; fault += STRIDE) {
      const [last] = await operations();
      const run = cutAt(workspace, (index) => MODES[mode](index, fault));
      const outcome = await workspace
        .call(action, args, run.kernel)
        .catch((error) => void expect(error.type).toBe('kernel_unreachable'));
      reached = run.requests > fault;
      await workspace.expireLock();

      // Whatever was changed, the journal has an operation that takes it back.
      const [newest] = await operations();
      const recorded = newest?.operationId !== last?.operationId;
      if (outcome) expect([recorded, newest.state]).toEqual([true, 'done']);
      if (outcome) expect(await contentsOf(workspace)).not.toEqual(before);
      if (recorded) await workspace.call('recovery.undo', { operationId: newest.operationId }, steady);
      expect(await contentsOf(workspace), `after a fault at request ${fault}`).toEqual(before);
    }
  });
});

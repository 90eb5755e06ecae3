import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as b from '../../demo/build-blocks';
import { undoOperation } from '../../src/actions/undo';
import { serializeDocument } from '../../src/blocks/document';
import type { Bytes } from '../../src/common/bytes';
import { getDoc, listTree } from '../../src/features/documents/reading-actions';
import { remove } from '../../src/features/documents/writing-actions';
import { readDocument } from '../../src/kernel/documents';
import { writeFile } from '../../src/kernel/files';
import { removeDocuments } from '../../src/kernel/rearrange';
import { indexDocuments } from '../../src/kernel/refresh';
import { flush } from '../../src/kernel/system';
import { listSubtreeFiles } from '../../src/kernel/tree';
import { type Bench, cli, report, SISYPHUS_CLI, time } from '../bench';
import { seededPick, sentence } from '../notes';

const pick = seededPick(13);

/** Through a file, since Sisyphus's CLI exits before a pipe has taken a long answer. */
async function sisyphus({ url, token, workspace }: Bench['running'], args: string[]): Promise<unknown> {
  const path = join(workspace, 'temp', 'sisyphus-answer.json');
  const answer = await open(path, 'w');
  const env = { ...process.env, SIYUAN_API_URL: url, SIYUAN_TOKEN: token };
  const child = spawn(process.execPath, [SISYPHUS_CLI!, 'document', ...args, '--json'], {
    env,
    stdio: ['ignore', answer.fd, 'inherit'],
  });
  await once(child, 'exit');
  await answer.close();
  return JSON.parse(await readFile(path, 'utf8'));
}

/** One read, in a running process and by CLI, beside Sisyphus's CLI or else beside a flush. */
async function compare(
  { running, kernel }: Bench,
  work: string,
  faster: number,
  args: string[],
  direct: () => Promise<unknown>,
  last: string,
) {
  const complete = async (result: Promise<unknown>) =>
    assert.ok(JSON.stringify(await result).includes(last), `${work} is cut short`);
  const ours = {
    running: await time(() => complete(direct())),
    CLI: await time(() => complete(cli(running, 'document', ...args))),
  };
  const theirs = SISYPHUS_CLI && (await time(() => complete(sisyphus(running, args)), { rounds: 3 }));
  for (const [entry, taken] of Object.entries(ours)) {
    if (theirs) report(`${work}, ${entry}`, taken, "Sisyphus's CLI", theirs, { faster });
    else report(`${work}, ${entry}`, taken, 'a flush', await time(() => flush(kernel)));
  }
}

/** Undo beside the least that SiYuan needs to take the same files: writing and indexing them. */
async function removeAndUndo({ kernel, context }: Bench, id: string): Promise<void> {
  const timeOnce = (work: () => Promise<unknown>) => time(work, { rounds: 1 });
  const paths = await listSubtreeFiles(kernel, (await readDocument(kernel, id)).path);
  const files: { path: string; bytes: Bytes }[] = [];
  for (const path of paths) files.push({ path, bytes: (await kernel.post('/api/file/getFile', { path })).body });
  let operationId = '';
  const removal = await timeOnce(async () => (operationId = (await remove.run(context, { id })).operationId!));
  const undo = await timeOnce(() => undoOperation.run(context, { operationId }));
  const bareRemoval = await timeOnce(() => removeDocuments(kernel, paths));
  const bareReturn = await timeOnce(async () => {
    for (const { path, bytes } of files) await writeFile(kernel, path, bytes);
    await indexDocuments(kernel, paths);
    await flush(kernel);
  });
  report(`remove, ${paths.length} documents`, removal, 'with no journal', bareRemoval);
  report(`undo that`, undo, 'bare writes and indexing', bareReturn);
}

export async function run(bench: Bench): Promise<void> {
  const { kernel, context, notebook } = bench;
  const root = b.doc('200 blocks', ...Array.from({ length: 199 }, () => sentence(pick)), 'The very end');
  const path = `data/${notebook.id}/${root.ID}.sy`;
  await writeFile(kernel, path, serializeDocument(root));
  await indexDocuments(kernel, [path]);
  await flush(kernel);

  await compare(
    bench,
    'get_doc, 200 blocks',
    30,
    ['get_doc', '--id', root.ID, '--block-limit', '200', '--token-budget', '32000'],
    () => getDoc.run(context, { id: root.ID }),
    'The very end',
  );
  await compare(
    bench,
    `list_tree, ${notebook.documentIds.length} documents`,
    10,
    ['list_tree', '--notebook', notebook.id, '--path', '/'],
    () => listTree.run(context, { notebook: notebook.id, path: '/' }),
    notebook.documentIds.at(-1)!,
  );
  await removeAndUndo(bench, notebook.documentIds[0]!);
}

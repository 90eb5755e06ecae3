import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as b from '../demo/build-blocks';
import { referencePages } from '../scripts/reference';
import { useWorkspace } from './support/workspace';

const workspace = useWorkspace();

async function json(...args) {
  const { code, stdout } = await workspace.cli([...args, '--json']);
  return { code, ...JSON.parse(stdout) };
}

test('a script saves, compares, restores and undoes, with names spelled either way', async () => {
  const paragraph = b.p('before');
  const root = b.doc('Scripted', paragraph);
  const id = await workspace.put(root);
  const { node } = await json(
    'timeline',
    'create-node',
    '--name',
    '改写前',
    '--scope',
    'Document',
    '--document-id',
    ` ${id}\r`,
  );
  await workspace.put(b.replace(root, paragraph.ID, b.edited(paragraph, b.p('after \u001b[31m'))));

  const { changes } = await json(
    'timeline',
    'compare_node',
    `--documentId=${id}`,
    '--tag',
    node.tag,
    '--page-size',
    '20',
  );
  const { stdout } = await workspace.cli(['timeline', 'compare-node', '--document-id', id, '--tag', node.tag]);
  expect(stdout).toContain(`@@ ${changes[0].changeKey}\n- before\n+ after \\x1b\\[31m\n`);

  const restore = [
    'timeline',
    'rollback-block',
    '--document-id',
    id,
    '--tag',
    node.tag,
    '--change-keys-json',
    JSON.stringify([changes[0].changeKey]),
  ];
  expect(await json(...restore, '--validate-only')).toMatchObject({ validateOnly: true });
  const { operationId } = await json(...restore, '--validate-only', 'false');
  expect(await json('recovery', 'undo', '--operation-id', operationId)).toMatchObject({ code: 0, success: true });
  expect((await workspace.cli(['recovery', 'list-operations'])).stdout).toContain(
    'summary: Undo: Restore 1 change in "Scripted"',
  );
});

test.each([
  [['timelines', 'list'], 2, 'unknown_action', 'There are timeline'],
  [['timeline', 'list'], 2, 'unknown_action', 'list_nodes'],
  [['timeline', 'list-nodes'], 2, 'invalid_arguments', 'scope: is required'],
  [['timeline', 'list-nodes', '--scope', 'all'], 2, 'invalid_arguments', 'needs documentId'],
  [['timeline', 'list-nodes', '--scope', 'global', '--page-size', '101'], 2, 'invalid_arguments', 'pageSize'],
  [['timeline', 'list-nodes', '--scope', 'global', '--colour'], 2, 'invalid_arguments', '--colour'],
  [['timeline', 'list-versions', '--document-id', "x' OR 1=1"], 2, 'invalid_arguments', 'expected an ID'],
  [['timeline', 'rollback-block', '--change-keys-json', '[oops'], 2, 'invalid_arguments', 'is not JSON'],
  [['timeline', 'list-nodes', '--scope', 'global', '--url', 'localhost'], 2, 'invalid_arguments', 'not an address'],
  [['timeline', 'list-nodes', '--scope', 'global', '--token', 'wrong'], 1, 'unauthorized', 'token'],
])('%j fails with a reason', async (args, code, type, words) => {
  expect(await json(...args)).toMatchObject({ code, error: { type, message: expect.stringContaining(words) } });
});

test('help lists the actions, and the flags of each', async () => {
  expect((await workspace.cli([])).stdout).toContain('timeline rollback-block');
  expect((await workspace.cli(['timeline', 'create-node', '--help'])).stdout).toMatch(
    /--scope <global\|document> +Required/,
  );
});

test('the reference pages are current (npm run docs writes them)', () => {
  for (const [path, text] of referencePages()) expect(readFileSync(path, 'utf8').replaceAll('\r\n', '\n')).toBe(text);
});

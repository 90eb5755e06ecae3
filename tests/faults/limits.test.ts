import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { newId } from '../../src/blocks/ids';
import { removeFile } from '../../src/kernel/files';
import { useFolders } from '../exports/support';
import { useWorkspace } from '../support/workspace';

// The CLI is given input just past each limit, with a heap that is too small for working on it.

const workspace = useWorkspace();
const newFolder = useFolders();

const MIB = 2 ** 20;

async function run(...args) {
  const { stdout, stderr } = await workspace.cli([...args, '--json'], { NODE_OPTIONS: '--max-old-space-size=128' });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

async function expectRefused(args, limit, type = 'limit_exceeded') {
  expect((await run(...args)).error).toMatchObject({ type, message: expect.stringMatching(limit) });
}

/** The file is there only meanwhile, so that SiYuan has no reason to load it. */
async function withFile(path, text, check) {
  await workspace.writeText(path, text);
  await check().finally(() => removeFile(workspace.kernel, path));
}

const nested = (levels) => Array.from({ length: levels }).reduce((inner) => b.quote(inner), b.p('deep'));

test.for([
  ['64 MiB', () => [b.p('x'.repeat(64 * MIB))]],
  ['200,000 blocks', () => Array.from({ length: 200_001 }, () => b.p('x'))],
  ['200 levels', () => [nested(200)]],
])('a version past %s is refused', async ([limit, children]) => {
  const root = b.doc('Large', 'small');
  const documentId = await workspace.put(root);
  const tag = await workspace.save(documentId);
  const text = JSON.stringify({ ...root, Children: children() });
  await withFile(`archivist/versions/${documentId}/${tag}/document.sy`, text, () =>
    expectRefused(['timeline', 'compare-node', '--document-id', documentId, '--tag', tag], limit),
  );
});

test('a template past 2 MiB is refused', () =>
  withFile('data/templates/large.md', '.action{1}'.repeat(MIB), async () => {
    for (const action of ['read-template', 'check-template'])
      await expectRefused(['file', action, '--path', 'large.md'], '2 MiB');
  }));

test('an image past 20 MiB is refused', async () => {
  const path = `assets/large-${newId()}.png`;
  const id = await workspace.put(b.doc('Poster', b.p(b.image('', path))));
  await withFile(`data/${path}`, 'x'.repeat(20 * MIB + 1), () =>
    expectRefused(['file', 'read-image', '--id', id, '--path', path], '20 MiB'),
  );
});

test('an upload past 1 GiB is refused', async () => {
  const file = join(newFolder(), 'film.mp4');
  writeFileSync(file, '');
  truncateSync(file, 1024 * MIB + 1);
  await expectRefused(['file', 'upload-asset', '--file', file, '--confirm-large-file'], '1024 MiB');
});

test('a file past 64 MiB is not read for links, and nothing counts as unused meanwhile', () =>
  withFile('data/templates/dump.md', 'assets/a.png '.repeat(5 * MIB), () =>
    expectRefused(['file', 'remove-unused-assets'], 'dump.md', 'scan_incomplete'),
  ));

test('a block past the window of get_doc is refused', async () => {
  const id = await workspace.put(b.doc('Long', 'x'.repeat(256 * 1024 + 1)));
  await expectRefused(['document', 'get-doc', '--id', id], '256 KiB');
});

test('a name, a title and a list of targets past their limits are refused', async () => {
  const id = await workspace.put(b.doc('Small', 'text'));
  const targets = JSON.stringify(Array.from({ length: 101 }, (_, key) => ({ key: String(key), id })));
  const linking = ['--notebook', workspace.notebook, '--parent-id', id, '--mode', 'resolve', '--targets', targets];
  await expectRefused(['document', 'rename', '--id', id, '--title', 'x'.repeat(513)], '512');
  await expectRefused(['document', 'ensure-link-targets', ...linking], '100', 'invalid_arguments');
  await expectRefused(
    ['timeline', 'create-node', '--scope', 'global', '--name', 'x'.repeat(1001)],
    /1,?000/,
    'invalid_arguments',
  );
});

test('Markdown past 10 million characters, which no command line holds, is refused', () =>
  expect(
    workspace.call('document.create', { notebook: workspace.notebook, path: '/x', markdown: 'x'.repeat(10_000_001) }),
  ).rejects.toMatchObject({ type: 'invalid_arguments', message: expect.stringMatching(/10,?000,?000/) }));

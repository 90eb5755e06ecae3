import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../src/actions/settings';
import { indexDocuments } from '../src/kernel/refresh';
import { readKeepList } from '../src/references/keep-list';
import { useWorkspace } from './support/workspace';

// What a release stored must open in every later one, so these fixtures are never regenerated. A new format adds its own.
const FIXTURE = 'tests/fixtures/format-1';
const [notebook, documentId] = ['20270102165150-1l5qq59', '20270102165150-1l5qq5h'];
const rollback = '20270102T165152091Z-bf97f7';

const workspace = useWorkspace();
beforeAll(async () => {
  for (const [path, text] of Object.entries(JSON.parse(readFileSync(`${FIXTURE}/workspace.json`, 'utf8'))))
    await workspace.writeText(path, text);
  await indexDocuments(workspace.kernel, [`data/${notebook}/${documentId}.sy`]);
});

test('settings and the keep list open', async () => {
  expect(await readSettings(workspace.kernel)).toMatchObject({ strict: true, permissions: { [notebook]: 'r' } });
  expect(await readKeepList(workspace.kernel)).toEqual(['assets/kept.txt']);
});

test('an operation undoes, its named version compares, and a mirror still owns its files', async () => {
  const { nodes } = await workspace.call('timeline.list_nodes', { scope: 'document', documentId });
  expect(nodes).toMatchObject([{ name: 'Before' }]);
  await workspace.call('recovery.undo', { operationId: rollback });
  expect(await workspace.changes(documentId, nodes[0].tag)).toMatchObject([
    { old: { markdown: 'First draft' }, current: { markdown: 'Second draft' } },
    { old: { markdown: 'Author: Austen' }, current: { markdown: 'Author: Eliot' } },
  ]);

  const outputDir = mkdtempSync(join(tmpdir(), 'mirror-'));
  onTestFinished(() => rmSync(outputDir, { recursive: true }));
  cpSync(`${FIXTURE}/mirror`, outputDir, { recursive: true });
  await workspace.call('file.sync_mirror', { notebookID: notebook, outputDir });
  expect(readFileSync(join(outputDir, 'Essay.md'), 'utf8')).toContain('Second draft');

  const manifest = join(outputDir, '.archivist/manifest.json');
  const newer = readFileSync(manifest, 'utf8').replace('"format": 1', '"format": 99');
  writeFileSync(manifest, newer);
  await expect(workspace.call('file.sync_mirror', { notebookID: notebook, outputDir })).rejects.toMatchObject({
    type: 'newer_format',
  });
  expect(readFileSync(manifest, 'utf8')).toBe(newer);
});

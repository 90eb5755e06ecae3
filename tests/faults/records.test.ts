import fc from 'fast-check';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { defaultSettings, readSettings, SETTINGS_PATH } from '../../src/actions/settings';
import { ArchivistError } from '../../src/common/errors';
import { MANIFEST } from '../../src/features/exports/manifest';
import { OPERATIONS, recordPath } from '../../src/journal/layout';
import { removeFile } from '../../src/kernel/files';
import { createSnapshot, tagPath } from '../../src/kernel/repo';
import { RECORD_FILE, versionFolder } from '../../src/versions/records';
import { useFolders } from '../exports/support';
import { onSiyuan, useWorkspace } from '../support/workspace';

// Files that Archivist reads back, as a disk, a sync or a hand may leave them.

const workspace = useWorkspace();
const newFolder = useFolders();

const options = {
  endOnFailure: true,
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? (import.meta.env.MODE === 'exhaustive' ? 400 : onSiyuan ? 10 : 60)),
};

const JUNK = [undefined, null, 0, -1, 1e300, '', 'x', '..', '/', 'data', '\0', '__proto__', true, [], [null], {}];

/** JSON with one value replaced or left out, one key renamed, or its end cut off. */
function damaged(json) {
  const value = JSON.parse(json);
  let count = 0;
  JSON.stringify(value, (_, field) => (count++, field));
  const replaced = fc.tuple(fc.nat(count - 1), fc.constantFrom(...JUNK)).map(([at, junk]) => {
    let index = 0;
    return JSON.stringify(value, (_, field) => (index++ === at ? junk : field)) ?? '';
  });
  const renamed = fc
    .tuple(fc.constantFrom(...json.match(/"[^"]+":/g)), fc.constantFrom(...JUNK))
    .map(([key, junk]) => json.replace(key, `${JSON.stringify(String(junk))}:`));
  const cutOff = fc.nat(json.length).map((length) => json.slice(0, length));
  return fc.oneof(
    { arbitrary: replaced, weight: 5 },
    { arbitrary: renamed, weight: 2 },
    { arbitrary: cutOff, weight: 1 },
  );
}

function expectClear(error) {
  if (!(error instanceof ArchivistError) || error.type === 'internal_error') throw error;
}

const forAny = (texts, check) =>
  fc.assert(
    fc.asyncProperty(texts, async (text) => void (await check(text))),
    options,
  );

const edited = () => workspace.withHistory(b.doc('Edited', 'old'), b.doc('Edited', 'new'));

test('a damaged operation is still listed, and its undo is planned or refused', async () => {
  const args = await edited();
  const restored = await workspace.call('timeline.rollback_document', args);
  const deleted = await workspace.call('timeline.delete_node', args);
  for (const { operationId } of [restored, deleted]) {
    const path = recordPath(OPERATIONS, operationId);
    await forAny(damaged(await workspace.readText(path)), async (text) => {
      await workspace.writeText(path, text);
      expect((await workspace.call('recovery.list_operations')).operations).toHaveLength(3);
      await workspace.call('timeline.list_versions', { documentId: args.documentId });
      await workspace.call('recovery.undo', { operationId, validateOnly: true }).catch(expectClear);
    });
    await workspace.writeText(path, '');
  }
});

test('a damaged version hides no other, and is restored or refused', async () => {
  const { documentId, tag } = await edited();
  const sound = await workspace.save(documentId, 'Sound');
  const path = `${versionFolder(documentId, tag)}/${RECORD_FILE}`;
  await forAny(damaged(await workspace.readText(path)), async (text) => {
    await workspace.writeText(path, text);
    const { nodes } = await workspace.call('timeline.list_nodes', { scope: 'all', documentId });
    expect(nodes.map((node) => node.tag)).toContain(sound);
    await workspace.call('timeline.rollback_document', { documentId, tag, validateOnly: true }).catch(expectClear);
  });
});

test('damaged settings are refused, or hold only valid permissions', async () => {
  const permissions = { [workspace.notebook]: 'none', files: 'r' };
  const settings = { format: 1, ...defaultSettings(), permissions, actions: { 'document.remove': false } };
  await forAny(damaged(JSON.stringify(settings)), async (text) => {
    await workspace.writeText(SETTINGS_PATH, text);
    const read = await readSettings(workspace.kernel).catch(expectClear);
    expect(permissions).toMatchObject(read?.permissions ?? {});
  });
  await removeFile(workspace.kernel, SETTINGS_PATH);
});

test("a mirror with a damaged manifest is synced or refused, and spares the user's own file", async () => {
  const notebookID = await workspace.addNotebook('Mirrored');
  await workspace.put(b.doc('Page', 'text'), `data/${notebookID}`);
  const outputDir = newFolder();
  const sync = (args) => workspace.call('file.sync_mirror', { notebookID, outputDir, ...args });
  await sync();
  writeFileSync(join(outputDir, 'x'), 'mine');
  await forAny(damaged(readFileSync(join(outputDir, MANIFEST), 'utf8')), async (text) => {
    writeFileSync(join(outputDir, MANIFEST), text);
    for (const verify of [true, false]) await sync({ verify }).catch(expectClear);
    expect(readFileSync(join(outputDir, 'x'), 'utf8')).toBe('mine');
  });
});

test("damaged tags and a damaged list of Sisyphus's nodes hide no sound node", async () => {
  const root = b.doc('Tracked', 'text');
  const documentId = await workspace.put(root);
  await workspace.api('repo/initRepoKey');
  const snapshotId = await createSnapshot(workspace.kernel, 'First');
  const tag = `sisyphustimeline_${documentId}_First`;
  await workspace.writeText(tagPath(tag), snapshotId);
  const refs = fc.constantFrom('', 'x', '..', '\0', '0'.repeat(40), snapshotId.slice(1), `${snapshotId}\r\n`);
  let tags = 0;
  await forAny(fc.tuple(damaged(JSON.stringify([{ name: 'First', tag, created: 1 }])), refs), async ([index, ref]) => {
    const broken = `broken${tags++}`;
    await workspace.put(b.withAttributes(root, { 'custom-sisyphus-timeline': index }));
    await workspace.writeText(tagPath(broken), ref);
    const { nodes } = await workspace.call('timeline.list_nodes', { scope: 'all', documentId });
    expect(nodes.map((node) => node.tag)).toContain(tag);
    await workspace.call('timeline.compare_node', { documentId, tag: broken }).catch(expectClear);
    await removeFile(workspace.kernel, tagPath(broken));
  });
});

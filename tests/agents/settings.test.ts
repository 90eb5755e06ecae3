import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import * as b from '../../demo/build-blocks';
import { SETTINGS_PATH } from '../../src/actions/settings';
import { keyOf, startsOff } from '../../src/actions/switches';
import { toolsOf } from '../../src/actions/tools';
import { catalog } from '../../src/catalog';
import { registerTools } from '../../src/features/agents/built-in';
import { absolutePath } from '../../src/kernel/workspace';
import { testOnSiyuan } from '../support/workspace';
import { ALL_ON, useAgent } from './support';

const { workspace, folder, configure, call, refusal, operationCount } = useAgent();

const put = () => workspace.put(b.doc('Plans', 'text'));
const allow = (settings) =>
  configure({ permissions: { [workspace.notebook]: 'rwd', files: 'rwd' }, actions: ALL_ON, ...settings });
const cliError = async (...args) => JSON.parse((await workspace.cli([...args, '--json'])).stdout).error?.type;

test('with no settings an agent reads, writes nothing, and has no rollbacks', async () => {
  const id = await put();
  expect((await call('document.get_doc', { id })).title).toBe('Plans');
  expect(await refusal('document.rename', { id, title: 'Mine' })).toBe('permission_denied');
  const off = catalog.filter(startsOff).map(keyOf);
  expect(off.map((key) => key.split('.')[1]).sort()).toEqual(
    'delete_node delete_template recover_assets restore_block_state restore_deleted rollback_block rollback_document undo'.split(
      ' ',
    ),
  );
  for (const name of off) expect(await refusal(name)).toBe('action_disabled');
});

test.each([
  ['cut off', '{"format": 1, "permissions": {'],
  ['empty', ''],
  ['with a misspelt field', '{"format": 1, "permission": {}}'],
  ['with a misspelt switch', '{"format": 1, "actions": {"document.set-attr": false}}'],
  ['with an unknown level', '{"format": 1, "permissions": {"files": "no"}}'],
  ["with a notebook's name for its ID", '{"format": 1, "permissions": {"Diary": "none"}}'],
])('settings %s refuse agents', async (_, text) => {
  await workspace.writeText(SETTINGS_PATH, text);
  expect(await refusal('recovery.list_operations')).toBe('record_damaged');
});

test('settings saved with a BOM and CRLF hold, and those of a newer format refuse', async () => {
  await workspace.writeText(SETTINGS_PATH, '\ufeff{"format": 1,\r\n"permissions": {"files": "none"}}\r\n');
  expect(await refusal('file.list_templates')).toBe('permission_denied');
  await workspace.writeText(SETTINGS_PATH, '{"format": 2}');
  expect(await refusal('file.list_templates')).toBe('newer_format');
});

test('the CLI obeys the levels that were chosen, and nothing else', async () => {
  const id = await put();
  const rename = () => cliError('document', 'rename', '--id', id, '--title', 'Renamed');
  await configure({ permissions: { files: 'none' }, strict: true, actions: { 'document.rename': false } });
  expect(await rename()).toBeUndefined();
  expect(await cliError('file', 'list-templates')).toBe('permission_denied');
  await configure({ permissions: { [workspace.notebook]: 'rw' } });
  expect(await cliError('document', 'remove', '--id', id)).toBe('permission_denied');
  await workspace.writeText(SETTINGS_PATH, '{');
  expect(await rename()).toBe('record_damaged');
});

test('a move needs both notebooks, and a global version neither', async () => {
  const [id, other] = [await put(), await workspace.addNotebook('Other')];
  await allow();
  expect((await call('document.move', { fromIDs: [id], toID: other })).error).toMatchObject({ notebook: other });
  await configure({ permissions: { [workspace.notebook]: 'none', files: 'none' }, actions: ALL_ON });
  await workspace.api('repo/initRepoKey');
  const { node } = await call('timeline.create_node', { name: 'All', scope: 'global' });
  expect(await call('timeline.delete_node', { tag: node.tag })).toMatchObject({ success: true });
});

test("the App's switches are its own, and it has only its six actions", async () => {
  const version = await workspace.withHistory(b.doc('A', 'old'), b.doc('A', 'new'));
  const click = { fromApp: true, confirm: async () => true };
  expect(await refusal('timeline.rollback_document', version, click)).toBe('permission_denied');
  await allow({ actions: {}, appActions: { compare_node: false }, strict: true });
  expect(await refusal('timeline.compare_node', version, click)).toBe('action_disabled');
  expect(await refusal('timeline.restore_as_new', version, click)).toBe('action_disabled');
  expect(await refusal('timeline.compare_node', version)).toBeUndefined();
  expect(await refusal('timeline.rollback_document', version)).toBe('action_disabled');
  expect(await call('timeline.rollback_document', version, click)).toMatchObject({ success: true });
});

test('a confirmation that is declined, impossible or overtaken by an edit writes nothing', async () => {
  const root = b.doc('Plans', 'text');
  const id = await workspace.put(root);
  await allow({ trustClientPrompt: true });
  const before = await operationCount();
  const decline = vi.fn(async () => false);
  expect(await refusal('document.remove', { id }, { confirm: decline })).toBe('confirmation_declined');
  expect(decline.mock.calls).toEqual([
    [{ action: 'document.remove', summary: 'Remove "Plans"', subject: 'Plans', warnings: [] }],
  ]);
  const editMeanwhile = () => workspace.put({ ...root, Children: [b.p('more')] }).then(() => true);
  expect(await refusal('document.remove', { id }, { confirm: editMeanwhile })).toBe('state_changed');
  await allow();
  expect(await refusal('document.remove', { id }, {})).toBe('confirmation_required');
  expect([await operationCount(), await workspace.source(id)]).toEqual([before, expect.stringContaining('more')]);

  await allow({ trustClientPrompt: true });
  expect(await call('document.remove', { id }, {})).toMatchObject({ count: 1 });
  expect((await call('recovery.list_operations')).operations[0].by).toBe('agent');
});

test('strict mode wants a preflight, which holds once, and only while nothing changes', async () => {
  const id = await put();
  await allow({ strict: true });
  const confirm = vi.fn(async () => true);
  const prepare = async () => {
    const { requestId, expectedStructureHash } = await call('document.remove', { id, validateOnly: true }, { confirm });
    return { id, requestId, expectedStructureHash };
  };
  expect(await refusal('document.rename', { id, title: 'Mine' })).toBe('preflight_required');
  const stale = await prepare();
  await workspace.call('document.rename', { id, title: 'Changed' });
  const before = await operationCount();
  expect(await refusal('document.remove', stale, { confirm })).toBe('state_changed');

  const fresh = await prepare();
  const first = await call('document.remove', fresh, { confirm });
  expect(await call('document.remove', fresh, { confirm })).toEqual(first);
  expect([await operationCount(), confirm.mock.calls.length]).toEqual([before + 1, 1]);
});

test('a local path is named in the question, and may not be in the workspace', async () => {
  await workspace.writeText('data/assets/a.txt', 'a');
  const pack = (outputPath, options) =>
    refusal('file.export_resources', { paths: ['assets/a.txt'], outputPath }, options);
  const [zip, confirm] = [join(folder, 'a.zip'), vi.fn(async () => false)];
  expect(await pack(undefined, {})).toBeUndefined();
  expect(await pack(zip, { confirm })).toBe('confirmation_declined');
  expect([confirm.mock.calls[0][0].localPath, existsSync(zip)]).toEqual([{ path: zip, reads: false }, false]);
  expect(await pack(await absolutePath(workspace.kernel, SETTINGS_PATH))).toBe('permission_denied');
});

test('the question names where a link leads', async () => {
  const [target, link] = [join(folder, 'diary.txt'), join(folder, 'picture.png')];
  writeFileSync(target, 'Dear diary');
  symlinkSync(target, link);
  await allow();
  const confirm = vi.fn(async () => false);
  await call('file.upload_asset', { file: link }, { confirm });
  expect(confirm.mock.calls[0][0].localPath).toEqual({ path: target, reads: true });
});

testOnSiyuan('a link does not lead into the workspace', 'a workspace on disk', async () => {
  const link = join(folder, 'shortcut');
  symlinkSync(workspace.running.workspace, link, 'junction');
  await allow();
  expect(await refusal('file.upload_asset', { file: join(link, 'conf/conf.json') })).toBe('permission_denied');
  const extraction = { id: await put(), outputDir: join(link, 'archivist/new') };
  expect(await refusal('file.extract_doc', extraction)).toBe('permission_denied');
});

test('the size of a large upload is a setting', async () => {
  const file = join(folder, 'large.bin');
  writeFileSync(file, new Uint8Array(2 ** 20 + 1));
  await allow({ largeUploadMiB: 1 });
  expect((await call('file.upload_asset', { file })).error.message).toContain('over 1 MiB');
  expect(await refusal('file.upload_asset', { file, confirmLargeFile: true })).toBeUndefined();
});

test("SiYuan 3.8's agent gets the four tools, and a wrong call learns the right one", async () => {
  const tools = {};
  const registry = { addAgentCapability: (tool) => (tools[tool.name] = tool) };
  registerTools(registry, toolsOf(catalog), { kernel: workspace.kernel, caller: 'panel' }, async () => true);
  expect(Object.values(tools).flatMap(({ inputSchema }) => inputSchema.properties.action.enum)).toHaveLength(
    catalog.length,
  );
  const [id, { handler, actionEffects }] = [await put(), tools.document];
  const errorOf = async (args) => JSON.parse((await handler(args)).error).error;
  expect([actionEffects.get_doc.localWrite, actionEffects.remove.localWrite]).toEqual([false, true]);
  expect(JSON.parse((await handler({ action: 'get_doc', id, title: null })).result).title).toBe('Plans');
  expect((await errorOf({ action: 'remove', id })).type).toBe('permission_denied');
  expect((await errorOf({ action: 'undo' })).message).toContain('the tool recovery');
  expect((await errorOf({ action: 'get_outline' })).usage).toMatch(/^get_outline\(id\)/);
});

import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { SETTINGS_PATH } from '../../src/actions/settings';
import { newOperationId } from '../../src/journal/layout';
import { acquireLock } from '../../src/journal/lock';
import { removeFile, writeFile } from '../../src/kernel/files';
import { progressReporter } from '../../src/mcp/progress';
import { image, PNG } from '../assets/support';
import { testOnSiyuan, useWorkspace } from '../support/workspace';
import { allowAll, connect, SHOWS_APPS } from './client';

const workspace = useWorkspace();
const clients = [];

const allow = (others) => allowAll(workspace.kernel, [workspace.notebook], others);
const operationCount = async () => (await workspace.call('recovery.list_operations')).total;
const draft = () => workspace.withHistory(b.doc('Draft', 'Old words'), b.doc('Draft', 'New words'));
const retype = async (id) => workspace.put({ ...(await workspace.read(id)).root, Children: [b.p('Typed meanwhile')] });

async function start(options) {
  const agent = await connect(workspace.running, options);
  clients.push(agent.client);
  return agent;
}

async function expectNoWrite(id, attempt) {
  const state = async () => [await workspace.source(id), await operationCount()];
  const before = await state();
  const result = await attempt();
  expect(await state()).toEqual(before);
  return result;
}

beforeEach(() => allow());
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

describe.each([
  ['of 2025', false],
  ['of 2026', true],
])('with a client %s', (_, modern) => {
  test('the user is shown the plan, and only a yes writes', async () => {
    const args = await draft();
    const answers = ['decline', 'cancel', 'accept'];
    const { call, questions } = await start({ modern, answer: () => answers.shift() });
    const rollBack = () => call('timeline.rollback_document', args);
    for (let refusal = 0; refusal < 2; refusal++)
      expect((await expectNoWrite(args.documentId, rollBack)).error.type).toBe('confirmation_declined');
    expect(await rollBack()).toMatchObject({ success: true });
    expect(await workspace.source(args.documentId)).toContain('Old words');
    expect(questions).toEqual(Array(3).fill(expect.stringContaining('Restore "Draft" from version "Before"')));
  });

  test('an edit made while the question is open is kept', async () => {
    const args = await draft();
    const { call } = await start({ modern, answer: () => retype(args.documentId).then(() => 'accept') });
    expect((await call('timeline.rollback_document', args)).error.type).toBe('state_changed');
    expect(await workspace.source(args.documentId)).toContain('Typed meanwhile');
  });

  test("the App's tools are only for a client that shows apps", async () => {
    const [plain, host] = await Promise.all([start({ modern }), start({ modern, capabilities: SHOWS_APPS })]);
    const names = (await plain.client.listTools()).tools.map(({ name }) => name);
    expect(names.sort()).toEqual(['document', 'file', 'recovery', 'timeline']);
    await expect(plain.call('timeline_app_action.list_nodes', { scope: 'global' })).rejects.toThrow('There is no tool');
    const { tools } = await host.client.listTools();
    expect(tools.slice(4)).toMatchObject([
      { name: 'timeline_app', _meta: { ui: { resourceUri: 'ui://archivist/timeline.html' } } },
      { name: 'timeline_app_action', _meta: { ui: { visibility: ['app'] } } },
    ]);
    // A token of this list is about four characters.
    expect(JSON.stringify(tools).length).toBeLessThan(5000 * 4);
  });
});

testOnSiyuan("the question is in SiYuan's language", 'its language setting', async () => {
  const { appearance } = (await workspace.api('system/getConf')).conf;
  const { call, questions } = await start({ answer: () => 'decline' });
  const args = await draft();
  await workspace.api('setting/setAppearance', { ...appearance, lang: 'zh-CN' });
  try {
    await call('timeline.rollback_document', args);
    await call('file.extract_doc', { id: args.documentId, outputDir: 'somewhere' });
  } finally {
    await workspace.api('setting/setAppearance', appearance);
  }
  expect(questions).toEqual([
    expect.stringMatching(/^允许.*恢复文档：Draft/s),
    expect.stringMatching(/提取文档“Draft”.*将写入本机的 .*somewhere/s),
  ]);
});

test('an answer counts once', async () => {
  const args = await draft();
  const { client } = await start({ modern: true, answer: () => 'accept' });
  const send = (rest) =>
    client.callTool(
      { name: 'timeline', arguments: { action: 'rollback_document', ...args }, ...rest },
      { allowInputRequired: true },
    );
  const { requestState } = await send();
  const yes = { requestState, inputResponses: { confirmation: { action: 'accept', content: {} } } };
  expect((await send(yes)).structuredContent.success).toBe(true);
  await retype(args.documentId);
  expect((await expectNoWrite(args.documentId, () => send(yes))).structuredContent.error.type).toBe(
    'confirmation_required',
  );
});

test('the App does not open on a version that is not there', async () => {
  const { documentId } = await draft();
  const { client } = await start({ capabilities: SHOWS_APPS });
  const { structuredContent } = await client.callTool({ name: 'timeline_app', arguments: { documentId, tag: 'no' } });
  expect(structuredContent.error.type).toBe('node_not_found');
});

test('a client that cannot ask is refused, until the user trusts its own prompt', async () => {
  const args = await draft();
  const { call } = await start({ capabilities: { elicitation: { url: {} } } });
  const refusal = await expectNoWrite(args.documentId, () => call('timeline.rollback_document', args));
  expect(refusal.error.type).toBe('confirmation_required');
  await allow({ trustClientPrompt: true });
  expect(await call('timeline.rollback_document', args)).toMatchObject({ success: true });
});

test('in strict mode, a plan is committed once, by whichever process, and not after a change', async () => {
  await allow({ strict: true });
  const [one, other] = [await draft(), await draft()];
  const first = await start({ answer: () => 'accept' });
  expect((await first.call('timeline.rollback_document', one)).error.type).toBe('preflight_required');
  const plan = async (args) => {
    const { requestId, expectedStructureHash } = await expectNoWrite(args.documentId, () =>
      first.call('timeline.rollback_document', { ...args, validateOnly: true }),
    );
    return { ...args, requestId, expectedStructureHash };
  };
  const [planned, outdated] = [await plan(one), await plan(other)];
  await first.client.close();

  const second = await start({ answer: () => 'accept' });
  const outcome = await second.call('timeline.rollback_document', planned);
  expect(outcome.success).toBe(true);
  await second.client.close();

  await retype(one.documentId);
  await retype(other.documentId);
  const third = await start({ answer: () => 'accept' });
  const attempt = (args) => expectNoWrite(args.documentId, () => third.call('timeline.rollback_document', args));
  expect(await attempt(planned)).toEqual(outcome);
  expect((await attempt({ ...outdated, requestId: planned.requestId })).error.type).toBe('idempotency_conflict');
  expect((await attempt(outdated)).error.type).toBe('state_changed');
});

test('by default an agent only reads, and a wrong call learns the right one', async () => {
  await removeFile(workspace.kernel, SETTINGS_PATH);
  const { documentId: id, tag } = await draft();
  const { client, call } = await start();
  expect((await call('document.get_doc', { id })).content).toContain('New words');
  expect((await call('document.rename', { id, title: 'Mine' })).error.type).toBe('permission_denied');
  expect((await call('timeline.rollback_document', { documentId: id, tag })).error.type).toBe('action_disabled');
  expect((await call('timeline.compare_node', { id })).error.message).toContain('compare_node takes documentId, tag');
  expect(await client.callTool({ name: 'timeline' })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('list_nodes') }],
  });
});

test('long work reports progress, and a cancelled write writes nothing', async () => {
  const { documentId: id } = await draft();
  const { client, call } = await start();
  const reports = [];
  // As the SDK's own `onprogress` drops a report that arrives together with the result.
  client.setNotificationHandler('notifications/progress', ({ params }) => void reports.push(params));
  await client.callTool({ name: 'file', arguments: { action: 'audit_assets' }, _meta: { progressToken: 'audit' } });
  await expect
    .poll(() => reports[0])
    .toEqual({ progressToken: 'audit', progress: expect.any(Number), total: expect.any(Number) });

  const count = await operationCount();
  const lock = await acquireLock(workspace.kernel, newOperationId(Date.now()));
  const stop = new AbortController();
  const renaming = call('document.rename', { id, title: 'Never' }, { signal: stop.signal });
  await call('document.lookup', { id });
  stop.abort();
  await expect(renaming).rejects.toThrow();
  await call('document.lookup', { id });
  await lock.release();
  await call('document.set_attr', { id, attrs: { memo: 'Later' } });
  await client.close();
  expect(await workspace.source(id)).not.toContain('Never');
  expect(await operationCount()).toBe(count + 1);
});

test('progress rises through the phases of an action', async () => {
  const sent = [];
  const notify = async ({ params }) => sent.push([params.progress, params.total]);
  const report = progressReporter({ mcpReq: { _meta: { progressToken: 0 }, notify } });
  for (const [done, total] of [
    [2, 2],
    [1, 5],
  ]) {
    report(done, total);
    await new Promise((resolve) => setTimeout(resolve, 120));
  }
  expect(sent).toEqual([
    [2, 2],
    [3, 7],
  ]);
});

test('a result too large for a message is refused, and the connection lives on', async () => {
  await writeFile(
    workspace.kernel,
    'data/assets/huge.png',
    new Uint8Array(Buffer.concat([PNG, Buffer.alloc(8 * 2 ** 20)])),
  );
  const id = await workspace.put(b.doc('Poster', image('assets/huge.png')));
  const { call } = await start();
  expect((await call('file.read_image', { id, path: 'assets/huge.png' })).error).toEqual({
    type: 'limit_exceeded',
    message: expect.stringMatching(/image may have about 7 MiB.*extract_doc/),
  });
  expect((await call('file.get_doc_assets', { id })).count).toBe(1);
});

test('the prompt and the resource teach the same workflow', async () => {
  const { client } = await start();
  const [{ content }] = (await client.getPrompt({ name: 'siyuan_timeline' })).messages;
  const [{ text }] = (await client.readResource({ uri: 'siyuan://skills/siyuan-mcp-timeline' })).contents;
  expect(content.text).toContain('validateOnly');
  expect(text).toContain(content.text);
});

test('the command explains itself, and refuses a wrong start on stderr alone', async () => {
  expect((await workspace.cli(['mcp', '--help'])).stdout).toContain('Usage: archivist mcp');
  expect(await workspace.cli(['--url', 'nowhere', 'mcp'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('is not an address'),
  });
});

import { afterAll, describe, expect, test } from 'vitest';
import { undoOperation } from '../../src/actions/undo';
import { parseDocument } from '../../src/blocks/document';
import { blockIds } from '../../src/blocks/ids';
import { catalog } from '../../src/catalog';
import { toBytes } from '../../src/common/bytes';
import * as assetPanel from '../../src/features/assets/panel-actions';
import { linkNode } from '../../src/features/timeline/actions';
import { listOperations } from '../../src/journal/operations';
import { indexedIds } from '../../src/kernel/documents';
import { documentIdAt } from '../../src/kernel/paths';
import { notebookSettingsPath, ranksPath } from '../../src/kernel/sorting';
import { flush } from '../../src/kernel/system';
import { listFilesUnder } from '../../src/kernel/walk';
import { onSiyuan, useWorkspace } from '../support/workspace';
import { FAULTS, Trap, writeHere } from './faults';
import { NEED_SIYUAN, SCENES } from './scenes';

// Every write is cut off in every way. `npm run faults` does so at each request in turn, and the suite at a sample.

const EXHAUSTIVE = import.meta.env.MODE === 'exhaustive';

const WRITES = new Map(
  [...catalog, ...Object.values(assetPanel), linkNode]
    .filter(({ writes }) => writes)
    .map((action) => [`${action.tool}.${action.name}`, action]),
);
const TITLES = Object.values(SCENES).flatMap(Object.keys);
const actionOf = (title) => WRITES.get(title.split(',')[0]);

const tried = {};
afterAll(() => void (EXHAUSTIVE && process.stdout.write(`Faults tried: ${JSON.stringify(tried, undefined, 2)}\n`)));

test('every write has a scene', () => expect(new Set(TITLES.map(actionOf))).toEqual(new Set(WRITES.values())));

/** SiYuan's own state, and the hidden file that a template passes through, which a crash can leave behind. */
const NOT_THE_USERS = /^data\/(\.|storage\/[^/]+$|storage\/av\/blocks|assets\/ocr-texts|templates\/\.archivist-)/;

/** Every file that is the user's, with its content. */
async function contentsOf(workspace) {
  const { kernel, notebook } = workspace;
  await flush(kernel);
  const files = await listFilesUnder(kernel, ['data', 'archivist/versions', 'repo/refs/tags']);
  const paths = [...files.map(({ path }) => path), ranksPath(notebook), notebookSettingsPath(notebook)];
  const entries = await Promise.all(paths.map(async (path) => [path, await workspace.readText(path)]));
  return Object.fromEntries(entries.filter(([path, text]) => text !== undefined && !NOT_THE_USERS.test(path)));
}

/** What a write has changed, without the IDs and times that differ each time that it is made. */
function changesBetween(before, after) {
  const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  const steady = (path) =>
    [...`${path} ${after[path]}`.replace(/\d{14}(-\w{7})?|[\da-f]{12,}|\d{4}-\d\d-\d\d|\d\d:\d\d(:\d\d)?/g, '')]
      .sort()
      .join('');
  return changed.map(steady).sort();
}

/** A file that the kernel does not know of cannot be opened or found. */
async function expectIndexed(workspace, contents, why) {
  const paths = Object.keys(contents).filter(documentIdAt);
  const ids = paths.flatMap((path) => [...blockIds(parseDocument(toBytes(contents[path])))]).sort();
  expect((await indexedIds(workspace.kernel, ids)).sort(), why).toEqual(ids);
  if (!onSiyuan) return;
  const stmt = `SELECT DISTINCT 'data/' || box || path AS file FROM blocks WHERE type = 'd' LIMIT 1000`;
  const inSql = async () => (await workspace.sql(stmt)).map(({ file }) => file).sort();
  await expect.poll(inSql, { message: why, timeout: 10_000 }).toEqual(paths.sort());
}

/** Makes the write once with no fault, to learn what it does. */
async function rehearse(workspace, title, scene) {
  const prepared = await scene(workspace);
  const args = typeof prepared === 'function' ? prepared : () => prepared;
  const before = await contentsOf(workspace);
  const traps = [new Trap(), new Trap(Infinity, true)];
  const { operationId } = await writeHere(workspace, actionOf(title), await args(), (request) =>
    traps[0].pass({ ...request, send: () => traps[1].pass(request) }),
  );
  const changes = changesBetween(before, await contentsOf(workspace));
  expect(changes).not.toEqual([]);
  await writeHere(workspace, undoOperation, { operationId });
  return { args, changes, steps: traps[0].routes, requests: traps[1].routes };
}

/** Says whether the write got as far as the fault. */
async function tryFault(workspace, action, { args, changes, before }, { write, everyRequest }, at) {
  const known = (await listOperations(workspace.kernel)).length;
  const trap = new Trap(at, everyRequest);
  const outcome = await write(workspace, action, await args(), trap);
  const why = `after a fault at ${at}, ${trap.sprung}`;
  await workspace.expireLock();

  const operations = await listOperations(workspace.kernel);
  const recorded = operations.length > known ? operations[0] : undefined;
  if (outcome) expect(recorded?.state, why).toBe('done');
  if (recorded?.state === 'done') {
    const contents = await contentsOf(workspace);
    expect(changesBetween(before, contents), why).toEqual(changes);
    await expectIndexed(workspace, contents, why);
  }
  if (recorded) {
    const { warnings } = await writeHere(workspace, undoOperation, { operationId: recorded.operationId });
    expect(
      warnings.map(({ type }) => type),
      why,
    ).not.toContain('left_alone');
  }
  expect(await contentsOf(workspace), why).toEqual(before);
  await expectIndexed(workspace, before, why);
  return trap.sprung !== undefined;
}

/** The requests to strike. The sample is spread over the writes, and thinner where a try takes long. */
function pointsFor(title, fault, routes) {
  const all = [...routes.keys()];
  if (EXHAUSTIVE) return all;
  if (title === 'document.create_daily_note') return [routes.indexOf('/api/filetree/createDailyNote')];
  const turn = TITLES.indexOf(title) + Object.values(FAULTS).indexOf(fault);
  if (onSiyuan || fault.slow) return turn % (fault.slow ? 13 : 5) === 0 ? [all.length - 3 - (turn % 3)] : [];
  return all.filter((index) => (index + turn) % (fault.everyRequest ? 6 : 3) === 0);
}

describe.each(Object.entries(SCENES))('%s', (_, scenes) => {
  const workspace = useWorkspace();

  describe.each(Object.entries(scenes))('%s', (title, scene) => {
    const action = actionOf(title);
    const faults = Object.entries(FAULTS).filter(([, { needsCli }]) => !needsCli || catalog.includes(action));
    let rehearsal;

    test.for(faults)('is whole or can be rolled back when %s', { timeout: 900_000 }, async ([name, fault], context) => {
      if (!onSiyuan && NEED_SIYUAN.includes(title)) context.skip('needs SiYuan to read Markdown');
      const { steps, requests, ...expected } = await (rehearsal ??= rehearse(workspace, title, scene));
      expected.before = await contentsOf(workspace);
      for (const at of pointsFor(title, fault, fault.everyRequest ? requests : steps))
        if (await tryFault(workspace, action, expected, fault, at)) tried[name] = (tried[name] ?? 0) + 1;
    });
  });
});

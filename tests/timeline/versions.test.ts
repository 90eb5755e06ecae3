import { describe, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { listFolder } from '../../src/kernel/files';
import { linkNode } from '../../src/features/timeline/actions';
import { intercepted, nextSecond, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

const versionsOf = async (documentId) => (await workspace.call('timeline.list_versions', { documentId })).versions;
const nodesOf = async (documentId) => (await workspace.call('timeline.list_nodes', { scope: 'all', documentId })).nodes;
const oldText = async (documentId, tag) =>
  (await workspace.changes(documentId, tag)).map((change) => change.old.markdown);

/** A document of one paragraph, and a way to change its text in a second of its own. */
async function draft(text) {
  const paragraph = b.p(text);
  const root = b.doc('Draft', paragraph);
  const write = async (next, attributes = {}) => {
    await nextSecond();
    await workspace.put(b.withAttributes(b.replace(root, paragraph.ID, b.edited(paragraph, b.p(next))), attributes));
  };
  return { documentId: await workspace.put(root), write };
}

async function snapshot(memo, ...tags) {
  await nextSecond();
  await workspace.api('repo/createSnapshot', { memo });
  for (const name of tags)
    await workspace.api('repo/tagSnapshot', { id: await workspace.readText('repo/refs/latest'), name });
}

describe('with no repo key', () => {
  test('a name keeps every character, saving twice gives two versions, and the document is untouched', async () => {
    const { documentId } = await draft('text');
    const before = await workspace.source(documentId);
    const name = ' v1: 初稿/终稿 <b>"\\\' 🙂\n';
    const tags = [await workspace.save(documentId, name), await workspace.save(documentId, name)];
    expect(await nodesOf(documentId)).toMatchObject(tags.toReversed().map((tag) => ({ tag, name, scope: 'document' })));
    expect(await workspace.source(documentId)).toBe(before);
  });

  test('a workspace version explains that it needs a key, and none is made', async () => {
    await expect(workspace.call('timeline.create_node', { name: 'All', scope: 'global' })).rejects.toMatchObject({
      type: 'repo_key_missing',
    });
    expect((await workspace.api('system/getConf')).conf.repo.key).toBeFalsy();
  });

  test('renaming keeps the tag, and deleting can be undone', async () => {
    const { documentId, write } = await draft('one');
    const tag = await workspace.save(documentId, 'Old name');
    await write('two');
    await workspace.call('timeline.rename_node', { tag, documentId, name: 'New name' });
    await expect(workspace.call('timeline.delete_node', { tag })).rejects.toThrow(`belongs to document ${documentId}`);
    const { operationId, snapshotRetained } = await workspace.call('timeline.delete_node', { tag, documentId });
    expect([snapshotRetained, await nodesOf(documentId)]).toEqual([true, []]);

    await workspace.call('recovery.undo', { operationId });
    expect(await nodesOf(documentId)).toMatchObject([{ tag, name: 'New name' }]);
    expect(await oldText(documentId, tag)).toEqual(['one']);
  });

  test('a long file history is listed whole, also where WebDAV is blocked, and each copy can be compared', async () => {
    const paragraph = b.p('now');
    const root = b.doc('Long past', paragraph);
    const documentId = await workspace.put(root);
    for (let minute = 0; minute < 55; minute++) {
      const copy = { ...root, Children: [b.edited(paragraph, b.p(`minute ${minute}`))] };
      const folder = `history/2020-01-02-03${String(minute).padStart(2, '0')}00-update`;
      await workspace.writeText(`${folder}/${workspace.notebook}/${documentId}.sy`, JSON.stringify(copy));
    }
    const blocked = intercepted(workspace.running, ({ route }) =>
      route.startsWith('/webdav/') ? { status: 405, body: new Uint8Array() } : undefined,
    );
    for (const kernel of [blocked, workspace.kernel]) {
      const { versions, total } = await workspace.call('timeline.list_versions', { documentId }, kernel);
      expect([total, versions[0].created]).toEqual([55, new Date(2020, 0, 2, 3, 54).getTime()]);
      expect(JSON.stringify(await workspace.changes(documentId, versions[4].tag))).toContain('minute 50');
    }
  });

  test('file history is listed, and copies that differ only in time or folding count as one', async () => {
    const { documentId, write } = await draft('one');
    for (const [text, attributes] of [['one'], ['one', { updated: '20300101000000', fold: '1' }], ['two']]) {
      await write(text, attributes);
      await workspace.api('history/createDocHistory', { id: documentId });
    }
    await expect
      .poll(() => versionsOf(documentId))
      .toMatchObject([{ source: 'history', changes: 1 }, { source: 'history' }]);
    const [newer, older] = await versionsOf(documentId);
    expect(await oldText(documentId, older.tag)).toEqual(['one']);
    const between = await workspace.call('timeline.compare_node', { documentId, tag: older.tag, laterTag: newer.tag });
    expect(between.changes).toMatchObject([{ current: { markdown: 'two' }, rollbackable: false }]);
  });
});

describe('with a repo key', () => {
  test('a document version outlives a change of key', async () => {
    await workspace.api('repo/initRepoKey');
    const { documentId, write } = await draft('kept');
    const { node } = await workspace.call('timeline.create_node', { name: 'Safe', scope: 'document', documentId });
    expect(await workspace.readText(`repo/refs/tags/${node.tag}`)).toBe(node.snapshotId);
    await write('changed');
    await workspace.api('repo/initRepoKey');
    expect(await oldText(documentId, node.tag)).toEqual(['kept']);
  });

  test('workspace versions saved right after each edit each hold their own text, across a move and a purge', async () => {
    const paragraph = b.p('');
    const root = b.doc('Quick', paragraph);
    const tags = [];
    for (const text of ['one', 'two', 'three']) {
      await workspace.put(b.replace(root, paragraph.ID, b.edited(paragraph, b.p(text))));
      tags.push((await workspace.call('timeline.create_node', { name: text, scope: 'global' })).node.tag);
    }
    await workspace.api('filetree/moveDocsByID', { fromIDs: [root.ID], toID: await workspace.addNotebook('Other') });
    await workspace.api('repo/purgeRepo');
    expect(await Promise.all(tags.map((tag) => oldText(root.ID, tag)))).toEqual([['one'], ['two'], []]);

    const newer = await workspace.put(b.doc('Newer', 'x'));
    await expect(workspace.changes(newer, tags[0])).rejects.toMatchObject({ type: 'not_in_version' });
    expect(await versionsOf(newer)).toEqual([]);
    for (const tag of tags) await workspace.call('timeline.delete_node', { tag });
  });

  test('one list holds every source, newest first, and each tag compares', async () => {
    const { documentId, write } = await draft('in a snapshot');
    await snapshot('automatic');
    await write('in a tagged snapshot');
    await snapshot('by hand', 'My tag');
    await write('in file history');
    await workspace.api('history/createDocHistory', { id: documentId });
    await write('in a named version');
    const tag = await workspace.save(documentId);
    await write('in the journal');
    await workspace.call('timeline.rollback_document', { documentId, tag });
    await write('now');

    await expect
      .poll(async () => (await versionsOf(documentId)).map((version) => version.source))
      .toEqual(['operation', 'named', 'history', 'tagged', 'snapshot']);
    const texts = await Promise.all((await versionsOf(documentId)).map((version) => oldText(documentId, version.tag)));
    expect(texts.flat()).toEqual([
      'in the journal',
      'in a named version',
      'in file history',
      'in a tagged snapshot',
      'in a snapshot',
    ]);
    await workspace.call('timeline.delete_node', { tag: 'My tag' });
  });

  test("Sisyphus's nodes are listed under their real names, restored, linked and made global", async () => {
    const { documentId, write } = await draft('first');
    const own = `sisyphustimeline_${documentId}_v1初稿终稿`;
    const others = [
      'sisyphustimeline_20200101000000-aaaaaaa_other',
      'sisyphustimelineroot',
      'sisyphustimelineOld',
      'sisyphustimelineOlder',
    ];
    await snapshot('Before submission 2.0', own, 'sisyphustimeline_global_Beforesubmission20', ...others);
    const index = JSON.stringify([
      { name: 'v1: 初稿/终稿', tag: own, snapshotId: 'x' },
      { name: 'From another device', tag: 'gone' },
      7,
    ]);
    await write('second', { 'custom-sisyphus-timeline': index });
    const names = async () => (await nodesOf(documentId)).map(({ scope, name }) => `${scope} ${name}`).sort();
    expect(await names()).toEqual(['document v1: 初稿/终稿', 'global Before submission 2.0']);

    await workspace.call('timeline.rollback_document', { documentId, tag: own });
    expect(await workspace.source(documentId)).toMatch(/custom-sisyphus-timeline.*first/);

    const context = { kernel: workspace.kernel, caller: 'panel' };
    await linkNode.run(context, { tag: 'sisyphustimelineOld', documentId });
    await linkNode.run(context, { tag: 'sisyphustimelineOlder' });
    expect(await names()).toEqual([
      'document Old',
      'document v1: 初稿/终稿',
      'global Before submission 2.0',
      'global Older',
    ]);
    await workspace.call('timeline.delete_node', { tag: 'sisyphustimelineOld', documentId });
    expect(await workspace.readText('repo/refs/tags/sisyphustimelineOld')).toBeDefined();
  });

  test('one attribute among 200 changed plugin files is one change, and looking makes no snapshot', async () => {
    const { documentId, write } = await draft('text');
    const { node } = await workspace.call('timeline.create_node', { name: 'Quiet', scope: 'global' });
    await write('text', { 'custom-state': 'done' });
    await Promise.all(
      Array.from({ length: 200 }, (_, index) => workspace.writeText(`data/storage/petal/other/${index}.json`, '{}')),
    );
    const snapshots = await listFolder(workspace.kernel, 'repo/indexes');
    await versionsOf(documentId);
    expect(await workspace.changes(documentId, node.tag)).toMatchObject([
      { details: [{ name: 'custom-state', old: '', current: 'done' }] },
    ]);
    expect(await listFolder(workspace.kernel, 'repo/indexes')).toEqual(snapshots);
  });
});

import { expect } from 'vitest';
import * as b from '../../demo/build-blocks';
import { textOf } from '../../src/blocks/content';
import { childBlocks } from '../../src/blocks/node';
import { pauseEditors, tellWindows } from '../../src/journal/pause';
import { useBrowser } from '../support/browser-tests';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const browserTest = useBrowser(workspace);

const saved = (id) => async () => childBlocks((await workspace.read(id)).root).map(textOf);

async function documentInUse(open) {
  const [other, typed] = [b.p('old'), b.p('typed:')];
  const history = await workspace.withHistory(
    b.doc('Busy', other, typed),
    b.doc('Busy', b.edited(other, b.p('new')), typed),
  );
  const app = await open();
  await app.openDocument(history.documentId);
  await app.clickInto(typed.ID);
  const [{ changeKey }] = await workspace.changes(history.documentId, history.tag);
  return { ...history, app, other, typed, changeKey };
}

/** Types about thirty keys a second until the work is done and a little longer. Gives what it typed. */
async function typeDuring(app, work) {
  let deadline = Infinity;
  const done = work.finally(() => (deadline = Date.now() + 1000));
  let text = '';
  for (let index = 0; Date.now() < deadline; index++) {
    const key = 'abcdefghijklmnopqrstuvwxyz'[index % 26];
    await app.page.keyboard.type(key, { delay: 30 });
    text += key;
  }
  await done;
  return text;
}

browserTest('typing fast while the CLI restores another block, again and again, loses no key', async (open) => {
  const { app, documentId, tag, changeKey, other } = await documentInUse(open);
  const restoreThrice = async () => {
    for (let round = 0; round < 3; round++) {
      const args = [
        'timeline',
        'rollback-block',
        '--document-id',
        documentId,
        '--tag',
        tag,
        '--change-key',
        changeKey,
        '--json',
      ];
      expect(JSON.parse((await workspace.cli(args)).stdout)).toMatchObject({ success: true });
      if (round === 2) return;
      await expect.poll(() => app.block(other.ID).textContent()).toContain('old');
      await workspace.api('block/updateBlock', { id: other.ID, dataType: 'markdown', data: 'new' });
    }
  };
  const text = await typeDuring(app, restoreThrice());
  await expect.poll(saved(documentId)).toEqual(['old', `typed:${text}`]);
  expect(await app.block(other.ID).textContent()).toContain('old');
  expect(await app.page.locator('.b3-dialog').count()).toBe(0);
});

browserTest('typing loses no key while another window restores', async (open) => {
  const { app, documentId } = await documentInUse(open);
  const second = await open();
  await second.openDocument(documentId);
  await second.command('Compare with the last version');
  const restore = second.page.locator('.archivist-change').first().getByRole('button', { name: 'Restore' });
  await restore.waitFor();
  const text = await typeDuring(
    app,
    second.confirm(restore).then(() => second.toast('Restored').waitFor()),
  );
  await expect.poll(saved(documentId)).toEqual(['old', `typed:${text}`]);
});

browserTest('two windows type and restore while the CLI writes, all at once, and nothing is lost', async (open) => {
  const [byCli, byWindow, first, second] = [b.p('old A'), b.p('old B'), b.p('first:'), b.p('second:')];
  const { documentId, tag } = await workspace.withHistory(
    b.doc('Shared', byCli, byWindow, first, second),
    b.doc('Shared', b.edited(byCli, b.p('new A')), b.edited(byWindow, b.p('new B')), first, second),
  );
  const [{ changeKey }] = await workspace.changes(documentId, tag);
  const [one, two] = [await open(), await open()];
  for (const app of [one, two]) await app.openDocument(documentId);
  await one.clickInto(first.ID);
  await two.command('Compare with the last version');
  const restore = two.page.locator('.archivist-change', { hasText: 'B' }).getByRole('button', { name: 'Restore' });
  await restore.waitFor();

  const succeeds = async (...args) =>
    expect(JSON.parse((await workspace.cli([...args, '--json'])).stdout)).toMatchObject({ success: true });
  const marks = ['custom-a', 'custom-b', 'custom-c', 'custom-d'];
  const scripts = (async () => {
    await succeeds('timeline', 'rollback-block', '--document-id', documentId, '--tag', tag, '--change-key', changeKey);
    for (const mark of marks) await succeeds('document', 'set-attr', '--id', documentId, '--attrs', `{"${mark}":"1"}`);
  })();
  const inSecond = (async () => {
    await two.confirm(restore);
    await two.toast('Restored').waitFor();
    await two.openDocument(documentId);
    await two.clickInto(second.ID);
    return typeDuring(two, scripts);
  })();
  const [inFirst] = await Promise.all([typeDuring(one, inSecond), scripts]);

  await expect.poll(saved(documentId)).toEqual(['old A', 'old B', `first:${inFirst}`, `second:${await inSecond}`]);
  expect(Object.keys((await workspace.read(documentId)).root.Properties)).toEqual(expect.arrayContaining(marks));
});

browserTest('a paused editor says so, and plays back text, editing keys and an input method in order', async (open) => {
  const { app, documentId } = await documentInUse(open);
  const { keyboard } = app.page;
  await keyboard.type('1');
  const pause = await pauseEditors(workspace.kernel);
  expect(await saved(documentId)()).toEqual(['new', 'typed:1']);
  await app.page.locator('[data-archivist-paused]').first().waitFor();

  await keyboard.type('2x');
  await keyboard.press('Backspace');
  await keyboard.press('Enter');
  await keyboard.type('ac');
  await keyboard.press('ArrowLeft');
  const devTools = await app.page.context().newCDPSession(app.page);
  await devTools.send('Input.imeSetComposition', { text: 'zhong', selectionStart: 5, selectionEnd: 5 });
  expect(await saved(documentId)()).toEqual(['new', 'typed:1']);
  await pause.resume();
  await keyboard.insertText('中');
  await expect.poll(saved(documentId)).toEqual(['new', 'typed:12', 'a中c']);
});

browserTest('a window resumes by itself when the writer has died', async (open) => {
  const { app, documentId } = await documentInUse(open);
  await tellWindows(workspace.kernel, { type: 'pause', id: 'dead' });
  await app.page.locator('[data-archivist-paused]').first().waitFor();
  await app.page.keyboard.type('still here');
  await expect.poll(saved(documentId)).toEqual(['new', 'typed:still here']);
});

/** Types while the editors are paused and the document is rewritten under them. */
async function whilePaused(documentId, type, rewrite = (root) => root) {
  const pause = await pauseEditors(workspace.kernel);
  await type();
  await workspace.put(rewrite((await workspace.read(documentId)).root));
  await pause.resume([documentId]);
  await workspace.api('ui/reloadProtyle', { id: documentId });
}

browserTest('a click during the pause says where the next keys go, and keys keep their modifiers', async (open) => {
  const { app, documentId, other } = await documentInUse(open);
  const { keyboard } = app.page;
  await whilePaused(documentId, async () => {
    await keyboard.type('1 word');
    await keyboard.press('Control+Backspace');
    await keyboard.type('2');
    await app.clickInto(other.ID);
    await keyboard.press('Shift+Home');
    await keyboard.type('replaced');
  });
  await expect.poll(saved(documentId)).toEqual(['replaced', expect.stringMatching(/^typed:1\s2$/)]);
});

browserTest('keys for a block that the restore removes get a paragraph of their own', async (open) => {
  const { app, documentId, typed } = await documentInUse(open);
  await whilePaused(
    documentId,
    () => app.page.keyboard.type('XYZ'),
    (root) => b.replace(root, typed.ID),
  );
  await expect.poll(saved(documentId)).toEqual(['new', 'XYZ']);
});

browserTest('keys reach an item that was typed beside the one that the editor is zoomed into', async (open) => {
  const zoomed = b.item('two');
  const documentId = await workspace.put(b.doc('Zoomed', b.list('one', zoomed)));
  const app = await open();
  const { keyboard } = app.page;
  await app.openDocument(documentId);
  await app.clickInto(zoomed.ID);
  await app.block(zoomed.ID).locator('.protyle-action').click();
  await expect.poll(() => app.page.locator('.protyle-wysiwyg .li').count()).toBe(1);
  await app.clickInto(zoomed.ID);
  await keyboard.press('Enter');
  await keyboard.type('ab');
  await whilePaused(documentId, () => keyboard.type('cd'));
  await expect.poll(saved(documentId)).toEqual(['one\ntwo\nabcd']);
});

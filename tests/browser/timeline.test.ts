import { expect } from 'vitest';
import * as b from '../../demo/build-blocks';
import { listFolder } from '../../src/kernel/files';
import { useBrowser } from '../support/browser-tests';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const browserTest = useBrowser(workspace);

const textOf = (locator) => async () => (await locator.textContent()).replaceAll('\u200b', '');

async function openComparison(app, documentId) {
  await app.openDocument(documentId);
  await app.command('Compare with the last version');
  await app.page.locator('.archivist-change').first().waitFor();
}

browserTest(
  'type, save a version, edit, compare, restore a block on a button that does not move, and undo',
  async (open) => {
    const paragraph = b.p('Start');
    const documentId = await workspace.put(b.doc('Journey', b.h(2, 'Methods'), paragraph, 'Other'));
    const app = await open();
    const { page } = app;
    await app.openDocument(documentId);
    await app.command('Open the timeline');
    await page.getByText('No versions yet.').waitFor();

    await app.clickInto(paragraph.ID);
    await page.keyboard.type(' of the day');
    await page.locator('.archivist-dock').getByRole('button', { name: 'Save' }).click();
    await page.getByLabel('Name', { exact: true }).fill('<b>Morning</b>');
    await page.keyboard.press('Enter');
    await app.toast('Saved “<b>Morning</b>”').waitFor();
    await page.locator('.b3-dialog').waitFor({ state: 'detached' });

    await page.locator('.archivist-version', { hasText: '<b>Morning</b>' }).click();
    await page.getByText('Nothing differs.').waitFor();
    await app.clickInto(paragraph.ID);
    await page.keyboard.type(' and night');
    await expect
      .poll(() => page.locator('.archivist-change .archivist-rendered ins').allTextContents())
      .toEqual([' and night']);
    expect(await app.accessibilityFaults()).toEqual([]);

    const restore = page.locator('.archivist-change').getByRole('button', { name: 'Restore' });
    const note = page.locator('.archivist-overlays [aria-live] div');
    const place = await restore.boundingBox();
    const [x, y] = [place.x + place.width / 2, place.y + place.height / 2];
    await page.mouse.dblclick(x, y);
    expect(await note.textContent()).toContain('in “Methods”');
    await page.keyboard.press('Escape');
    await note.waitFor({ state: 'detached' });
    expect(await workspace.source(documentId)).toContain('and night');

    await page.mouse.click(x, y);
    await note.waitFor();
    await page.waitForTimeout(550);
    expect(await restore.boundingBox()).toEqual(place);
    await page.mouse.click(x, y);
    await expect.poll(textOf(app.block(paragraph.ID))).toBe('Start of the day');
    await page.getByText('Nothing differs.').waitFor();

    await app.toast('Restored 1 change').getByRole('button', { name: 'Undo' }).click();
    await expect.poll(textOf(app.block(paragraph.ID))).toBe('Start of the day and night');
  },
);

browserTest('a version saved by hotkey right after typing has the last key', async (open) => {
  const paragraph = b.p('A');
  const documentId = await workspace.put(b.doc('Hotkey', paragraph));
  const app = await open();
  await app.openDocument(documentId);
  await app.page.evaluate(() => {
    window.siyuan.ws.app.plugins[0].commands.find((command) => command.langKey === 'saveVersion').customHotkey = '⌥⇧9';
  });
  await app.clickInto(paragraph.ID);
  await app.page.keyboard.type('bcd');
  await app.page.keyboard.press('Alt+Shift+9');
  await app.page.locator('form.archivist input:focus').waitFor();
  await app.page.keyboard.press('Enter');
  await app.toast('Saved').waitFor();
  const [{ tag }] = (await workspace.call('timeline.list_nodes', { scope: 'document', documentId })).nodes;
  expect(await workspace.readText(`archivist/versions/${documentId}/${tag}/document.sy`)).toContain('"Abcd"');
});

browserTest('keys step through changes, kinds filter them, and ticked ones restore together', async (open) => {
  const blocks = Array.from({ length: 300 }, (_, index) => b.p(`Line ${index}`));
  const later = blocks.map((block, index) => (index % 10 === 0 ? b.edited(block, b.p(`Row ${index}`)) : block));
  const { documentId, tag } = await workspace.withHistory(
    b.doc('Long', ...blocks),
    b.doc('Long', ...later, 'Appendix'),
  );
  const app = await open();
  const { page } = app;
  await openComparison(app, documentId);
  expect(await page.locator('.archivist-change').count()).toBeLessThan(20);

  const focused = page.locator('.archivist-change:focus');
  await page.keyboard.press('j');
  await expect.poll(textOf(focused)).toContain('LineRow 0');
  await page.getByRole('checkbox').first().check();
  await page.keyboard.press('k');
  await expect.poll(textOf(focused)).toContain('Appendix');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await page.getByRole('button', { name: 'Edited 30' }).click();
  await expect.poll(() => page.locator('.archivist-change').count()).toBe(1);

  await app.confirm(page.getByRole('button', { name: 'Restore selected' }));
  await app.toast('Restored 2 changes').waitFor();
  expect((await workspace.call('timeline.compare_node', { documentId, tag })).stats).toMatchObject({
    modified: 29,
    added: 0,
  });

  await app.command('Undo the last operation');
  await page.locator('.b3-dialog').getByText('Restore 2 changes in "Long"').waitFor();
  await page.keyboard.press('Enter');
  await app.toast('Undone').waitFor();
  await app.confirm(page.getByRole('button', { name: 'Restore all' }));
  await page.getByText('Nothing differs.').waitFor();
});

browserTest('every kind of block is drawn, and markup in a note stays text', async (open) => {
  const trap = '<img src=x onerror="window.trapped=1">';
  const data = (type, Data) => b.block(type, { Data });
  const blocks = [
    b.p(
      trap,
      b.mark('strong', trap),
      b.link(trap, 'javascript:window.trapped=1'),
      b.math(`\\oops{${trap}}`),
      b.image(trap, 'javascript:1'),
    ),
    b.list(b.task(true, 'task')),
    b.quote('quoted'),
    b.callout(trap, 'callout'),
    b.columns('left', 'right'),
    b.table(['head'], [trap]),
    b.code('html', trap),
    b.formula('e^x'),
    b.block('NodeThematicBreak'),
    data('NodeHTMLBlock', `<div>${trap}</div>`),
    data('NodeIFrame', '<iframe src="/stage/loading.svg"></iframe>'),
    data('NodeAudio', '<audio controls src="assets/a.wav"></audio>'),
  ];
  const { documentId } = await workspace.withHistory(
    b.withAttributes(b.doc(trap, 'kept', ...blocks), { memo: trap }),
    b.doc('Gallery', 'kept'),
  );
  const app = await open({ viewport: { width: 1600, height: 2600 } });
  await openComparison(app, documentId);
  const panel = app.page.locator('.archivist-comparison');
  for (const drawn of [
    '.protyle-task--done',
    '.bq',
    '.callout',
    '.sb',
    'table',
    '.hljs-tag',
    '.katex-display',
    '.hr',
    'audio',
  ]) {
    await panel.locator(drawn).first().waitFor({ state: 'attached' });
  }
  expect(await panel.locator('img, iframe, a').count()).toBe(0);
  expect(await panel.textContent()).toContain(trap);
  expect(await app.page.evaluate(() => window.trapped)).toBeUndefined();
});

browserTest(
  'the dock renames, deletes, searches, and offers a repo key only when asked for a workspace version',
  async (open) => {
    const { documentId } = await workspace.withHistory(b.doc('Docked', 'one'), b.doc('Docked', 'two'));
    const app = await open({ colorScheme: 'dark' });
    const { page } = app;
    await app.openDocument(documentId);
    await page.locator('.protyle-title__icon').click();
    await page.locator('.b3-menu__item', { hasText: 'Plugin' }).hover();
    await page.locator('.b3-menu__submenu .b3-menu__item', { hasText: 'Timeline' }).click();

    const row = page.locator('.archivist-version');
    await row.hover();
    await row.getByLabel('Rename').click();
    await page.getByLabel('Name', { exact: true }).fill('Renamed');
    await page.keyboard.press('Enter');
    await row.getByText('Renamed').waitFor();

    await app.command('Save a version');
    await page.locator('input:focus').waitFor();
    await page.waitForTimeout(400);
    await page.keyboard.type('Everything');
    await page.getByLabel('The whole workspace').check();
    await page.keyboard.press('Enter');
    await page.getByText('has no data repo key yet').waitFor();
    expect(await app.accessibilityFaults()).toEqual([]);
    await page.getByRole('button', { name: 'Create the key and save' }).click();
    await row.getByText('Everything').waitFor();

    await page.getByLabel('Search versions').fill('RENAMED');
    await expect.poll(() => row.count()).toBe(1);
    await row.hover();
    await app.confirm(row.getByLabel('Delete'));
    await page.getByText('No version matches.').waitFor();
  },
);

browserTest('opening twenty documents and five comparisons makes no snapshot and no message', async (open) => {
  const ids = [];
  for (let index = 0; index < 20; index++) ids.push(await workspace.put(b.doc(`Browsed ${index}`, 'x')));
  await workspace.api('repo/initRepoKey');
  const snapshots = await listFolder(workspace.kernel, 'repo/indexes');
  const app = await open();
  await app.command('Open the timeline');
  for (const [index, id] of ids.entries()) {
    await app.openDocument(id);
    await app.page.locator('.archivist-dock').getByText(`Browsed ${index}`, { exact: true }).waitFor();
    if (index < 15) continue;
    await app.page.locator('.archivist-version', { hasText: 'Snapshot' }).click();
    await app.page.getByText('Nothing differs.').locator('visible=true').first().waitFor();
  }
  expect(await app.page.locator('.b3-snackbar, .archivist-toast').count()).toBe(0);
  expect(await listFolder(workspace.kernel, 'repo/indexes')).toEqual(snapshots);
});

browserTest('on mobile, a block is restored and the restore undone', async (open) => {
  const paragraph = b.p('before');
  const { documentId } = await workspace.withHistory(
    b.doc('Pocket', paragraph),
    b.doc('Pocket', b.edited(paragraph, b.p('after'))),
  );
  const app = await open({ frontEnd: 'mobile' });
  await app.openDocument(documentId);
  await app.command('Open the timeline');
  await app.page.locator('.archivist-version', { hasText: 'Before' }).first().click();
  await app.confirm(app.page.locator('.archivist-change').getByRole('button', { name: 'Restore' }));
  await expect.poll(textOf(app.block(paragraph.ID))).toBe('before');
  await app.toast('Restored').getByRole('button', { name: 'Undo' }).click();
  await expect.poll(textOf(app.block(paragraph.ID))).toBe('after');
});

browserTest('switching the plugin off leaves nothing behind', async (open) => {
  const { documentId } = await workspace.withHistory(b.doc('Leaving', 'one'), b.doc('Leaving', 'two'));
  const app = await open();
  await app.command('Open the timeline');
  await openComparison(app, documentId);
  await workspace.api('petal/setPetalEnabled', { packageName: 'siyuan-plugin-archivist', enabled: false });
  await expect
    .poll(() =>
      app.page.locator('[class*="archivist-"]:not([class*="siyuan-plugin-"]), .item:has-text("Changes")').count(),
    )
    .toBe(0);
  await expect
    .poll(
      async () => (await workspace.api('broadcast/postMessage', { channel: 'archivist', message: '{}' })).channel.count,
    )
    .toBe(0);
});

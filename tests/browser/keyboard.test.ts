import { expect } from 'vitest';
import * as b from '../../demo/build-blocks';
import { useBrowser } from '../support/browser-tests';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const browserTest = useBrowser(workspace);

const hasFocus = (locator) => () => locator.evaluate((element) => element.contains(document.activeElement));

/** Presses Tab until the control has the keyboard, which must not leave its panel on the way. */
async function tabTo({ page }, panel, control) {
  await control.waitFor();
  await expect.poll(hasFocus(panel)).toBe(true);
  while (!(await hasFocus(control)())) {
    await page.keyboard.press('Tab');
    expect(await hasFocus(panel)()).toBe(true);
  }
}

async function openInEditor(open) {
  const paragraph = b.p('before');
  const { documentId } = await workspace.withHistory(
    b.doc('Keys', paragraph),
    b.doc('Keys', b.edited(paragraph, b.p('after'))),
  );
  const app = await open();
  await app.openDocument(documentId);
  await app.clickInto(paragraph.ID);
  return {
    app,
    page: app.page,
    text: async () => (await app.block(paragraph.ID).innerText()).replaceAll('\u200b', '').trim(),
  };
}

browserTest('from the editor, the keyboard reaches a version, its changes and every other tab', async (open) => {
  const { app, page } = await openInEditor(open);
  await app.command('Open the timeline');
  const dock = page.locator('.archivist-dock');
  await tabTo(app, dock, dock.locator('.archivist-version .open', { hasText: 'Saved version' }));
  await page.keyboard.press('Enter');
  const comparison = page.locator('.archivist-comparison');
  await tabTo(app, comparison, comparison.getByRole('button', { name: 'Restore', exact: true }));

  for (const [command, selector, name] of [
    ['Open the recycle bin', '.archivist-recovery', 'Activity'],
    ['Open the template manager', '.archivist-templates', 'New template'],
    ['Audit assets', '.archivist-assets', 'Upload'],
  ]) {
    await app.command(command);
    await tabTo(app, page.locator(selector), page.locator(selector).getByRole('button', { name }).first());
  }
});

browserTest('a dialog keeps the keys from the note behind it, and then hands the caret back', async (open) => {
  const { app, page, text } = await openInEditor(open);
  await page.keyboard.press('ArrowLeft');
  await app.command('agents and permissions');
  const dialog = page.getByRole('dialog');
  await tabTo(app, dialog, dialog.getByRole('button', { name: 'Done' }));
  await page.keyboard.press('Tab');
  expect(await hasFocus(dialog.getByRole('combobox').first())()).toBe(true);
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });
  await page.keyboard.type('X');
  await expect.poll(text).toBe('afteXr');
});

browserTest("Enter leads into a file's details, and Escape back to its row, also when narrow", async (open) => {
  for (const name of ['a', 'b']) await workspace.writeText(`data/assets/${name}.txt`, name);
  const app = await open({ viewport: { width: 800, height: 800 } });
  const { page } = app;
  await app.command('Audit assets');
  const [row, details] = [page.locator('[data-path="assets/a.txt"]'), page.locator('.archivist-asset-details')];
  await tabTo(app, page.locator('.archivist-assets'), row);
  await page.keyboard.press('Enter');
  await tabTo(app, details, details.getByRole('button', { name: 'Rename' }));
  expect(await row.isVisible()).toBe(false);
  await page.keyboard.press('Escape');
  await expect.poll(hasFocus(row)).toBe(true);
});

import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import * as b from '../../demo/build-blocks';
import { useBrowser } from '../support/browser-tests';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const browserTest = useBrowser(workspace);

async function addDocument(title) {
  for (const name of ['one', 'two']) await workspace.writeText(`data/assets/${name}.txt`, name);
  const links = ['one', 'two', 'gone'].map((name) => b.p(b.link(name, `assets/${name}.txt`)));
  return workspace.put(b.doc(title, ...links));
}

/** Submits the open dialog by keyboard, and gives the paths in the zip that the browser receives. */
async function download(app) {
  const submit = app.page.locator('.archivist [type=submit]');
  await submit.waitFor();
  await expect.poll(() => app.accessibilityFaults()).toEqual([]);
  const [file] = await Promise.all([app.page.waitForEvent('download'), submit.press('Enter')]);
  await expect.poll(() => app.accessibilityFaults()).toEqual([]);
  return Object.keys(unzipSync(readFileSync(await file.path()))).sort();
}

browserTest('the palette copies a document, extracts it and exports the ticked assets', async (open) => {
  const id = await addDocument('Trip');
  const app = await open({ permissions: ['clipboard-read', 'clipboard-write'] });
  const { page } = app;
  await app.openDocument(id);

  await app.command('Copy document as Markdown');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('[one](assets/one.txt)\n\n');

  await app.command('Extract document with its assets');
  expect(await download(app)).toEqual([
    'Trip/.archivist/manifest.json',
    'Trip/Trip.md',
    'Trip/assets/one.txt',
    'Trip/assets/two.txt',
  ]);
  await page.locator('.archivist li', { hasText: 'assets/gone.txt' }).waitFor();
  await page.locator('.b3-dialog .archivist').getByRole('button', { name: 'Close' }).click();
  await page.locator('.b3-dialog').waitFor({ state: 'detached' });

  await app.command('Export chosen assets');
  await page.getByLabel('one.txt').uncheck();
  expect(await download(app)).toEqual([expect.stringMatching(/\/assets\/two\.txt$/)]);
});

browserTest("a notebook's menu gives its mirror as a zip", async (open) => {
  await addDocument('Diary');
  const app = await open();
  const { page } = app;
  await page.locator(`[data-url="${workspace.notebook}"] > [data-type="navigation-root"]`).click({ button: 'right' });
  await page.locator('.b3-menu__item[data-id="plugin"]').hover();
  await page.getByText("Update the notebook's Markdown mirror").click();
  expect(await download(app)).toEqual(expect.arrayContaining(['Notes/Diary.md', 'Notes/assets/one.txt']));
});

import { expect } from 'vitest';
import * as b from '../../demo/build-blocks';
import { addSample } from '../../demo/samples/assets';
import { writeFile } from '../../src/kernel/files';
import { findNotebook } from '../../src/kernel/notebooks';
import { addAssets, fingerprint, image, PNG } from '../assets/support';
import { useBrowser } from '../support/browser-tests';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const browserTest = useBrowser(workspace);
const demoTest = useBrowser(workspace, 'demo');

const PATIENCE = { timeout: 15_000 };

function panelOf({ page }) {
  const panel = page.locator('.archivist-assets');
  const listed = () => panel.locator('[data-path]').evaluateAll((rows) => rows.map((row) => row.dataset.path).sort());
  return {
    panel,
    details: panel.locator('.archivist-asset-details'),
    bulk: (name) => panel.locator('.archivist-bulk').getByRole('button', { name }),
    row: (path) => panel.locator(`[data-path="${path}"]`),
    showTab: (name) => panel.getByRole('group', { name: 'Files to show' }).getByRole('button', { name }).click(),
    expectListed: (...paths) => expect.poll(listed, PATIENCE).toEqual(paths),
  };
}

async function switchTabs(app) {
  const { panel, details, row, showTab, expectListed } = panelOf(app);
  await row('assets/route.csv').click();
  await details.waitFor();
  await showTab('Missing');
  expect(await panel.locator('select option').allTextContents()).toEqual(['By document', 'By name', 'Most used first']);
  await showTab('Unused');
  await expectListed('assets/blurred.svg', 'assets/camp-2.svg');
  expect(await details.count()).toBe(0);
  expect(await panel.locator('select').inputValue()).toBe('size');
}

async function auditRemoveAndUndo(app) {
  const { panel, bulk, row, showTab, expectListed } = panelOf(app);
  await showTab('Unused');
  await expectListed('assets/blurred.svg', 'assets/camp-2.svg');
  const before = await fingerprint(workspace);
  await row('assets/blurred.svg').press('ArrowDown');
  await panel.locator('[data-path="assets/camp-2.svg"]:focus').press('Space');
  expect(await app.accessibilityFaults()).toEqual([]);

  await app.confirm(bulk('Remove'));
  await expectListed('assets/blurred.svg');
  expect(await workspace.readText('data/assets/camp-2.svg')).toBeUndefined();
  await app.toast('Moved 1 file to the trash').getByRole('button', { name: 'Undo' }).click();
  await expectListed('assets/blurred.svg', 'assets/camp-2.svg');
  expect(await fingerprint(workspace)).toEqual(before);
}

demoTest('on the demo page: audit, remove and undo', async (open) => {
  await addSample(workspace.kernel);
  const app = await open();
  await app.page.getByRole('button', { name: 'Audit assets' }).click();
  await auditRemoveAndUndo(app);
});

browserTest('audit, remove and undo; then recover, relink and merge', async (open) => {
  const id = await addSample(workspace.kernel);
  const app = await open();
  await app.command('Audit assets');
  await switchTabs(app);
  await auditRemoveAndUndo(app);

  const { panel, details, bulk, row, showTab, expectListed } = panelOf(app);
  await showTab('Missing');
  await bulk('Recover all').click();
  await expectListed('assets/camp.svg');
  await row('assets/camp.svg').click();
  await details.getByText('There is no copy').waitFor();
  expect(await app.accessibilityFaults()).toEqual([]);
  await app.confirm(details.getByRole('button', { name: 'Relink' }));
  await panel.getByText('Every link finds its file.').waitFor();

  await showTab('Duplicates');
  await panel.getByLabel('Select ridge copy.svg').click();
  await app.confirm(bulk('Merge selected'));
  await panel.getByText('No two files are identical.').waitFor();
  expect((await workspace.call('file.get_doc_assets', { id })).assets.sort()).toEqual(
    ['camp-2.svg', 'lake.svg', 'ridge.svg', 'route.csv', 'summit.svg'].map((name) => `assets/${name}`),
  );
});

browserTest("from an image's menu to its details, a rename with its preview, and back to the block", async (open) => {
  await workspace.writeText(
    'data/assets/dot.svg',
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"/>',
  );
  const paragraph = image('assets/dot.svg');
  const documentId = await workspace.put(b.doc('<i>Dots<i>', paragraph));
  const app = await open();
  const { page } = app;
  await app.openDocument(documentId);
  await app.block(paragraph.ID).locator('img').click({ button: 'right' });
  await page.locator('#commonMenu .b3-menu__item', { hasText: 'Plugin' }).first().hover();
  await page.getByText('Show in the asset audit').click();

  const { details, expectListed } = panelOf(app);
  await expectListed('assets/dot.svg');
  await details.getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('New name').fill('point');
  await page.locator('.b3-dialog ins', { hasText: 'assets/point.svg' }).waitFor();
  expect(await app.accessibilityFaults()).toEqual([]);
  await page.keyboard.press('Enter');
  await expectListed('assets/point.svg');
  await details.getByRole('button', { name: '<i>Dots<i>' }).click();
  await app.block(paragraph.ID).locator('img[data-src="assets/point.svg"]').waitFor();
});

browserTest("thumbnails load from a notebook's own folder, and a long list draws only what is seen", async (open) => {
  const own = `${workspace.notebook}/assets/own #1.png`;
  await writeFile(workspace.kernel, `data/${own}`, PNG);
  await addAssets(workspace, ...Array.from({ length: 300 }, (_, index) => `long/${index}.txt`));
  const app = await open();
  await app.command('Audit assets');
  const { panel, row } = panelOf(app);
  await row('assets/route.csv').waitFor();
  expect(await panel.locator('[data-path]').count()).toBeLessThan(50);
  await panel.getByRole('searchbox').fill('OWN');
  expect(await row(own).innerText()).toContain(
    `${(await findNotebook(workspace.kernel, workspace.notebook)).name}/assets/`,
  );
  await panel.getByRole('button', { name: 'Thumbnails' }).click();
  await expect
    .poll(
      () =>
        row(own)
          .locator('img')
          .evaluate((img) => img.naturalWidth),
      PATIENCE,
    )
    .toBe(1);
  expect(await app.accessibilityFaults()).toEqual([]);
});

browserTest('an import check names a lost image and uploads it', async (open) => {
  const id = await workspace.put(b.doc('Recipe', image('../images/dough.png')));
  const app = await open();
  const { page } = app;
  await app.command('Audit assets');
  await page.getByRole('button', { name: 'Check an import' }).click();
  await page
    .locator('.b3-dialog input[type=file]')
    .first()
    .setInputFiles([
      { name: 'Recipe.md', mimeType: 'text/markdown', buffer: Buffer.from('\ufeff![](../images/dough.png)\r\n') },
      { name: 'dough.png', mimeType: 'image/png', buffer: Buffer.from(PNG) },
    ]);
  await page.getByText('0 arrived, 1 lost, 0 extra.').waitFor();
  expect(await app.accessibilityFaults()).toEqual([]);
  await page.getByRole('button', { name: 'Upload the lost images' }).click();
  await app.toast('Put 1 image into the document').waitFor();
  expect(await workspace.source(id)).toMatch(/"assets\/dough-\d{14}-\w{7}\.png"/);
});

import { beforeAll, expect } from 'vitest';
import { useBrowser } from '../support/browser-tests';
import { addMarkup, marked } from '../support/markup';
import { onSiyuan, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const browserTest = useBrowser(workspace, onSiyuan ? 'siyuan' : 'demo');
const siyuanTest = onSiyuan ? browserTest : useBrowser(workspace);

let sample;
beforeAll(async () => (sample = await addMarkup(workspace)));

/** Opens the marked document in a window that notes each marker element, however briefly it is there. */
async function watch(app) {
  const { page } = app;
  await page.evaluate(() => {
    window.markers = [];
    new MutationObserver(() => {
      for (const marker of document.querySelectorAll('.marker')) window.markers.push(marker.parentElement.outerHTML);
    }).observe(document, { childList: true, subtree: true });
  });
  if (!app.mobile) await page.setViewportSize({ width: 1700, height: 1500 });
  if (onSiyuan) await app.openDocument(sample.documentId);
  else await page.locator('nav').getByText('Title').click();

  const button = (name, place = '.archivist:not(.archivist-dock)') =>
    page.locator(place).getByRole('button', { name, exact: true }).last();
  const dialog = page.locator('.b3-dialog, dialog');
  const shows = async (place, ...names) => {
    const element = typeof place === 'string' ? page.locator(place).last() : place;
    for (const name of names) await expect.poll(() => element.textContent()).toContain(marked(name));
    // SiYuan takes its tooltips as HTML.
    await element.evaluate((root) => {
      for (const target of root.querySelectorAll('.ariaLabel, span[data-type]'))
        target.dispatchEvent(new MouseEvent('mouseover', { bubbles: true }));
    });
    expect(await page.evaluate(() => [window.markers.slice(0, 1), window.ran])).toEqual([[], undefined]);
  };
  const close = async () => {
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });
  };
  return {
    page,
    button,
    dialog,
    shows,
    close,
    run: (label) => (onSiyuan ? app.command(label) : page.locator('header').getByText(label).click()),
    async noteShows(armed, ...names) {
      await armed.click();
      await shows('.archivist-overlays [aria-live]', ...names);
      await page.mouse.move(0, 0);
    },
  };
}

browserTest('markup stays text in the timeline, a comparison and their dialogs', async (open) => {
  const { page, button, dialog, shows, close, run, noteShows } = await watch(await open());
  if (onSiyuan) await run('Open the timeline');
  await shows('.archivist-dock', 'Title', 'Version');
  await page.locator('.archivist-version', { hasText: 'Version' }).hover();
  await noteShows(button('Delete', '.archivist-dock'), 'Version');

  await page.locator('.archivist-version .open', { hasText: 'Version' }).click();
  const inBlocks = ['Heading', 'Text', 'Link', 'Memo', 'Attribute', 'Html', 'Code'];
  await shows('.archivist-comparison', 'Version', ...inBlocks, 'Database', 'Column', 'Row', 'Cell');
  await noteShows(button('Restore all'), 'Title', 'Version');
  if (onSiyuan) {
    const tab = page.locator('[data-type="tab-header"]', { hasText: 'Changes' });
    await tab.hover();
    await shows(tab, 'Title');
  }

  await button('Save', '.archivist-dock').click();
  await shows(dialog, 'Title');
  await dialog.getByLabel('Name').fill(marked('Second'));
  await page.keyboard.press('Enter');
  await shows('.archivist-toast', 'Second');
  await dialog.waitFor({ state: 'detached' });
  await run('Undo the last operation');
  await shows(dialog, 'Second');
  await close();

  if (onSiyuan) {
    await page.locator(`.protyle [data-node-id="${sample.blockId}"]`).click({ position: { x: 10, y: 10 } });
    await page.keyboard.press('Control+/');
    await page.locator('.b3-menu__item', { hasText: 'Plugin' }).hover();
    await page.locator('.b3-menu__submenu').getByText('Block history').click();
  } else await page.locator(`[id="${sample.blockId}"]`).getByLabel('Block history').click();
  await shows('.archivist-block-history', 'Title', 'Version', 'Text', 'Memo');
});

browserTest('markup stays text in the recycle bin, the assets and the settings', async (open) => {
  const { page, button, dialog, shows, close, run, noteShows } = await watch(await open());
  await run('Open the recycle bin');
  await shows('.archivist-recovery', 'Deleted', 'Remains', 'Notebook');
  await noteShows(button('Restore'), 'Deleted');
  await button('Recent changes').click();
  await shows('.archivist-recovery', 'Deleted', 'Title');
  await button('Activity').click();
  await shows('.archivist-recovery', 'Deleted', 'Version');

  await run('Audit assets');
  const entry = (name) => page.locator('.archivist-asset button', { hasText: new RegExp(`^[\\sA-Z]*${name}'`) });
  await shows('.archivist-assets', 'used', 'unused', 'Title', 'Notebook');
  await entry('used').click();
  await shows('.archivist-asset-details', 'used', 'Title', 'Ocr');
  await expect.poll(() => page.locator('.archivist-asset-details img').evaluate((img) => img.naturalWidth)).toBe(40);
  await noteShows(button('Remove', '.archivist-asset-details'), 'used');
  await button('Rename').click();
  await page.getByLabel('New name').fill('plain');
  await shows(dialog, 'Title');
  await close();
  await page.getByLabel('Close the details').click();
  await page.getByRole('button', { name: /^Missing/ }).click();
  await shows('.archivist-assets', 'missing');

  await button('Check an import').click();
  const buffer = Buffer.from(`![](${encodeURIComponent(marked('Lost'))}.png)`);
  const files = dialog.locator('[type=file]').first();
  await files.setInputFiles({ name: `${marked('Title')}.md`, mimeType: 'text/markdown', buffer });
  await dialog.getByText('1 lost').waitFor();
  await shows(dialog, 'Title');
  await close();

  await run('agents and permissions');
  await shows(dialog, 'Notebook');
});

browserTest('markup stays text in templates and exports', async (open) => {
  const { page, button, dialog, shows, close, run, noteShows } = await watch(await open());
  await run('Copy document as Markdown');
  await shows('.archivist-toast', 'Title');
  await run('Extract document with its assets');
  await shows(dialog, 'Title');
  await button('Make a zip').click();
  await dialog.getByText(/missing'.*img src/).waitFor();
  await shows(dialog, 'Title');
  await close();
  await run('Export chosen assets');
  await shows(dialog, 'used');
  await close();
  await run('Markdown mirror');
  await shows(dialog, 'Notebook');
  await button('Make a zip').click();
  await dialog.getByText(/missing'.*img src/).waitFor();
  await shows(dialog);
  await close();

  if (onSiyuan) {
    await run('from a template');
    await shows(dialog, 'Folder', 'Template');
    await button('Next').click();
    await shows(dialog, 'Title', 'Field');
    await close();
  }
  await run(onSiyuan ? 'Open the template manager' : 'Templates');
  await page.locator('.archivist-template', { hasText: "Template'" }).click();
  await shows('.archivist-templates', 'Folder', 'Template', 'Field', 'Title');
  await shows('.archivist-problems', 'Slip');
  if (onSiyuan) await shows('.archivist-preview', 'Block');
  await noteShows(button('Delete'), 'Template');
  await button('Duplicate').click();
  await dialog.getByRole('button', { name: 'Create' }).click();
  await shows(dialog.getByRole('alert'), 'Folder');
});

siyuanTest('markup stays text in the title of a dialog on mobile', async (open) => {
  const { page, shows, run } = await watch(await open({ frontEnd: 'mobile' }));
  await run('Open the timeline');
  await page.locator('.archivist-version .open', { hasText: "Version'" }).click();
  await shows('.b3-dialog__header', 'Title');
});

import { expect } from 'vitest';
import { name } from '../../plugin.json';
import { useBrowser } from '../support/browser-tests';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const browserTest = useBrowser(workspace);

const MAIN = `**/plugins/${name}/main.js*`;

const recoveryTab = ({ page }) => page.locator('.layout-tab-bar .item', { hasText: 'Recovery' });

async function leaveRecoveryOpen(app) {
  await app.command('Open the recycle bin');
  await app.page.waitForFunction(() => JSON.stringify(window.unsavedLayout)?.includes('archivistrecovery'));
}

/** Reloads the window with the layout that it has, and holds `main.js` back. Gives the request for it. */
async function reloadWithoutMain({ page }) {
  const uiLayout = await page.evaluate(() => window.unsavedLayout);
  await page.route('**/api/system/getConf', async (route) => {
    const json = await (await route.fetch()).json();
    if (uiLayout) json.data.conf.uiLayout = uiLayout;
    await route.fulfill({ json });
  });
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route(MAIN, hold);
  await page.reload();
  await page.locator('#loading').waitFor({ state: 'detached' });
  return held;
}

browserTest(
  'SiYuan starts without waiting for the panels, which then fill the tab and dock left open',
  async (open) => {
    const app = await open();
    const { page } = app;
    await app.command('Open the timeline');
    await leaveRecoveryOpen(app);

    const request = await reloadWithoutMain(app);
    await recoveryTab(app).waitFor();
    expect(await page.locator('.archivist').count()).toBe(0);
    await request.continue();
    await page.locator('.archivist-dock').waitFor();
    await page.getByRole('button', { name: 'Activity', exact: true }).waitFor();
  },
);

browserTest('a plugin that is switched off while it loads does not start, and closes its tabs', async (open) => {
  const app = await open();
  await leaveRecoveryOpen(app);
  const request = await reloadWithoutMain(app);
  const plugin = await app.page.evaluateHandle(() => window.siyuan.ws.app.plugins[0]);
  await recoveryTab(app).waitFor();
  await plugin.evaluate((it) => it.onunload());
  await recoveryTab(app).waitFor({ state: 'detached' });
  await request.continue();
  expect(await plugin.evaluate((it) => it.starting.then(() => it.commands.length))).toBe(0);
});

browserTest('a plugin that cannot be loaded says so', async (open) => {
  const app = await open();
  await (await reloadWithoutMain(app)).fulfill({ status: 404 });
  await app.page.getByText('Archivist could not be loaded').waitFor();
  await expect.poll(() => app.errors.length).toBe(1);
  expect(app.errors.pop()).toContain('main.js');
});

import AxeBuilder from '@axe-core/playwright';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { copyPlugin, enablePlugin } from '../../demo/install';

const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export const chromiumPath = process.env.PATH.split(delimiter)
  .flatMap((folder) => BROWSER_NAMES.map((name) => join(folder, name)))
  .find(existsSync);

export function launchBrowser() {
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}

export async function installPlugin({ running, kernel }) {
  copyPlugin(running.workspace);
  await enablePlugin(kernel);
}

/** SiYuan's own front end, logged in and with the plugin loaded. */
export async function openWindow(browser, { running }, { frontEnd = 'desktop', ...options } = {}) {
  const mobile = frontEnd === 'mobile';
  const viewport = mobile ? { width: 390, height: 800 } : { width: 1440, height: 900 };
  const context = await browser.newContext({ viewport, hasTouch: mobile, serviceWorkers: 'block', ...options });
  await context.request.post(`${running.url}/api/system/loginAuth`, { data: { authCode: running.accessCode } });
  const page = await context.newPage();
  const app = new SiyuanWindow(page, mobile);
  // Or the next window would open with this one's tabs and docks.
  await page.addInitScript(() => {
    const { fetch } = window;
    window.fetch = async (route, init) => {
      if (route !== '/api/system/setUILayout') return fetch(route, init);
      window.unsavedLayout = JSON.parse(init.body).layout;
      return Response.json({ code: 0, msg: '' });
    };
  });
  await page.goto(`${running.url}/stage/build/${frontEnd}/`);
  await page.waitForFunction(() => !document.querySelector('#loading') && window.siyuan?.ws?.app.plugins[0]?.started);
  return app;
}

export class SiyuanWindow {
  /** Uncaught errors of the page. */
  errors = [];

  constructor(page, mobile = false) {
    this.page = page;
    this.mobile = mobile;
    page.on('pageerror', (error) => this.errors.push(error.stack || `${error.name}: ${error.message}`));
  }

  /** A block in the editor. */
  block(id) {
    return this.page.locator(`.protyle:not(.fn__none) .protyle-wysiwyg [data-node-id="${id}"]`);
  }

  async openDocument(id) {
    await this.page.evaluate((url) => window.openFileByURL(url), `siyuan://blocks/${id}`);
    await this.page
      .locator(`.protyle:not(.fn__none)[data-loading="finished"] .protyle-title[data-node-id="${id}"]`)
      .waitFor({ state: 'attached' });
  }

  /** Puts the caret at the end of a block's text. */
  async clickInto(id) {
    await this.block(id).locator('[contenteditable="true"]').first().click();
    await this.page.keyboard.press('End');
  }

  /** Runs a command from the palette. */
  async command(label) {
    if (this.mobile) for (const button of ['#toolbarMore', '#menuCommand']) await this.page.locator(button).click();
    else await this.page.keyboard.press('Alt+Shift+P');
    const palette = this.page.locator('[data-key="dialog-commandpanel"]');
    await palette.locator('input').fill(label);
    await palette.locator('.b3-list-item:not(.fn__none)', { hasText: label }).first().click();
    await palette.waitFor({ state: 'detached' });
  }

  /** Two clicks in one place, further apart than a double click. */
  async confirm(button) {
    await button.click();
    await this.page.locator('.archivist-overlays [aria-live] div').waitFor();
    await this.page.waitForTimeout(550);
    await button.click();
  }

  toast(text) {
    return this.page.locator('.archivist-toast', { hasText: text }).last();
  }

  /** What axe finds in our panels. A note's own content is drawn by SiYuan's theme, in its colours. */
  async accessibilityFaults() {
    const { violations } = await new AxeBuilder({ page: this.page })
      .include('.archivist')
      .exclude('.archivist-rendered')
      .analyze();
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ''}`),
    );
  }

  close() {
    return this.page.context().close();
  }
}

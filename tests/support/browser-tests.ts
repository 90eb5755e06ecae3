import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { servePage } from '../../demo/page';
import { chromiumPath, installPlugin, launchBrowser, openWindow, SiyuanWindow } from './browser';
import { onSiyuan } from './workspace';

/**
 * A browser for a test file, and a way to declare tests that each get a window on `workspace`.
 * `on` is `siyuan` for SiYuan's front end or `demo` for the demo page; on the other kernel the tests are skipped.
 */
export function useBrowser(workspace, on = 'siyuan') {
  const missing = !chromiumPath
    ? 'needs Chromium on PATH'
    : (on === 'siyuan') === onSiyuan
      ? undefined
      : `runs only on the ${on} front end`;
  let browser, demoAddress;
  beforeAll(async () => {
    if (missing) return;
    browser = await launchBrowser();
    if (on === 'siyuan') await installPlugin(workspace);
    else demoAddress = await servePage(workspace.running);
  });
  afterAll(() => browser?.close());

  const openDemo = async () => {
    const app = new SiyuanWindow(
      await (await browser.newContext({ viewport: { width: 1440, height: 900 } })).newPage(),
    );
    await app.page.goto(demoAddress);
    return app;
  };
  /** `body` gets a function that opens a window. An uncaught error in any of them fails the test. */
  return (name, body) =>
    test(name, async (context) => {
      if (missing) return context.skip(missing);
      const windows = [];
      const open = async (options) => {
        const app = await (on === 'siyuan' ? openWindow(browser, workspace, options) : openDemo());
        windows.push(app);
        return app;
      };
      try {
        await body(open);
        expect(windows.flatMap((app) => app.errors)).toEqual([]);
      } catch (error) {
        await windows
          .at(-1)
          ?.page.screenshot({ path: join(tmpdir(), `archivist-failed-${name.replace(/\W+/g, '-').slice(0, 40)}.png`) });
        throw error;
      } finally {
        await Promise.all(windows.map((app) => app.close()));
      }
    });
}

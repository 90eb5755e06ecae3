import { mkdirSync } from 'node:fs';
import { addSample as addRecoverySample } from '../demo/samples/recovery';
import { addSample } from '../demo/samples/timeline';
import { startSiyuan } from '../demo/siyuan';
import { Kernel } from '../src/kernel/client';
import { ICONS } from '../src/ui/icons';
import { installPlugin, launchBrowser, openWindow } from '../tests/support/browser';

// `npm run pictures`: the icon, the marketplace's preview and the READMEs' screenshots, from the real product.

const WORDS = {
  en: { timeline: 'Open the timeline', recovery: 'Open the recycle bin', colorScheme: 'light', suffix: '' },
  'zh-CN': { timeline: '打开时间线', recovery: '打开回收站', colorScheme: 'dark', suffix: '.zh-CN' },
} as const;

const browser = await launchBrowser();
mkdirSync('docs/images', { recursive: true });

const icon = await browser.newPage({ viewport: { width: 160, height: 160 } });
await icon.setContent(`<body style="margin:0"><svg viewBox="0 0 34 34" color="#fff">${ICONS}
  <rect width="34" height="34" rx="7" fill="#2f62c9"/><use href="#iconArchivist" x="5" y="5" width="24" height="24"/></svg>`);
await icon.screenshot({ path: 'icon.png', omitBackground: true });

for (const lang of ['en', 'zh-CN'] as const) {
  const { timeline, recovery, colorScheme, suffix } = WORDS[lang];
  const running = await startSiyuan({ lang });
  try {
    const workspace = { running, kernel: new Kernel(running.url, running.token) };
    await installPlugin(workspace);
    const documentId = await addSample(workspace.kernel);
    await addRecoverySample(workspace.kernel);
    const app = await openWindow(browser, workspace, { colorScheme });
    const { page } = app;
    const shoot = async (path: string) => {
      await page.mouse.move(0, 400);
      await page.waitForTimeout(1500);
      await page.screenshot({ path });
    };

    await app.openDocument(documentId);
    await page.locator('.dock__item[data-type="file"]').click();
    await app.command(timeline);
    await page.locator('.archivist-version', { hasText: 'First bake' }).click();
    await page.locator('.archivist-change').first().waitFor();
    await shoot(`docs/images/timeline${suffix}.png`);
    await page.setViewportSize({ width: 1024, height: 768 });
    if (lang === 'en') await shoot('public/preview.png');

    const second = await openWindow(browser, workspace, { colorScheme, viewport: { width: 1200, height: 520 } });
    await second.command(recovery);
    await second.page.locator('.archivist-recovery .protyle-task--done').waitFor();
    await second.page.waitForTimeout(1500);
    await second.page.screenshot({ path: `docs/images/recovery${suffix}.png` });
  } finally {
    await running.stop();
  }
}
await browser.close();

import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { sleep } from '../../src/common/async';
import { launchBrowser, openWindow } from '../../tests/support/browser';
import { type Bench, cli, cliMemory, median, report, reportMemory, ROUNDS, time } from '../bench';
import { pageRunner } from '../page';

const AUDIT = ['file', 'audit-assets', '--skip-duplicates'];
const WITH_DUPLICATES = ['file', 'audit-assets'];

/** From a click in the panel until it has finished scanning and has drawn the result. */
function timeClick(page: Page, selector: string): Promise<number> {
  return page.evaluate(async (button) => {
    const start = performance.now();
    document.querySelector<HTMLElement>(button)!.click();
    do await new Promise(requestAnimationFrame);
    while (document.querySelector('.archivist-assets [aria-busy=true]'));
    return performance.now() - start;
  }, selector);
}

/** The median frame while the list scrolls by a screen in each. */
async function timeScrolling(page: Page): Promise<number> {
  const frames = await page.locator('.archivist-assets .files [role=group]').evaluate(async (list) => {
    const times = [];
    for (let frame = 0; frame < 100; frame++) {
      const start = performance.now();
      list.scrollTop += list.clientHeight;
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
    return times;
  });
  return median(frames);
}

async function timePanel(bench: Bench, kernelScans: number, forget: () => Promise<void>): Promise<void> {
  const browser = await launchBrowser();
  try {
    await forget();
    const app = await openWindow(browser, bench);
    const { page } = app;
    await sleep(2000);

    const inPage = await pageRunner(page);
    const { taken: opening } = await inPage('command', ['auditAssets', '.archivist-assets [data-path]']);
    report('Panel, first opening', opening, "the kernel's two scans", kernelScans, { faster: 1 });
    const clicks = async (...selectors: string[]) => {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) {
        for (const selector of selectors) times.push(await timeClick(page, `.archivist-assets ${selector}`));
      }
      return median(times);
    };
    report('Panel, scanning again', await clicks('[aria-label="Scan again"]'), "the kernel's two scans", kernelScans, {
      faster: 5,
    });
    const tabs = await clicks('.tabs button:nth-child(2)', '.tabs button:first-child');
    report('Panel, switching between All and Unused', tabs, 'a tenth of a second', 100, { within: 1 });
    const ticks = await clicks('.archivist-bulk input', '.archivist-bulk input');
    report('Panel, ticking and unticking all', ticks, 'a tenth of a second', 100, { within: 1 });
    report('Panel, a frame of scrolling', await timeScrolling(page), '30 frames a second', 33, { within: 1 });
  } finally {
    await browser.close();
  }
}

export async function run(bench: Bench): Promise<void> {
  const { running, kernel } = bench;
  const forget = async () => rmSync(join(running.workspace, 'temp/archivist'), { recursive: true, force: true });

  reportMemory('Audit with duplicates, first run', await cliMemory(running, ...WITH_DUPLICATES), 500);
  reportMemory('Audit with duplicates, later runs', await cliMemory(running, ...WITH_DUPLICATES), 500);
  // The kernel's scan is quadratic, so on a larger workspace only memory is measured.
  if (Number(process.env.BENCH_SCALE ?? 1) > 1) return;

  const scan = async () => {
    await kernel.send('/api/asset/getUnusedAssets');
    await kernel.send('/api/asset/getMissingAssets');
  };
  const kernelScans = await time(scan, { rounds: 3 });
  const row = async (work: string, args: string[], before?: typeof forget, faster?: number) => {
    const audit = async () => assert((await cli(running, ...args)).totals.unused > 512);
    report(work, await time(audit, { before }), "the kernel's two scans", kernelScans, faster ? { faster } : undefined);
  };
  await row('Audit by CLI, first run', AUDIT, forget, 1);
  await row('Audit by CLI, later runs', AUDIT, undefined, 3);
  // Nearly every file here shares its size with another, so all are read. The kernel looks for no duplicates.
  await row('Audit with duplicates by CLI, first run', WITH_DUPLICATES, forget);
  await row('Audit with duplicates by CLI, later runs', WITH_DUPLICATES);
  await timePanel(bench, kernelScans, forget);
}

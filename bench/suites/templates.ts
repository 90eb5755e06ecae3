import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import * as z from 'zod/mini';
import { sleep } from '../../src/common/async';
import { checkTemplate, listTemplates } from '../../src/features/templates/actions';
import { farReachingFunctions, renderTemplate } from '../../src/features/templates/render';
import { STARTERS } from '../../src/features/templates/ui/starters';
import { findRecentDocuments } from '../../src/kernel/recent-documents';
import { chromiumPath, launchBrowser, openWindow } from '../../tests/support/browser';
import { type Bench, cli, median, report, time } from '../bench';

const TEMPLATE_COUNT = 1000;
/** So that one piece of work does not pay for the tidying up after another. */
const SETTLE = 20;

/** These take a few milliseconds, so they take turns, and a busy moment slows both. */
async function inTurns(rounds: number, ...works: (() => Promise<unknown>)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, work] of works.entries())
      times[index].push(await time(work, { rounds: 1, before: () => sleep(SETTLE) }));
  return times.map(median);
}

export async function run(bench: Bench): Promise<void> {
  const { running, kernel, context } = bench;
  const folder = join(running.workspace, 'data/templates');
  const [{ id }] = await findRecentDocuments(kernel, '');
  const bare = (route: string, body: object) => () => kernel.call(`/api/${route}`, body, z.unknown());
  const page = STARTERS.weekly();

  for (const [size, text] of Object.entries({ 'a page': page, '100 pages': `${page.repeat(100)}only here` })) {
    const path = join(folder, 'timed.md');
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, text);
    // The panel does both for each preview.
    const preview = () =>
      farReachingFunctions(kernel, text).then(() => renderTemplate(kernel, text, { id, preview: true }));
    const check = () => checkTemplate.run(context, { path: 'timed' });
    const render = bare('template/render', { id, path, preview: true });
    const [ours, checking, theirs] = await inTurns(41, preview, check, render);
    report(`Preview ${size} of unsaved text`, ours, 'bare render', theirs, { within: 2 });
    report(`Check ${size}`, checking, 'bare render', theirs);
  }

  for (let index = 1; index < TEMPLATE_COUNT; index++) {
    mkdirSync(join(folder, `Folder ${index % 20}`), { recursive: true });
    writeFileSync(join(folder, `Folder ${index % 20}/模板 ${index}.md`), page);
  }
  const list = () => listTemplates.run(context, { pageSize: 100 });
  const [ours, theirs] = await inTurns(41, list, bare('search/searchTemplate', { k: '' }));
  report('List 1,000 templates', ours, 'searchTemplate', theirs, { within: 2 });
  const [listing, starting] = await inTurns(
    5,
    () => cli(running, 'file', 'list-templates'),
    () => cli(running, 'file', 'read-template', '--path', 'timed', '--limit', '1'),
  );
  report('List 1,000 templates by CLI', listing, 'reading one by CLI', starting);
  if (chromiumPath) await timePanel(bench);
}

/** From the command to what the user waits for, with the driving of the browser included. */
async function timePanel(bench: Bench): Promise<void> {
  const browser = await launchBrowser();
  try {
    const app = await openWindow(browser, bench);
    const { page } = app;
    const row = page.locator('.archivist-template', { hasText: 'timed' });
    const step = async (work: string, act: () => Promise<unknown>, shown: Locator) => {
      const taken = await time(() => act().then(() => shown.waitFor()), { rounds: 1 });
      console.log(`${work.padEnd(46)}${taken.toFixed(0).padStart(6)} ms`);
    };
    const open = () => app.command('Open the template manager');
    await step('Open the panel on 1,000 templates', open, page.locator('.archivist-template').first());
    const search = () => page.getByLabel('Search names and text').fill('only here');
    await step('Search their text for the first time', search, row);
    await step('Edit and preview 100 pages', () => row.click(), page.locator('.archivist-preview .h1').first());
  } finally {
    await browser.close();
  }
}

import type { Page } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { median, ROUNDS } from './bench';
import type { Timing, timings } from './in-page';

type Timings = typeof timings;

/** Gives a function that times one of `in-page.ts`'s pieces of work inside the page, once. */
export async function pageRunner(page: Page) {
  const lib = { entry: 'bench/in-page.ts', formats: ['iife' as const], name: 'bench' };
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib },
  })) as Rolldown.RolldownOutput[];
  await page.addScriptTag({ content: output[0].code });
  return <Name extends keyof Timings>(name: Name, args: Parameters<Timings[Name]>): Promise<Timing> =>
    page.evaluate(`bench.timings.${name}(...${JSON.stringify(args)})`);
}

/** The same, for the median time. */
export async function pageTimer(page: Page) {
  const once = await pageRunner(page);
  return async <Name extends keyof Timings>(
    name: Name,
    args: Parameters<Timings[Name]>,
    before?: () => Promise<unknown>,
  ) => {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await before?.();
      times.push((await once(name, args)).taken);
    }
    return median(times);
  };
}

export function closeOurTab(page: Page): Promise<void> {
  return page.evaluate(() =>
    document.querySelector<HTMLElement>('.item:has(use[*|href="#iconArchivist"]) .item__close')?.click(),
  );
}

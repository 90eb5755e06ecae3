import type { Page } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { median, ROUNDS } from './bench';
import type { timings } from './in-page';

type Timings = typeof timings;

/** Gives a function that times one of `in-page.ts`'s pieces of work inside the page, as a median. */
export async function pageTimer(page: Page) {
  const lib = { entry: 'bench/in-page.ts', formats: ['iife' as const], name: 'bench' };
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib },
  })) as Rolldown.RolldownOutput[];
  await page.addScriptTag({ content: output[0].code });
  return async <Name extends keyof Timings>(
    name: Name,
    args: Parameters<Timings[Name]>,
    before?: () => Promise<unknown>,
  ) => {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await before?.();
      times.push(await page.evaluate(`bench.timings.${name}(...${JSON.stringify(args)})`));
    }
    return median(times);
  };
}

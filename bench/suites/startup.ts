import { name } from '../../plugin.json';
import { launchBrowser, openWindow } from '../../tests/support/browser';
import { type Bench, median, report, ROUNDS } from '../bench';

/**
 * From asking for the page until SiYuan takes its loading screen away, and until the plugin has added its commands.
 * The kernel's own start is left out.
 */
export async function run(bench: Bench): Promise<void> {
  const browser = await launchBrowser();
  const app = await openWindow(browser, bench);
  await app.page.addInitScript(() => {
    let seen = false;
    const observer = new MutationObserver(() => {
      if (document.querySelector('#loading')) seen = true;
      else if (seen) {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => performance.mark('started')));
      }
    });
    observer.observe(document, { childList: true, subtree: true });
    const watch = setInterval(() => {
      if (!window.siyuan?.ws?.app.plugins[0]?.started) return;
      clearInterval(watch);
      performance.mark('ready');
    }, 5);
  });
  const times = new Map([true, false].map((enabled) => [enabled, [] as number[]]));
  const ready: number[] = [];
  const timeOf = async (mark: string) => {
    const found = (name: string) => performance.getEntriesByName(name)[0]?.startTime;
    return (await app.page.waitForFunction(found, mark, { polling: 500 })).jsonValue();
  };
  try {
    // In turns, so that both meet the same load.
    for (let round = 0; round < ROUNDS * 5; round++) {
      for (const [enabled, taken] of times) {
        await app.page.goto('about:blank');
        await bench.kernel.send('/api/petal/setPetalEnabled', { packageName: name, enabled });
        await app.page.goto(`${bench.running.url}/stage/build/desktop/`);
        taken.push(await timeOf('started'));
        if (enabled) ready.push(await timeOf('ready'));
      }
    }
  } finally {
    await browser.close();
  }
  const [ours, theirs] = [...times.values()].map(median);
  report("Loading SiYuan's window", ours, 'without the plugin', theirs, { within: 1.05 });
  report('Until the plugin is ready', median(ready), 'the window', ours, { within: Infinity });
}

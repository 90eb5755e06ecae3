// Bundled into SiYuan's window, so that these run where the plugin runs them.

import { toText } from '../src/common/bytes';
import { rollbackBlock, rollbackDocument } from '../src/features/timeline/actions';

import { Kernel } from '../src/kernel/client';
import { readFile } from '../src/kernel/files';
import { flush } from '../src/kernel/system';
import { compareWithNow } from '../src/restore/compare';

import { listHistory } from './kernel-history';

const kernel = new Kernel(location.origin);

/** In milliseconds. `stall` is the window's longest task meanwhile, SiYuan's included, or 0 if none took 50. */
export interface Timing {
  taken: number;
  stall: number;
}

async function timed(work: () => Promise<unknown>): Promise<Timing> {
  const tasks: PerformanceEntry[] = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });
  const start = performance.now();
  await work();
  const taken = performance.now() - start;
  // A task is reported only once it has ended.
  await new Promise((resolve) => setTimeout(resolve, 50));
  observer.disconnect();
  return { taken, stall: Math.max(0, ...tasks.map(({ duration }) => duration)) };
}

const plugin = () => window.siyuan.ws.app.plugins[0];

/** Waits for the end of the first frame that shows something, with that frame's layout and paint. */
function appears(selector: string): Promise<void> {
  // A task that is posted as a frame begins runs once it is drawn. What came after the drawing is not in it.
  const shows = () => document.querySelector(selector)?.checkVisibility({ visibilityProperty: true });
  return new Promise((resolve) => {
    const look = () =>
      requestAnimationFrame(() =>
        scheduler.postTask(() => (shows() ? resolve() : look()), { priority: 'user-blocking' }),
      );
    look();
  });
}

export const timings = {
  compare: (documentId: string, tag: string) => timed(() => compareWithNow(kernel, documentId, tag)),
  floor: (...paths: string[]) =>
    timed(async () => {
      await flush(kernel);
      await Promise.all(paths.map(async (path) => JSON.parse(toText((await readFile(kernel, path))!))));
    }),
  restore: (documentId: string, tag: string, changeKey: string) =>
    timed(() => rollbackBlock.run({ kernel, caller: 'panel' }, { documentId, tag, changeKey })),
  restoreAll: (documentId: string, tag: string) =>
    timed(() => rollbackDocument.run({ kernel, caller: 'panel' }, { documentId, tag })),
  /** With no editor, whose own drawing of a large document would be most of the time. */
  show: (documentId: string, tag: string) =>
    timed(() => (plugin().started.shell.showComparison(documentId, tag), appears('.archivist-change'))),
  command: (name: string, result: string) =>
    timed(
      () => (
        plugin()
          .commands.find(({ langKey }) => langKey === name)
          .callback(),
        appears(result)
      ),
    ),
  listHistory: () => timed(() => listHistory(kernel)),
  /** From a click until something is on screen. */
  click: (button: string, result: string) =>
    timed(() => {
      document.querySelector<HTMLElement>(button)?.click();
      return appears(result);
    }),
};

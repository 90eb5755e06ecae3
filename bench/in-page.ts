// Bundled into SiYuan's window, so that these run where the plugin runs them.

import { toText } from '../src/common/bytes';
import { rollbackBlock } from '../src/features/timeline/actions';

import { Kernel } from '../src/kernel/client';
import { readFile } from '../src/kernel/files';
import { flush } from '../src/kernel/system';
import { compareWithNow } from '../src/restore/compare';

const kernel = new Kernel(location.origin);

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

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
  /** From a click until something is on screen. */
  click: (button: string, result: string) =>
    timed(() => {
      document.querySelector<HTMLElement>(button)?.click();
      return appears(result);
    }),
};

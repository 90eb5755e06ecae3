import pMap from 'p-map';

/** Browsers open six connections to a host, and the kernel gains nothing from more. */
const PARALLEL_REQUESTS = 6;

/** How long work reports how far it is, and learns that it is no longer wanted. */
export interface Job {
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Polls until the condition holds, and says whether it did in time. */
export async function until(condition: () => boolean | Promise<boolean>, timeout: number, step = 10): Promise<boolean> {
  const deadline = Date.now() + timeout;
  while (!(await condition())) {
    if (Date.now() >= deadline) return false;
    await sleep(step);
  }
  return true;
}

/** Maps over kernel requests a few at a time, keeping the order. */
export function inParallel<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
  job: Job = {},
): Promise<Result[]> {
  let done = 0;
  const step = async (item: Item, index: number): Promise<Result> => {
    const result = await work(item, index);
    job.onProgress?.(++done, items.length);
    return result;
  };
  return pMap(items, step, { concurrency: PARALLEL_REQUESTS, signal: job.signal });
}

import * as z from 'zod/mini';
import { inParallel } from '../src/common/async';
import type { Kernel } from '../src/kernel/client';

/** A screen of SiYuan's own list of deletions: a page of times, and then the files of each. */
export async function listHistory(kernel: Kernel): Promise<void> {
  const request = { query: '', type: 0, op: 'delete', notebook: '%' };
  const times = z.object({ histories: z.array(z.string()) });
  const { histories } = await kernel.call('/api/history/searchHistory', { ...request, page: 1 }, times);
  await inParallel(histories.slice(0, 15), (created) =>
    kernel.send('/api/history/getHistoryItems', { ...request, created }),
  );
}

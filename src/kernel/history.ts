import * as z from 'zod/mini';
import { inParallel } from '../common/async';
import type { Kernel } from './client';

const BY_DOCUMENT_ID = 3;

const timesPage = z.object({ histories: z.nullable(z.array(z.string())), pageCount: z.number() });
const itemsReply = z.object({ items: z.nullable(z.array(z.object({ path: z.string() }))) });

/** When SiYuan's file history copied a document, in seconds, newest first. Its index lags up to three seconds. */
export async function listHistoryTimes(kernel: Kernel, documentId: string): Promise<number[]> {
  const read = (page: number): Promise<z.infer<typeof timesPage>> =>
    kernel.call('/api/history/searchHistory', { query: documentId, type: BY_DOCUMENT_ID, op: 'all', page }, timesPage);
  const first = await read(1);
  const rest = await inParallel(pagesAfterFirst(first.pageCount), read);
  return [first, ...rest].flatMap((page) => page.histories ?? []).map(Number);
}

/** The workspace path of the copy made in that second. */
export async function findHistoryCopy(kernel: Kernel, documentId: string, second: number): Promise<string | undefined> {
  const request = { query: documentId, type: BY_DOCUMENT_ID, op: 'all', created: String(second) };
  const { items } = await kernel.call('/api/history/getHistoryItems', request, itemsReply);
  return items?.[0]?.path.replaceAll('\\', '/').replace(/^(.*\/)?history\//, 'history/');
}

export function pagesAfterFirst(pageCount: number): number[] {
  return Array.from({ length: pageCount - 1 }, (_, index) => index + 2);
}

import * as z from 'zod/mini';
import { type Kernel, tolerateRefusal } from './client';
import { query, sql } from './sql';

const row = z.object({ id: z.string(), title: z.string(), hPath: z.string() });

export type RecentDocument = z.infer<typeof row>;

/** The last edited documents whose path has this text. Empty where there is no SQL to be had. */
export async function findRecentDocuments(kernel: Kernel, text: string): Promise<RecentDocument[]> {
  const statement = sql`SELECT DISTINCT id, content AS title, hpath AS hPath FROM blocks
    WHERE type = 'd' AND instr(lower(hpath), lower(${text})) > 0 ORDER BY updated DESC LIMIT 50`;
  return (await query(kernel, statement, row).catch(tolerateRefusal())) ?? [];
}

import * as z from 'zod/mini';
import type { Kernel } from './client';

/** A query whose values are quoted, since the route takes no parameters. Give a `LIMIT`, or the kernel adds one of 64. */
export function sql(parts: TemplateStringsArray, ...values: readonly string[]): string {
  return String.raw({ raw: parts }, ...values.map((value) => `'${value.replaceAll("'", "''")}'`));
}

/** SQL lags up to three seconds behind the files unless flushed, and a read-only kernel refuses it. */
export async function query<Row>(kernel: Kernel, statement: string, row: z.ZodMiniType<Row>): Promise<Row[]> {
  return (await kernel.call('/api/query/sql', { stmt: statement, mode: 'readonly' }, z.nullable(z.array(row)))) ?? [];
}
/** Quoted values for `IN (…)`. */
export function sqlList(values: readonly string[]): string {
  return values.map((value) => sql`${value}`).join();
}

import { sql } from './sql';

/** Quoted values for `IN (…)`. */
export function sqlList(values: readonly string[]): string {
  return values.map((value) => sql`${value}`).join();
}

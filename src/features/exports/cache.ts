import * as z from 'zod/mini';
import { version } from '../../../package.json';
import { inBatches } from '../../common/batches';
import { readCache, writeCache } from '../../kernel/cache';
import type { Kernel } from '../../kernel/client';

/** Another version may write other Markdown, and dates in databases follow the time zone. */
const edition = (): string => `${version} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`;

/**
 * What saves a later run from reading it all again. The mirror itself holds nothing that differs between runs.
 * It is kept in parts, as one file takes several times its size to read or write. Each value says what it holds for,
 * so the parts of different runs may be mixed. With no name, nothing is kept.
 */
export class Cache<Value> {
  constructor(
    private readonly kernel: Kernel,
    private readonly name: string | undefined,
    private readonly value: z.ZodMiniType<Value>,
    private readonly valuesInAPart: number,
  ) {}

  async read(): Promise<Map<string, Value>> {
    const schema = z.object({ edition: z.string(), last: z.boolean(), values: z.record(z.string(), this.value) });
    const values = new Map<string, Value>();
    for (let index = 0; this.name; index++) {
      const part = await readCache(this.kernel, `${this.name}-${index}`, schema);
      if (part?.edition !== edition()) break;
      for (const [key, value] of Object.entries(part.values)) values.set(key, value);
      if (part.last) break;
    }
    return values;
  }

  async write(values: ReadonlyMap<string, Value>): Promise<void> {
    if (!this.name) return;
    let index = 0;
    for (const entries of inBatches(values, this.valuesInAPart)) {
      const last = (index + 1) * this.valuesInAPart >= values.size;
      const part = { edition: edition(), last, values: Object.fromEntries(entries) };
      await writeCache(this.kernel, `${this.name}-${index++}`, part);
    }
  }
}

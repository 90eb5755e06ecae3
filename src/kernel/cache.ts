import * as z from 'zod/mini';
import { toBytes, toText } from '../common/bytes';
import { parseJson } from '../common/json';
import { type Kernel, tolerateRefusal } from './client';
import { readFile, removeFile, TEMP_FOLDER, writeFile } from './files';

function cachePath(name: string): string {
  return `${TEMP_FOLDER}/${name}.json`;
}

/** `undefined` when it is absent or not of this shape: whatever is cached can be worked out again. */
export async function readCache<Value>(
  kernel: Kernel,
  name: string,
  schema: z.ZodMiniType<Value>,
): Promise<Value | undefined> {
  const file = await readFile(kernel, cachePath(name));
  return file && parseJson(toText(file), schema);
}

/** A read-only kernel keeps no caches, and reading still works there. */
export async function writeCache(kernel: Kernel, name: string, value: unknown): Promise<void> {
  await writeFile(kernel, cachePath(name), toBytes(JSON.stringify(value))).catch(tolerateRefusal());
}

export function forgetCache(kernel: Kernel, name: string): Promise<void> {
  return removeFile(kernel, cachePath(name));
}

/**
 * A cache of answers that cannot change, by key. It is fetched from the moment that it is made.
 * Only what has been asked for since is stored again, so answers about what is gone drop out.
 */
export class Memo<Value> {
  private readonly stored: Promise<Record<string, Value> | undefined>;
  private readonly asked = new Map<string, Value>();
  private finding = 0;
  private unsaved = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly name: string,
    schema: z.ZodMiniType<Value>,
  ) {
    // If the kernel is down, the work that this goes with says so.
    this.stored = readCache(kernel, name, z.record(z.string(), schema)).catch(() => undefined);
  }

  /** `find` gives `undefined` where there is no answer to keep. */
  async get(key: string, find: () => Promise<Value | undefined>): Promise<Value | undefined> {
    const stored = await this.stored;
    const known = this.asked.get(key) ?? stored?.[key];
    if (known !== undefined) {
      this.asked.set(key, known);
      return known;
    }
    this.finding++;
    const found = await find().finally(() => this.finding--);
    if (found !== undefined) this.asked.set(key, found);
    this.unsaved ||= found !== undefined;
    if (this.unsaved && this.finding === 0) {
      this.unsaved = false;
      await writeCache(this.kernel, this.name, Object.fromEntries(this.asked));
    }
    return found;
  }
}

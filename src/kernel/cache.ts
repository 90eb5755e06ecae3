import type * as z from 'zod/mini';
import { toBytes, toText } from '../common/bytes';
import { parseJson } from '../common/json';
import { type Kernel, tolerateRefusal } from './client';
import { readFile, TEMP_FOLDER, writeFile } from './files';

/** `undefined` when it is absent or not of this shape: whatever is cached can be worked out again. */
export async function readCache<Value>(
  kernel: Kernel,
  name: string,
  schema: z.ZodMiniType<Value>,
): Promise<Value | undefined> {
  const file = await readFile(kernel, `${TEMP_FOLDER}/${name}.json`);
  return file && parseJson(toText(file), schema);
}

/** A read-only kernel keeps no caches, and reading still works there. */
export async function writeCache(kernel: Kernel, name: string, value: unknown): Promise<void> {
  await writeFile(kernel, `${TEMP_FOLDER}/${name}.json`, toBytes(JSON.stringify(value))).catch(tolerateRefusal());
}

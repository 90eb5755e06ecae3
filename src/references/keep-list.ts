import * as z from 'zod/mini';
import type { Bytes } from '../common/bytes';
import { decodeRecord, encodeRecord } from '../common/json';
import { type Step, writeStep } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { readFile } from '../kernel/files';
import { OWN_STORAGE } from './layout';

const KEEP_LIST = `${OWN_STORAGE}/kept-assets.json`;

const keepList = z.object({ paths: z.array(z.string()) });

function pathsIn(file: Bytes | undefined): string[] {
  return file ? decodeRecord(KEEP_LIST, file, keepList).paths : [];
}

/** The assets that the user wants whether or not anything refers to them. */
export async function readKeepList(kernel: Kernel): Promise<string[]> {
  return pathsIn(await readFile(kernel, KEEP_LIST));
}

export async function changeKeepList(kernel: Kernel, change: (paths: string[]) => string[]): Promise<Step[]> {
  const file = await readFile(kernel, KEEP_LIST);
  const before = pathsIn(file);
  const paths = [...new Set(change(before))].sort();
  return paths.join('\n') === before.join('\n') ? [] : [writeStep(KEEP_LIST, file, encodeRecord({ paths }))];
}

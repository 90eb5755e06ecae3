import * as z from 'zod/mini';
import { decodeRecord, encodeRecord } from '../common/json';
import { type Step, writeStep } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { readFile } from '../kernel/files';
import { OWN_STORAGE } from './layout';

const KEEP_LIST = `${OWN_STORAGE}/kept-assets.json`;

const keepList = z.object({ paths: z.array(z.string()) });

/** The assets that the user wants whether or not anything refers to them. */
export async function readKeepList(kernel: Kernel): Promise<string[]> {
  const file = await readFile(kernel, KEEP_LIST);
  return file ? decodeRecord(KEEP_LIST, file, keepList).paths : [];
}

export async function changeKeepList(kernel: Kernel, change: (paths: string[]) => string[]): Promise<Step[]> {
  const file = await readFile(kernel, KEEP_LIST);
  const before = file ? decodeRecord(KEEP_LIST, file, keepList).paths : [];
  const paths = [...new Set(change(before))].sort();
  return paths.join('\n') === before.join('\n') ? [] : [writeStep(KEEP_LIST, file, encodeRecord({ paths }))];
}

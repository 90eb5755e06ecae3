import * as z from 'zod/mini';
import { type Bytes, toBytes, toText } from '../common/bytes';
import { parseJson } from '../common/json';
import type { Kernel } from './client';

// A notebook keeps its settings and the ranks of all its documents in two flat JSON files.

export const CUSTOM_SORT_MODE = 6;
const FOLLOWS_FILE_TREE = 15;

const settings = z.record(z.string(), z.unknown());

export function ranksPath(notebook: string): string {
  return `data/${notebook}/.siyuan/sort.json`;
}

export function notebookSettingsPath(notebook: string): string {
  return `data/${notebook}/.siyuan/conf.json`;
}

export function isNotebookSettings(path: string): boolean {
  return /^data\/[^/]+\/\.siyuan\/(sort|conf)\.json$/.test(path);
}

/** Like the kernel, this takes a file that is absent or damaged for an empty one. */
export function parseSettings(file: Bytes | undefined): Record<string, unknown> {
  return (file && parseJson(toText(file), settings)) ?? {};
}

/** The file with some keys set, or gone where the value is `undefined`. It is the same file if that changes nothing. */
export function withSettings(file: Bytes | undefined, changes: Readonly<Record<string, unknown>>): Bytes | undefined {
  const present = parseSettings(file);
  const same = Object.entries(changes).every(([key, value]) => present[key] === value);
  return same ? file : toBytes(JSON.stringify({ ...present, ...changes }));
}

/**
 * Takes back the keys that went from `before` to `after`, in a file that has changed since. If one of their values was
 * changed again, it is `contested`: half an order is no order, so then only added and removed keys are taken back.
 */
export function revertSettings(
  before: Bytes | undefined,
  after: Bytes | undefined,
  found: Bytes | undefined,
): { content: Bytes | undefined; contested: boolean } {
  const [old, written, present] = [parseSettings(before), parseSettings(after), parseSettings(found)];
  const differs = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);
  const keys = Object.keys({ ...old, ...written }).filter((key) => differs(old[key], written[key]));
  const contested = keys.some((key) => key in present && differs(present[key], written[key]));
  const taken = keys.filter(
    (key) => !differs(present[key], written[key]) && !(contested && key in old && key in written),
  );
  return { content: withSettings(found, Object.fromEntries(taken.map((key) => [key, old[key]]))), contested };
}

const treeSettings = z.object({
  sort: z.optional(z.number()),
  createDocAtTop: z.nullish(z.boolean()),
  allowCreateDeeper: z.optional(z.boolean()),
});

export type TreeSettings = z.infer<typeof treeSettings>;

/** The user's settings for the file tree of every notebook. */
export async function readTreeSettings(kernel: Kernel): Promise<TreeSettings> {
  const reply = z.object({ conf: z.object({ fileTree: z.optional(treeSettings) }) });
  return (await kernel.call('/api/system/getConf', {}, reply)).conf.fileTree ?? {};
}

/** How a notebook with this settings file is sorted. */
export async function sortModeOf(kernel: Kernel, file: Bytes | undefined): Promise<unknown> {
  const { sortMode = FOLLOWS_FILE_TREE } = parseSettings(file);
  return sortMode === FOLLOWS_FILE_TREE ? ((await readTreeSettings(kernel)).sort ?? CUSTOM_SORT_MODE) : sortMode;
}

import * as z from 'zod/mini';
import { unescapeStored } from '../blocks/attributes';
import { parseJson } from '../common/json';
import type { Kernel } from '../kernel/client';
import { readBlockAttributes } from '../kernel/documents';
import { splitTag } from './version';

// The Sisyphus plugin keeps a node as a tagged snapshot. We read its format and write none of it.

const PREFIX = 'sisyphustimeline';

export const SISYPHUS_ROOT_MARKER = `${PREFIX}root`;

const indexItem = z.object({ name: z.string(), tag: z.string(), created: z.optional(z.number()) });

export type SisyphusNode = z.infer<typeof indexItem>;

export function isSisyphusTag(tag: string): boolean {
  return tag.startsWith(PREFIX);
}

/** The nodes that Sisyphus lists in a document's attribute, by tag. It has their exact names, and links legacy ones. */
export async function readSisyphusIndex(kernel: Kernel, documentId: string): Promise<Map<string, SisyphusNode>> {
  const stored = (await readBlockAttributes(kernel, documentId))['custom-sisyphus-timeline'] ?? '';
  const list = z.array(z.unknown());
  const items = parseJson(stored, list) ?? parseJson(unescapeStored(stored), list) ?? [];
  return new Map(items.flatMap((item) => indexItem.safeParse(item).data ?? []).map((node) => [node.tag, node]));
}

/** A tag keeps only the letters and digits of a name. The memo has all of it, unless the snapshot was made for something else. */
export function sisyphusName(tag: string, memo: string): string {
  const label = splitTag(tag)?.rest ?? tag.slice(PREFIX.length);
  const reduced = memo.replace(/[^\p{L}\p{N}]/gu, '').slice(0, 48) || 'snapshot';
  const fromMemo = label.startsWith(reduced) && /^(\d{14}(_\d+)?)?$/.test(label.slice(reduced.length));
  return fromMemo ? memo : label || tag;
}

import * as z from 'zod/mini';
import { inParallel } from '../common/async';
import { readCache, writeCache } from '../kernel/cache';
import type { Kernel } from '../kernel/client';
import type { FolderEntry } from '../kernel/files';
import { readRef, readSnapshot, tagPath } from '../kernel/repo';

const CACHE = 'tags';

const tagFacts = z.object({
  tag: z.string(),
  tagged: z.number(),
  snapshotId: z.string(),
  memo: z.string(),
  created: z.number(),
});

export type TagFacts = z.infer<typeof tagFacts>;

/** What the tags point at. Unpacking a snapshot's index takes tens of milliseconds, so each is done once. */
export async function describeTags(kernel: Kernel, tags: readonly FolderEntry[]): Promise<TagFacts[]> {
  if (tags.length === 0) return [];
  const known = new Map((await readCache(kernel, CACHE, z.array(tagFacts)))?.map((facts) => [facts.tag, facts]));
  const unknown = tags.filter(({ name, updated }) => known.get(name)?.tagged !== updated);
  await inParallel(unknown, async ({ name: tag, updated: tagged }) => {
    const snapshotId = await readRef(kernel, tagPath(tag));
    const snapshot = snapshotId === undefined ? undefined : await readSnapshot(kernel, snapshotId);
    if (!snapshotId) known.delete(tag);
    else
      known.set(tag, {
        tag,
        tagged,
        snapshotId,
        memo: snapshot?.memo ?? '',
        created: snapshot?.created ?? tagged * 1000,
      });
  });
  if (unknown.length > 0) await writeCache(kernel, CACHE, [...known.values()]);
  return tags.flatMap(({ name }) => known.get(name) ?? []);
}

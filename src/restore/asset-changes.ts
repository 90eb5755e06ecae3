import { inParallel } from '../common/async';
import { sameBytes } from '../common/bytes';
import { statAsset } from '../kernel/assets';
import type { Kernel } from '../kernel/client';
import { readFile } from '../kernel/files';
import { filesOfSnapshot, repoFileId } from '../kernel/repo';
import { assetsOfDatabase, assetsOfDocument } from '../references/links';
import { readCompanion } from '../versions/origin';
import type { PastDocument } from '../versions/read';
import type { AssetChange } from './changes';

export type PastAssets = (Omit<AssetChange, 'position'> & { inDatabase: boolean })[];

/** The assets of a version whose files have been overwritten or deleted since. Only a snapshot can tell. */
export async function findAssetChanges(
  kernel: Kernel,
  { version, root, databases, origin }: PastDocument,
): Promise<PastAssets> {
  if (!origin.snapshotId) return [];
  const inDatabases = new Set([...databases.values()].flatMap(assetsOfDatabase));
  const paths = [...new Set([...assetsOfDocument(root), ...inDatabases])];
  if (paths.length === 0) return [];
  const held = await filesOfSnapshot(kernel, origin.snapshotId);
  // An earlier date alone says nothing, since a file that is copied over another brings its own.
  const isUntouched = (file: string, updated = Infinity): boolean =>
    updated < version.created - 1000 && held.has(repoFileId(file, Math.floor(updated / 1000)));
  const found = await inParallel(paths, async (path): Promise<PastAssets> => {
    const status = await statAsset(kernel, path);
    const file = `data/${path}`;
    if (status && (status.downloaded === false || isUntouched(file, status.updated))) return [];
    const [was, now] = await Promise.all([readCompanion(kernel, origin, file), status && readFile(kernel, file)]);
    // One that exists but is not in the workspace's folder lies in a notebook's own.
    if (!was || sameBytes(was, now) || (status && !now)) return [];
    return [
      {
        subject: 'asset',
        status: now ? 'modified' : 'removed',
        path,
        file,
        was,
        now,
        inDatabase: inDatabases.has(path),
      },
    ];
  });
  return found.flat();
}

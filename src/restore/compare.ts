import { diffDatabases } from '../blocks/database-diff';
import { type Database, relatedDatabases, rowNamer } from '../blocks/database';
import { type Diff, diffing } from '../blocks/diff';
import { type Block, isContainer } from '../blocks/node';
import { inParallel } from '../common/async';
import { inSlices } from '../common/slices';
import type { Kernel } from '../kernel/client';
import { type LiveDocument, readDocument } from '../kernel/documents';
import { flush } from '../kernel/system';
import { assetsOfDocument } from '../references/links';
import { type PastDocument, readVersion } from '../versions/read';
import { findAssetChanges, type PastAssets } from './asset-changes';
import type { AnyChange, Comparison } from './changes';
import { PendingFiles } from './pending';

/** What stays the same from one comparison with a version to the next. */
export interface Recalled extends PastDocument {
  assets: PastAssets;
}

export interface LiveComparison extends Comparison {
  past: Recalled;
  live: LiveDocument;
  /** The very files that were compared, for a restore to build on. */
  files: PendingFiles;
}

/**
 * A version against the document as it is once `settle` has ended. The version is read meanwhile.
 * Give it as a tag, or as recalled before when only the document has changed.
 */
export async function compareWithNow(
  kernel: Kernel,
  documentId: string,
  version: string | Recalled,
  settle: () => Promise<void> = () => flush(kernel),
): Promise<LiveComparison> {
  const reading = readDocument(kernel, documentId, settle());
  const recalling = typeof version === 'string' ? recall(kernel, documentId, version) : Promise.resolve(version);
  // If both fail, what is wrong with the document explains more.
  await Promise.allSettled([reading, recalling]);
  const [live, past] = [await reading, await recalling];
  const files = new PendingFiles(kernel);
  const related = [...past.databases.values()].flatMap(relatedDatabases).filter((id) => !past.databases.has(id));
  const databases = await inParallel(
    [...past.databases.keys(), ...new Set(related)],
    async (id) => [id, (await files.database(id)).live] as const,
  );
  const { diff, changes } = await compareStates(past, live.root, new Map(databases));
  return { past, live, files, diff, changes: inReadingOrder(changes, assetChangesIn(diff, past.assets)) };
}

async function recall(kernel: Kernel, documentId: string, tag: string): Promise<Recalled> {
  const past = await readVersion(kernel, documentId, tag);
  return { ...past, assets: await findAssetChanges(kernel, past) };
}

/** A database counts if both sides have an entry for it. An entry with no value is one whose file is gone. */
export async function compareStates(
  past: PastDocument,
  root: Block,
  databases: ReadonlyMap<string, Database | undefined>,
): Promise<Comparison> {
  const diff = await inSlices(diffing(past.root, root));
  const compared = [...past.databases].filter(([id]) => databases.has(id));
  const nameOf = rowNamer([...past.databases.values(), ...databases.values()]);
  const databaseChanges = compared.flatMap(([id, old]) =>
    diffDatabases(
      old,
      databases.get(id),
      positionAfter(diff, (block) => block.AttributeViewID === id),
      nameOf,
    ),
  );
  return { diff, changes: inReadingOrder(diff.changes, databaseChanges) };
}

/** An asset that only a removed block used comes back with that block, and is no change of its own. */
function assetChangesIn(diff: Diff, assets: PastAssets): AnyChange[] {
  if (assets.length === 0) return [];
  const users = diff.current.entries
    .filter(({ block, parent }) => !isContainer(block) || !parent)
    .map(({ block, order, parent }) => ({
      order,
      paths: assetsOfDocument(parent ? block : { ...block, Children: [] }),
    }));
  return assets.flatMap((asset) => {
    const user = users.find(({ paths }) => paths.includes(asset.path));
    return user || asset.now || asset.inDatabase
      ? [{ ...asset, position: user ? user.order + 1 : diff.current.entries.length }]
      : [];
  });
}

function positionAfter({ current }: Diff, matches: (block: Block) => boolean): number {
  return (current.entries.find(({ block }) => matches(block)) ?? current.entries.at(-1) ?? current.root).order + 1;
}

/** The sort is stable, so what belongs to one block comes before the changes of the next. */
function inReadingOrder(changes: readonly AnyChange[], attached: readonly AnyChange[]): readonly AnyChange[] {
  return attached.length === 0 ? changes : [...attached, ...changes].sort((a, b) => a.position - b.position);
}

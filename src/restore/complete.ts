import { boundDatabases, type Database, shownDatabases } from '../blocks/database';
import { blockIds } from '../blocks/ids';
import { type Block, walkBlocks } from '../blocks/node';
import { append } from '../common/collections';
import { rest } from '../common/slices';
import type { Step, Warning } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { assetsOfDatabase, assetsOfDocument } from '../references/links';
import { pastDatabases } from '../versions/databases';
import type { Origin } from '../versions/origin';
import { planAssetRecovery } from './assets';
import { boundRows, restoreRows, settleBindings, unbindRows, withBindings } from './bindings';
import type { PendingDatabase, PendingFiles } from './pending';
import { settleRelations } from './relations';

export interface Completion {
  steps: Step[];
  /** They name whatever cannot be brought back. */
  warnings: Warning[];
  /** What came back with the blocks. */
  recovered: { assets: string[]; databases: string[] };
}

export interface CompletionOptions {
  /** Where to look first for the files that went with the restored content. */
  origin: Origin;
  /** Whether the documents get back every asset and database that they lack, or only those of returning blocks. */
  whole: boolean;
  /** A copy only mirrors its original's databases, so the blocks that are bound to them need no visit. */
  isCopy?: boolean;
  /** Assets that the caller is already writing. */
  handledAssets?: readonly string[];
}

/** Adds to a restore all that its documents need in order to work: databases, bound rows and assets. */
export async function completeRestore(
  kernel: Kernel,
  files: PendingFiles,
  options: CompletionOptions,
): Promise<Completion> {
  const { origin, whole, isCopy, handledAssets = [] } = options;
  const restored = [...files.documents];
  /** What the restored documents have by some measure that they did not have before. */
  const gained = async (measure: (root: Block) => string[], all: boolean): Promise<string[]> => {
    // Each walks whole documents, and together they would hold the window.
    await rest();
    const had = new Set(all ? [] : restored.flatMap(({ live }) => (live ? measure(live.root) : [])));
    return [...new Set(restored.flatMap(({ root }) => measure(root)))].filter((item) => !had.has(item));
  };
  const warnings: Warning[] = [];

  const shown = await gained(shownDatabases, whole);
  for (const id of shown) {
    if (await ensureDatabase(kernel, await files.database(id), origin)) continue;
    warnings.push({
      type: 'database_lost',
      message: `No copy of database ${id} is left, so its block will be empty.`,
      id,
    });
  }
  const { returning, leaving } = boundBlocksInMotion(files);
  for (const [id, blocks] of leaving) unbindRows(await files.database(id), new Set(blocks));
  for (const [id, blocks] of returning) {
    const rowless = new Set(await returnRows(kernel, await files.database(id), blocks, origin, warnings));
    if (rowless.size === 0) continue;
    for (const document of restored) document.root = withBindings(document.root, id, rowless, () => false);
    const message = `${rowless.size} block(s) had a row in database ${id} that was not recorded, and come back without it.`;
    warnings.push({ type: 'rows_lost', message, id, count: rowless.size });
  }
  // SiYuan unbinds every block when a database's last block is deleted, though the rows stay.
  const reshown = new Set(isCopy ? [] : await gained(shownDatabases, false));
  for (const id of new Set([...files.changedDatabases().map((database) => database.id), ...reshown])) {
    const database = await files.database(id);
    await settleBindings(files, database, reshown.has(id));
    await settleRelations(kernel, files, database, origin);
  }

  const databases = await Promise.all(
    [...new Set([...shown, ...files.changedDatabases().map(({ id }) => id)])].map((id) => files.database(id)),
  );
  const needed = new Set([
    ...(await gained(assetsOfDocument, whole)),
    ...databases.flatMap(({ value }) => assetsOfDatabase(value)),
  ]);
  const assets = await planAssetRecovery(
    kernel,
    [...needed].filter((path) => !handledAssets.includes(path)),
    {},
    origin,
  );
  for (const path of assets.notFound)
    warnings.push({ type: 'asset_lost', message: `No copy of ${path} is left.`, path });

  const recovered = {
    assets: assets.recovered.map(({ path }) => path),
    databases: files.changedDatabases().map(({ id }) => id),
  };
  await rest();
  return { steps: [...assets.steps, ...files.steps()], warnings, recovered };
}

async function ensureDatabase(kernel: Kernel, pending: PendingDatabase, origin: Origin): Promise<boolean> {
  if (!pending.value) {
    for await (const past of pastDatabases(kernel, pending.id, origin)) {
      pending.value = past.database;
      break;
    }
  }
  return pending.value !== undefined;
}

/** Gives the blocks for which no row could be found. */
async function returnRows(
  kernel: Kernel,
  pending: PendingDatabase,
  blocks: readonly string[],
  origin: Origin,
  warnings: Warning[],
): Promise<string[]> {
  if (!(await ensureDatabase(kernel, pending, origin))) return [...blocks];
  const bound = boundRows(pending.value);
  let rowless = blocks.filter((id) => !bound.has(id));
  if (rowless.length === 0) return [];
  for await (const { database, time } of pastDatabases(kernel, pending.id, origin)) {
    const left = restoreRows(pending, database, rowless);
    if (time !== undefined && left.length < rowless.length)
      warnings.push(rowsDated(database, rowless.length - left.length, time));
    rowless = left;
    if (rowless.length === 0) break;
  }
  return rowless;
}

function rowsDated({ id, name = id }: Database, count: number, time: number): Warning {
  const date = new Date(time).toLocaleString('sv');
  const message = `${count} row(s) of "${name}" return as they were on ${date}, their last recorded state. Check their cells.`;
  return { type: 'rows_dated', message, id, name, count, date };
}

/** By database, the bound blocks that the restore brings back and those that it removes. */
function boundBlocksInMotion({ documents }: PendingFiles): Record<'returning' | 'leaving', Map<string, string[]>> {
  const onlyIn = (roots: readonly Block[], others: readonly Block[]): Map<string, string[]> => {
    const byDatabase = new Map<string, string[]>();
    let otherIds: Set<string> | undefined;
    for (const root of roots) {
      walkBlocks(root, (block) => {
        for (const id of boundDatabases(block)) {
          otherIds ??= new Set(others.flatMap((other) => [...blockIds(other)]));
          if (!otherIds.has(block.ID)) append(byDatabase, id, block.ID);
        }
      });
    }
    return byDatabase;
  };
  const [before, after] = [documents.flatMap(({ live }) => live?.root ?? []), documents.map(({ root }) => root)];
  return { returning: onlyIn(after, before), leaving: onlyIn(before, after) };
}

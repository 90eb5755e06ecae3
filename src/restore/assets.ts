import { ID } from '../blocks/ids';
import { inParallel, type Job } from '../common/async';
import { ArchivistError } from '../common/errors';
import { TRASH } from '../journal/layout';
import { type Step, writeStep } from '../journal/plan';
import { statAsset } from '../kernel/assets';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import { readFile } from '../kernel/files';
import { filesOfSnapshot, readRepoFile } from '../kernel/repo';
import { walkFolders } from '../kernel/walk';
import { ANNOTATIONS, linkPathAt, notebookAt } from '../references/layout';
import { findNotebooks } from '../references/scan';
import type { Origin } from '../versions/origin';
import { listRepoFiles } from '../versions/snapshots';

/** A copy of a lost asset. `at` is its path in the workspace, or in a snapshot the ID of its file. */
export interface AssetCopy {
  from: 'trash' | 'history' | 'snapshot';
  at: string;
}

export interface AssetRecovery {
  steps: Step[];
  recovered: { path: string; from: AssetCopy['from'] }[];
  notFound: string[];
}

/** A plan holds the bytes that it writes. */
const MOST_BYTES = 2 ** 30;

/** Both keep a folder for each operation, named by its time, that mirrors `data/`. */
const STORES = [
  { from: 'history', root: 'history', prefix: /^history\/[^/]+/ },
  { from: 'trash', root: TRASH, prefix: new RegExp(`^${TRASH}/[^/]+/data`) },
] as const;

/** SiYuan's routine copies of edited documents are most of its history, and hold no assets below a notebook's top. */
const EDITED_DOCUMENTS = new RegExp(`-update/${ID}/${ID}$`);

/**
 * The steps that bring back those of the assets, given like `assets/a.png`, that are missing. They all return to
 * `data/assets`, where every link finds them. One that exists, if only in the cloud, is in neither list.
 * A PDF brings its annotations.
 */
export async function planAssetRecovery(
  kernel: Kernel,
  paths: readonly string[],
  job: Job = {},
  origin: Origin = {},
): Promise<AssetRecovery> {
  const absent = async (wanted: readonly string[]): Promise<string[]> => {
    const present = await inParallel(wanted, (path) => statAsset(kernel, path), { signal: job.signal });
    return wanted.filter((_, index) => !present[index]);
  };
  const lost = new Set(await absent([...new Set(paths)]));
  const annotations = await absent([...lost].filter((path) => /\.pdf$/i.test(path)).map((path) => path + ANNOTATIONS));
  const missing = [...new Set([...lost, ...annotations])];
  const copies = await findAssetCopies(kernel, missing, job, origin);

  const recovery: AssetRecovery = { steps: [], recovered: [], notFound: [] };
  let held = 0;
  for (const path of missing) {
    job.signal?.throwIfAborted();
    const copy = copies.get(path);
    const step = copy && (await stepFor(kernel, copy, `data/${path}`));
    if (!step) {
      if (lost.has(path)) recovery.notFound.push(path);
      continue;
    }
    if (step.kind === 'write' && (held += step.after?.length ?? 0) > MOST_BYTES) {
      throw new ArchivistError('limit_exceeded', 'These assets are past the limit of 1 GiB. Recover fewer at a time.');
    }
    recovery.steps.push(step);
    recovery.recovered.push({ path, from: copy.from });
  }
  return recovery;
}

async function stepFor(kernel: Kernel, { from, at }: AssetCopy, path: string): Promise<Step | undefined> {
  if (from === 'trash') return { kind: 'move', from: at, to: path };
  const bytes = await (from === 'history' ? readFile(kernel, at) : readRepoFile(kernel, at)).catch(tolerateRefusal());
  return bytes && writeStep(path, undefined, bytes);
}

/** For each the origin's own copy, or else the newest in the journal's trash, in SiYuan's file history or in a snapshot. */
export async function findAssetCopies(
  kernel: Kernel,
  paths: readonly string[],
  job: Job = {},
  { copyOf, snapshotId }: Origin = {},
): Promise<Map<string, AssetCopy>> {
  const copies = new Map<string, AssetCopy>();
  if (paths.length === 0) return copies;
  const wanted = new Set(paths);
  const encrypted = new Set((await findNotebooks(kernel)).filter((notebook) => notebook.encrypted).map(({ id }) => id));
  const linkPathOf = (original: string): string =>
    encrypted.has(notebookAt(original) ?? '') ? '' : (linkPathAt(original) ?? '');

  const isOwn = (path: string): boolean => copies.has(path) && copies.get(path)?.at === copyOf?.(`data/${path}`);

  // A later find replaces an earlier one.
  for (const { from, root, prefix } of STORES) {
    const { files } = await walkFolders(kernel, [root], (folder) => !EDITED_DOCUMENTS.test(folder), job.signal);
    for (const at of files.map(({ path }) => path).sort()) {
      const path = linkPathOf(at.replace(prefix, 'data'));
      if (wanted.has(path) && !isOwn(path)) copies.set(path, { from, at });
    }
  }
  const held = snapshotId ? await filesOfSnapshot(kernel, snapshotId) : undefined;
  const searchSnapshots = async (path: string): Promise<void> => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const files = await listRepoFiles(kernel, name).catch(tolerateRefusal());
    const states = files?.filter((file) => linkPathOf(`data${file.path}`) === path) ?? [];
    const state = states.find(({ fileID }) => held?.has(fileID)) ?? (copies.has(path) ? undefined : states[0]);
    if (state) copies.set(path, { from: 'snapshot', at: state.fileID });
  };
  await inParallel(
    paths.filter((path) => !copies.has(path) || (held && !isOwn(path))),
    searchSnapshots,
    job,
  );
  return copies;
}

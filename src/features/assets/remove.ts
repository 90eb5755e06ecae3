import type { Context } from '../../actions/action';
import { ArchivistError } from '../../common/errors';
import type { Move, Plan, Stage } from '../../journal/plan';
import { ANNOTATIONS } from '../../references/layout';
import { type Asset, type Audit, auditWorkspace, byPath, isUnused } from '../../references/usage';
import { assetFinder, counted, sizeOf, subjectOf } from './names';
import { placeFinder } from './places';

const NAMED_IN_A_MESSAGE = 3;

/** The audit that a write acts on. Typing is paused only for the second scan, which has next to nothing to read. */
export async function auditForWrite(context: Context, stage: Stage): Promise<Audit> {
  const audit = await auditWorkspace(context.kernel, context);
  if (stage.preview) return audit;
  await stage.freeze();
  return auditWorkspace(context.kernel, { signal: context.signal });
}

function listed(names: readonly string[]): string {
  const more = names.length - NAMED_IN_A_MESSAGE;
  return names.slice(0, NAMED_IN_A_MESSAGE).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** `accepted` names the unreadable files that the user has seen and chosen to go on without. */
export function assertComplete({ unreadable }: Audit, accepted: readonly string[] = []): void {
  const seen = new Set(accepted);
  if (unreadable.every(({ path }) => seen.has(path))) return;
  const names = unreadable.map(({ path, problem, name }) =>
    problem === 'encrypted' ? `the encrypted notebook "${name ?? path}"` : `${path} (${problem.replace('_', ' ')})`,
  );
  const message = `Nothing was changed: ${listed(names)} could not be read, and may use any asset. Mend that, or tick the files in the asset panel.`;
  throw new ArchivistError('scan_incomplete', message, { unreadable });
}

export function assertUnused(audit: Audit, asset: Asset): void {
  if (isUnused(asset)) return;
  const references = asset.uses.map(placeFinder(audit.index));
  const titles = [...new Set(references.map(({ title }) => `"${title}"`))];
  const why = references.length > 0 ? `is in use by ${listed(titles)}` : 'is on the keep list';
  const message = `${asset.path} ${why}, so nothing was removed. delete_asset with force removes it regardless.`;
  throw new ArchivistError('asset_in_use', message, { path: asset.path, references });
}

export function annotationsOf({ resolver }: Audit, { path, linkPath }: Asset): Asset | undefined {
  return resolver.named(linkPath + ANNOTATIONS).find((file) => file.path === path + ANNOTATIONS);
}

export function onlyServes({ kept, uses }: Asset, { path }: Asset): boolean {
  return !kept && uses.every(({ source }) => source.path === `data/${path}`);
}

export function trashStep(stage: Stage, { path }: Asset): Move {
  return { kind: 'move', from: `data/${path}`, to: stage.trashPath(`data/${path}`) };
}

type Removal = Plan<{ removed: string[]; bytes: number }>;

/** These assets if each is unused, or with none named all that are. */
export function planUnusedRemoval(
  audit: Audit,
  stage: Stage,
  paths?: readonly string[],
  despite?: readonly string[],
): Removal {
  assertComplete(audit, despite);
  const assets = paths?.map(assetFinder(audit)) ?? audit.assets.filter(isUnused);
  for (const asset of assets) assertUnused(audit, asset);
  return planRemoval(audit, assets, stage);
}

/** Annotations go with their PDF, unless they are wanted for their own sake. */
export function planRemoval(audit: Audit, chosen: readonly Asset[], stage: Stage): Removal {
  const annotations = chosen.flatMap((asset) => {
    const own = annotationsOf(audit, asset);
    return own && onlyServes(own, asset) ? own : [];
  });
  const assets = [...new Set([...chosen, ...annotations])].sort(byPath);
  const removed = assets.map(({ path }) => path);
  return {
    summary: `Move ${removed.length === 1 ? removed.join() : counted(removed.length, 'asset')} to the trash`,
    subject: subjectOf(removed),
    steps: assets.map((asset) => trashStep(stage, asset)),
    result: { removed, bytes: sizeOf(assets) },
  };
}

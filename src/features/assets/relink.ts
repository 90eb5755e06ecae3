import type { Context } from '../../actions/action';
import { invalidArguments } from '../../actions/schema';
import { inParallel } from '../../common/async';
import { sameBytes } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import { type Plan, type Stage, type Step, type Warning, writeStep } from '../../journal/plan';
import { readOcrText, statAsset, writeOcrText } from '../../kernel/assets';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { folderOf } from '../../kernel/paths';
import { changeKeepList } from '../../references/keep-list';
import { ANNOTATIONS } from '../../references/layout';
import { readingsOf } from '../../references/spelling';
import type { Asset, Audit } from '../../references/usage';
import { hashAssets } from './duplicates';
import { assetNotFound, baseNameOf, counted, partsOf, safeStem, subjectOf } from './names';
import { annotationsOf, onlyServes, trashStep } from './remove';
import { isPinned, type LinkChange, planRewrite, redirectFiles } from './rewrite';

// The three writes that change where links lead: rename, merge, and relink.

interface Renamed {
  oldPath: string;
  newPath: string;
  references: LinkChange[];
  oldFileKept: boolean;
}

/** The file keeps its extension and, unless the name brings another, its ID. */
export function renamedPath(path: string, newName: string): string {
  const old = partsOf(path);
  const name = newName.trim();
  if (/[\\/]/.test(name)) throw invalidArguments(`"${name}" is a path. A rename keeps the folder: give only a name.`);
  const hasExtension = name.toLowerCase().endsWith(old.extension.toLowerCase());
  const { stem, id } = partsOf(`${hasExtension ? name.slice(0, name.length - old.extension.length) : name}.x`);
  if (stem === old.stem && (id === '' || id === old.id)) return path;
  if (safeStem(stem) === '')
    throw invalidArguments(`"${name}" has nothing that a file's name can hold. Choose another.`);
  return `${folderOf(path)}/${safeStem(stem)}${id || old.id}${old.extension}`;
}

export async function planRename(
  { kernel }: Context,
  audit: Audit,
  asset: Asset,
  newName: string,
  stage: Stage,
): Promise<Plan<Renamed>> {
  const [oldPath, newPath] = [asset.path, renamedPath(asset.path, newName)];
  const heading = { summary: `Rename ${oldPath} to ${baseNameOf(newPath)}`, subject: baseNameOf(oldPath) };
  if (newPath === oldPath)
    return { ...heading, steps: [], result: { oldPath, newPath, references: [], oldFileKept: false } };

  const linkPath = `${folderOf(asset.linkPath)}/${baseNameOf(newPath)}`;
  const namesakes = [linkPath, linkPath + ANNOTATIONS].flatMap((path) => audit.resolver.named(path));
  const annotations = annotationsOf(audit, asset);
  if (namesakes.some((file) => file !== asset && file !== annotations) || (await statAsset(kernel, linkPath))) {
    throw new ArchivistError('asset_exists', `There already is a ${linkPath}. Choose another name.`, {
      path: linkPath,
    });
  }
  const moving = new Map([[asset, linkPath]]);
  if (annotations) moving.set(annotations, linkPath + ANNOTATIONS);
  const uses = [...moving.keys()].flatMap((file) => file.uses);
  const { steps, references } = await planRewrite(kernel, audit, uses, redirectFiles(audit, moving));

  const oldFileKept = isPinned(asset);
  for (const { path } of moving.keys()) {
    const [from, to] = [`data/${path}`, `data/${newPath}${path.slice(oldPath.length)}`];
    steps.push(oldFileKept ? await copyStep(kernel, from, to) : { kind: 'move', from, to });
  }
  steps.push(...(await changeKeepList(kernel, (paths) => paths.map((path) => (path === oldPath ? newPath : path)))));
  if (!stage.preview) await copyOcrText(kernel, asset.linkPath, linkPath);
  const warnings = oldFileKept ? [stayWarning([oldPath])] : [];
  return { ...heading, steps, warnings, result: { oldPath, newPath, references, oldFileKept } };
}

async function copyStep(kernel: Kernel, from: string, to: string): Promise<Step> {
  const bytes = await readFile(kernel, from);
  if (!bytes) throw assetNotFound(from);
  return writeStep(to, undefined, bytes);
}

/**
 * Ahead of the write, since SiYuan puts the text into its search index as it loads the rewritten documents.
 * The old name keeps its text, so an undo has nothing to take back.
 */
async function copyOcrText(kernel: Kernel, from: string, to: string): Promise<void> {
  const text = await readOcrText(kernel, from);
  if (text !== '') await writeOcrText(kernel, to, text);
}

function stayWarning(paths: readonly string[]): Warning {
  const message = `${subjectOf(paths)} stays as well: something that Archivist does not rewrite, such as a snippet, a plugin or a page, may load it.`;
  return { type: 'old_file_kept', message, name: subjectOf(paths) };
}

/** In each group of identical files, links go to the first and the others go to the trash. */
export async function planMerge(
  context: Context,
  audit: Audit,
  groups: readonly Asset[][],
  stage: Stage,
): Promise<Plan<{ removed: string[]; stayed: string[]; references: LinkChange[] }>> {
  const { kernel } = context;
  if (new Set(groups.flat()).size < groups.flat().length)
    throw invalidArguments('A file is named twice. Name each once.');
  const hashes = await hashAssets(kernel, groups.flat(), context);
  const destinations = new Map<Asset, string>();
  const [steps, removed, stayed]: [Step[], string[], string[]] = [[], [], []];
  for (const [keeper, ...twins] of groups) {
    if (!keeper) continue;
    const served =
      audit.resolver.resolve({ kind: 'link', spelling: keeper.linkPath, blockId: '' }).target?.file ?? keeper;
    let notes = annotationsOf(audit, keeper);
    for (const twin of twins) {
      const hash = hashes.get(twin.path);
      if (!hash || hash !== hashes.get(keeper.path) || hash !== hashes.get(served.path)) {
        const message = `${twin.path} and ${served.path} are not identical, so nothing was merged. Audit again.`;
        throw new ArchivistError('state_changed', message, { path: twin.path });
      }
      const own = annotationsOf(audit, twin);
      // Links to annotations name them by ID, so two different sets cannot become one.
      const clashes =
        own &&
        notes &&
        !sameBytes(await readFile(kernel, `data/${own.path}`), await readFile(kernel, `data/${notes.path}`));
      if (clashes || (own && !onlyServes(own, twin)) || twin.kept || isPinned(twin)) {
        stayed.push(twin.path);
        continue;
      }
      destinations.set(twin, keeper.linkPath);
      removed.push(twin.path);
      steps.push(trashStep(stage, twin));
      if (!own) continue;
      steps.push({ ...trashStep(stage, own), ...(!notes && { to: `data/${keeper.path}${ANNOTATIONS}` }) });
      notes ??= own;
    }
  }
  const uses = [...destinations.keys()].flatMap((twin) => twin.uses);
  const rewrite = await planRewrite(kernel, audit, uses, redirectFiles(audit, destinations));
  await inParallel(stage.preview ? [] : [...destinations], async ([twin, to]) => {
    if ((await readOcrText(kernel, to)) === '') await copyOcrText(kernel, twin.linkPath, to);
  });
  return {
    summary: `Merge ${counted(removed.length, 'duplicate asset')}`,
    subject: subjectOf(removed),
    steps: steps.concat(rewrite.steps),
    result: { removed, stayed, references: rewrite.references },
  };
}

/** Sends the links to a missing file to one that exists. */
export async function planRelink(
  { kernel }: Context,
  audit: Audit,
  path: string,
  { linkPath: to }: Asset,
): Promise<Plan<{ references: LinkChange[] }>> {
  const missing = audit.missing.find((asset) => asset.path === path);
  if (!missing) throw new ArchivistError('state_changed', `${path} is not missing any more. Audit again.`, { path });
  const { steps, references } = await planRewrite(kernel, audit, missing.uses, (link) => {
    if (audit.resolver.resolve(link).absent !== path) return undefined;
    const reading = readingsOf(link.spelling).find((candidate) => candidate.path === path);
    return reading && { to, length: reading.length };
  });
  return { summary: `Relink ${path} to ${to}`, subject: baseNameOf(path), steps, result: { references } };
}

import * as z from 'zod/mini';
import { type Action, type Context, defineWrite } from '../../actions/action';
import { described, invalidArguments } from '../../actions/schema';
import { defaultSettings } from '../../actions/settings';
import { ArchivistError, isError } from '../../common/errors';
import type { Stage } from '../../journal/plan';
import { type Asset, type Audit } from '../../references/usage';
import { assertNoHiddenUse, auditVisible, visiblePart } from '../../references/visible';
import { planAssetRecovery } from '../../restore/assets';
import { assetFinder, baseNameOf, candidatesFor, counted, linkPathsFor, subjectOf } from './names';
import {
  assetPath,
  auditAssets,
  auditImageRefs,
  getDocAssets,
  getImageOcrText,
  listUnusedAssets,
  readImage,
} from './reads';
import { planRename } from './relink';
import { assertComplete, assertUnused, auditForWrite, planRemoval, planUnusedRemoval } from './remove';
import { planUpload, UPLOAD_LIMIT, uploadFolder } from './upload';

const tool = 'file';

function auditWhole(context: Context, stage: Stage): Promise<Audit> {
  return auditForWrite({ ...context, kernel: context.kernel.unlimited }, stage);
}

/** The asset that a write is about, unless that would reach into a hidden notebook. */
async function auditAsset(context: Context, stage: Stage, path: string): Promise<[Audit, Asset]> {
  const { access } = context.kernel;
  candidatesFor(path);
  const whole = await auditWhole(context, stage);
  const asset = assetFinder(whole)(path);
  assertNoHiddenUse(whole, access, asset);
  return [{ ...whole, unreadable: visiblePart(whole, access).unreadable }, asset];
}

export const uploadAsset = defineWrite({
  tool,
  name: 'upload_asset',
  description: 'Add a local file of up to 1 GiB to the assets. It never overwrites one.',
  permission: 'rw',
  input: {
    localFilePath: described(z.optional(z.string()), 'The file on this computer.'),
    file: described(z.optional(z.string()), 'Short for localFilePath.'),
    assetsDirPath: described(z._default(z.string(), '/assets/'), 'The assets folder, or a folder inside it.'),
    confirmLargeFile: described(
      z.optional(z.boolean()),
      'Needed for a file of over 10 MiB, or the size in the settings.',
    ),
  },
  localPath: (input) => input.localFilePath ?? input.file,
  async plan(
    { kernel, local, settings = defaultSettings() },
    { file, localFilePath = file, assetsDirPath, confirmLargeFile },
  ) {
    if (!localFilePath || (file ?? localFilePath) !== localFilePath)
      throw invalidArguments('Give one file, as localFilePath.');
    if (!local)
      throw new ArchivistError('local_file_error', 'Local files can be read only by the desktop app and the CLI.');
    const folder = await uploadFolder(kernel, assetsDirPath);
    const bytes = await local
      .read(localFilePath, confirmLargeFile ? UPLOAD_LIMIT : Math.min(settings.largeUploadMiB * 2 ** 20, UPLOAD_LIMIT))
      .catch((error: unknown) => {
        if (confirmLargeFile || !isError(error, 'limit_exceeded')) throw error;
        const message = `${localFilePath} is over ${settings.largeUploadMiB} MiB. To upload it, up to the limit of 1 GiB, repeat with confirmLargeFile.`;
        throw new ArchivistError('confirmation_required', message);
      });
    const name = baseNameOf(localFilePath);
    const { summary, subject, steps, result } = await planUpload(kernel, [{ name, bytes }], folder);
    const [path = ''] = result.paths;
    return { summary, subject, steps, result: { path, succMap: { [name]: path } } };
  },
});

export const removeUnusedAssets = defineWrite({
  tool,
  name: 'remove_unused_assets',
  description: 'Move unused assets to the trash, after checking again. It refuses if anything could not be read.',
  permission: 'rwd',
  dangerous: true,
  input: {
    paths: described(z.optional(z.array(z.string())), 'Only these. By default, all that list_unused_assets lists.'),
  },
  async plan(context, { paths }, stage) {
    paths?.forEach(candidatesFor);
    const audit = visiblePart(await auditWhole(context, stage), context.kernel.access);
    return planUnusedRemoval(audit, stage, paths);
  },
});

export const deleteAsset = defineWrite({
  tool,
  name: 'delete_asset',
  description: 'Move one asset to the trash. It refuses one that is or may be in use, unless forced.',
  permission: 'rwd',
  dangerous: true,
  input: { path: assetPath, force: described(z.optional(z.boolean()), 'Remove it although links to it will break.') },
  async plan(context, { path, force }, stage) {
    const [audit, asset] = await auditAsset(context, stage, path);
    if (!force) {
      assertUnused(audit, asset);
      assertComplete(audit);
    }
    const plan = planRemoval(audit, [asset], stage);
    return { ...plan, result: { path: asset.path, ...plan.result } };
  },
});

export const renameAsset = defineWrite({
  tool,
  name: 'rename_asset',
  description:
    'Rename an asset and rewrite its links in documents, databases and templates. Annotations and OCR text follow.',
  permission: 'rw',
  dangerous: true,
  input: {
    oldPath: assetPath,
    newName: described(z.string().check(z.trim(), z.minLength(1)), 'The new name. The extension may be left out.'),
    force: described(z.optional(z.boolean()), 'Go on although some files could not be read, and may link to it.'),
  },
  async plan(context, { oldPath, newName, force }, stage) {
    const [audit, asset] = await auditAsset(context, stage, oldPath);
    if (!force) assertComplete(audit);
    return planRename(context, audit, asset, newName, stage);
  },
});

export const recoverAssets = defineWrite({
  tool: 'recovery',
  name: 'recover_assets',
  description: "Bring missing assets back from the trash, SiYuan's file history or snapshots.",
  permission: 'rw',
  files: 'rw',
  input: { paths: described(z.optional(z.array(z.string())), 'Like assets/a.png. By default, all that are missing.') },
  async plan(context, { paths }) {
    const named = paths?.map(linkPathsFor);
    const missing = new Set((await auditVisible(context.kernel, context)).missing.map(({ path }) => path));
    const wanted = named?.flatMap(
      (candidates) => candidates.find((path) => missing.has(path)) ?? candidates.slice(0, 1),
    );
    const { steps, recovered, notFound } = await planAssetRecovery(context.kernel, wanted ?? [...missing], context);
    return {
      summary: `Recover ${counted(recovered.length, 'asset')}`,
      subject: subjectOf(recovered.map(({ path }) => path)),
      steps,
      result: { recovered, notFound },
    };
  },
});

export const assetActions: readonly Action[] = [
  uploadAsset,
  getDocAssets,
  auditImageRefs,
  readImage,
  getImageOcrText,
  listUnusedAssets,
  auditAssets,
  removeUnusedAssets,
  renameAsset,
  deleteAsset,
  recoverAssets,
];

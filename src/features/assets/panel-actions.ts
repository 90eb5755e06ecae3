import * as z from 'zod/mini';
import { defineWrite } from '../../actions/action';
import { blockId } from '../../actions/schema';
import { changeKeepList } from '../../references/keep-list';
import { planImportRepair } from './import-check';
import { assetFinder, counted, subjectOf } from './names';
import { planMerge, planRelink } from './relink';
import { assertComplete, auditForWrite, planUnusedRemoval } from './remove';
import { planUpload, readUploads } from './upload';

// Writes that need a person looking at the panel, and so are not in the catalog.

const tool = 'file';
const paths = z.array(z.string());

export const removeTickedAssets = defineWrite({
  tool,
  name: 'remove_ticked_assets',
  description: 'Move unused assets to the trash, although the files in `despite` could not be read.',
  permission: 'rwd',
  dangerous: true,
  input: { paths, despite: paths },
  plan: async (context, input, stage) =>
    planUnusedRemoval(await auditForWrite(context, stage), stage, input.paths, input.despite),
});

export const mergeAssets = defineWrite({
  tool,
  name: 'merge_assets',
  description: 'In each group of identical files, send all links to the first and move the others to the trash.',
  permission: 'rwd',
  dangerous: true,
  input: { groups: z.array(paths), despite: paths },
  async plan(context, { groups, despite }, stage) {
    const audit = await auditForWrite(context, stage);
    assertComplete(audit, despite);
    const find = assetFinder(audit);
    return planMerge(
      context,
      audit,
      groups.map((group) => group.map(find)),
      stage,
    );
  },
});

export const relinkAsset = defineWrite({
  tool,
  name: 'relink_asset',
  description: 'Send the links to a missing asset to one that exists.',
  permission: 'rw',
  dangerous: true,
  input: { path: z.string(), to: z.string() },
  async plan(context, { path, to }, stage) {
    const audit = await auditForWrite(context, stage);
    return planRelink(context, audit, path, assetFinder(audit)(to));
  },
});

export const keepAssets = defineWrite({
  tool,
  name: 'keep_assets',
  description: 'Put assets on the keep list, or take them off it.',
  permission: 'rw',
  input: { paths, keep: z.boolean() },
  async plan({ kernel }, input) {
    const named = new Set(input.paths);
    const what = counted(named.size, 'asset');
    return {
      summary: input.keep ? `Put ${what} on the keep list` : `Take ${what} off the keep list`,
      subject: subjectOf(input.paths),
      steps: await changeKeepList(kernel, (kept) =>
        input.keep ? [...kept, ...named] : kept.filter((path) => !named.has(path)),
      ),
      result: {},
    };
  },
});

export const uploadFiles = defineWrite({
  tool,
  name: 'upload_files',
  description: 'Add files that the user picked to the assets.',
  permission: 'rw',
  input: { files: z.array(z.file()) },
  plan: async ({ kernel }, { files }) => planUpload(kernel, await readUploads(files)),
});

export const repairImport = defineWrite({
  tool,
  name: 'repair_import',
  description: 'Upload the images that an import lost, and put them into the document.',
  permission: 'rw',
  input: { id: blockId, expected: paths, files: z.map(z.string(), z.file()) },
  plan: ({ kernel }, { id, expected, files }, stage) => planImportRepair(kernel, id, expected, files, stage),
});

import * as z from 'zod/mini';
import { defineRead } from '../../actions/action';
import { blockId, described, invalidArguments } from '../../actions/schema';
import type { Block } from '../../blocks/node';
import { readOcrText } from '../../kernel/assets';
import { hiddenNotebook } from '../../kernel/access';
import type { Kernel } from '../../kernel/client';
import { readDocument } from '../../kernel/documents';
import { flush } from '../../kernel/system';
import { notebookAt } from '../../references/layout';
import { assetPathOf } from '../../references/spelling';
import { type Asset, type Audit, byPath, isUnused } from '../../references/usage';
import { auditVisible, hiddenAssets } from '../../references/visible';
import { findDuplicates } from './duplicates';
import { fileTypeOf } from './file-types';
import { assetsShownBy, imageAddressNodes, matchImages } from './images';
import { linkPathsFor, sizeOf } from './names';
import { placeFinder } from './places';
import { documentAtPath, readImage as readImageFile, toBase64 } from './read-image';

const tool = 'file';
const documentId = described(blockId, 'The document.');

export const assetPath = described(z.string(), 'The asset, like assets/a.png.');

async function readTree(kernel: Kernel, id: string): Promise<Block> {
  await flush(kernel);
  return (await readDocument(kernel, id)).root;
}

const imageAddresses = (root: Block): string[] => imageAddressNodes(root).map(({ Data = '' }) => Data);

function unusedIn({ assets }: Audit): { path: string; size: number; notebook?: string }[] {
  const outline = ({ path, size }: Asset): ReturnType<typeof unusedIn>[number] => ({
    path,
    size,
    notebook: notebookAt(`data/${path}`),
  });
  return assets.filter(isUnused).sort(byPath).map(outline);
}

export const getDocAssets = defineRead({
  tool,
  name: 'get_doc_assets',
  description: 'List the assets that a document and its databases load or link to. Embedded blocks are not followed.',
  permission: 'r',
  files: 'none',
  input: { id: documentId, assetType: described(z._default(z.enum(['all', 'image']), 'all'), 'Which assets.') },
  async run({ kernel }, { id, assetType }) {
    const root = await readTree(kernel, id);
    const shown = new Set(imageAddresses(root).map(assetPathOf));
    const assets = (await assetsShownBy(kernel, root)).filter(
      (path) => assetType === 'all' || shown.has(path) || fileTypeOf(path) === 'image',
    );
    return { id, assetType, assets, count: assets.length };
  },
});

export const auditImageRefs = defineRead({
  tool,
  name: 'audit_image_refs',
  description: "Compare a document's images with those that its source had, by file name. Each occurrence counts.",
  permission: 'r',
  files: 'none',
  input: { id: documentId, expectedRefs: described(z.array(z.string()), 'The image addresses in the source.') },
  async run({ kernel }, { id, expectedRefs }) {
    const actualRefs = imageAddresses(await readTree(kernel, id));
    const matches = matchImages(expectedRefs, actualRefs);
    const matched = new Set(matches);
    const missingRefs = expectedRefs.filter((_, index) => matches[index] === undefined);
    const extraRefs = actualRefs.filter((_, index) => !matched.has(index));
    return { id, expectedRefs, actualRefs, missingRefs, extraRefs, ok: missingRefs.length + extraRefs.length === 0 };
  },
});

export const readImage = defineRead({
  tool,
  name: 'read_image',
  description: 'Read one PNG, JPEG, WebP or GIF image that a document refers to, of up to 20 MiB (7 MiB over MCP).',
  permission: 'r',
  input: {
    path: assetPath,
    id: described(z.optional(blockId), 'The document that refers to it.'),
    documentPath: described(z.optional(z.string()), 'Instead of id: /Notebook/Folder/Title.'),
  },
  async run({ kernel }, input) {
    const candidates = linkPathsFor(input.path);
    if ((input.id === undefined) === (input.documentPath === undefined)) {
      throw invalidArguments('Give exactly one of id and documentPath.');
    }
    const id = input.id ?? (await documentAtPath(kernel, input.documentPath ?? ''));
    const shown = await assetsShownBy(kernel, await readTree(kernel, id));
    const path = candidates.find((candidate) => shown.includes(candidate));
    if (!path)
      throw invalidArguments(`Document ${id} does not refer to ${input.path}. get_doc_assets lists what it does.`);
    const { mimeType, content } = await readImageFile(kernel, path);
    const image = { type: 'image' as const, mimeType, data: toBase64(content) };
    return { id, path, mimeType, bytes: content.length, content: [image] };
  },
  present: ({ path, mimeType, bytes }) => `path: ${path}\nmimeType: ${mimeType}\nbytes: ${bytes}`,
});

export const getImageOcrText = defineRead({
  tool,
  name: 'get_image_ocr_text',
  description: 'Read the text that SiYuan has stored for an image. It runs no OCR.',
  permission: 'r',
  input: { path: assetPath },
  async run({ kernel }, input) {
    const candidates = linkPathsFor(input.path);
    const hidden = await hiddenAssets(kernel);
    if (candidates.some((path) => hidden.has(path))) throw hiddenNotebook();
    for (const path of candidates) {
      const text = await readOcrText(kernel, path);
      if (text !== '') return { path, text, available: true };
    }
    return { path: candidates[0], text: '', available: false };
  },
});

export const listUnusedAssets = defineRead({
  tool,
  name: 'list_unused_assets',
  description: 'List every asset that nothing refers to and that is not on the keep list.',
  permission: 'r',
  input: {},
  async run(context) {
    const audit = await auditVisible(context.kernel, context);
    const assets = unusedIn(audit);
    return { assets, count: assets.length, bytes: sizeOf(assets), unreadable: audit.unreadable };
  },
});

export const auditAssets = defineRead({
  tool,
  name: 'audit_assets',
  description: 'Find unused, missing and identical assets, and whatever could not be read.',
  permission: 'r',
  input: {
    skipDuplicates: described(
      z.optional(z.boolean()),
      'Do not look for identical files, which reads all of equal size once.',
    ),
  },
  async run(context, { skipDuplicates }) {
    const audit = await auditVisible(context.kernel, context);
    const groups = skipDuplicates ? undefined : await findDuplicates(context.kernel, audit, context);
    const placeOf = placeFinder(audit.index);
    const unused = unusedIn(audit);
    return {
      totals: {
        files: audit.assets.length,
        bytes: sizeOf(audit.assets),
        unused: unused.length,
        unusedBytes: sizeOf(unused),
        kept: audit.assets.filter(({ kept }) => kept).length,
        missing: audit.missing.length,
        duplicateBytes: groups && sizeOf(groups.flatMap((group) => group.slice(1))),
      },
      unused,
      missing: audit.missing.map(({ path, uses }) => ({ path, references: uses.map(placeOf) })),
      duplicates: groups?.map((group) => ({ size: group[0]?.size, paths: group.map(({ path }) => path) })),
      unreadable: audit.unreadable,
    };
  },
});

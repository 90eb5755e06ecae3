import { invalidArguments } from '../../actions/schema';
import { Veil } from '../../actions/veil';
import { extractSection, insertAsSection } from '../../blocks/conversion';
import { serializeDocument, titleOf } from '../../blocks/document';
import { type Plan, type Warning, writeStep } from '../../journal/plan';
import { hiddenNotebook } from '../../kernel/access';
import type { Kernel } from '../../kernel/client';
import { childOf, fileOf, listSubtreeFiles } from '../../kernel/tree';
import { assertDepthAllowed, planDeparture, planRanks } from '../../restore/arrangement';
import type { CreatedDocument } from '../../restore/create';
import { rewrite } from './edit';
import { assertOrdinary, blockById, documentAt, documentById, parentAt, parentOf } from './targets';

interface ExtractRequest {
  headingID: string;
  targetNotebook: string;
  targetPath?: string;
  previousPath?: string;
}

export async function planHeadingToDocument(
  kernel: Kernel,
  request: ExtractRequest,
): Promise<Plan<CreatedDocument & { sourceID: string }>> {
  const { headingID, targetNotebook, targetPath, previousPath } = request;
  const { block, holder } = await blockById(kernel, headingID);
  if (block.Type !== 'NodeHeading')
    throw invalidArguments(`${headingID} is not a heading. get_outline lists those of a document.`);
  // Its text becomes a title, which anyone may read.
  if ((await new Veil(kernel).tree(block)) !== block) throw hiddenNotebook();
  const previous = previousPath ? await documentAt(kernel, targetNotebook, previousPath) : undefined;
  if (previous) assertOrdinary(previous);
  const parent = await (previous ? parentOf(kernel, previous) : parentAt(kernel, targetNotebook, targetPath ?? '/'));
  if (previous && targetPath && (await parentAt(kernel, targetNotebook, targetPath)).path !== parent.path)
    throw invalidArguments('previousPath is not a child of targetPath. Give just one of them.');

  const { rest, document, headingKept } = extractSection(holder.file.root, block);
  const title = titleOf(document);
  const place = childOf(parent, headingID, title);
  await assertDepthAllowed(kernel, [place.path]);
  const kept: Warning = {
    type: 'heading_kept',
    message: 'The heading held more than a title can, so it is also the first paragraph.',
  };
  return {
    summary: `Make the heading "${title}" of "${holder.title}" a document`,
    subject: title,
    steps: [
      writeStep(fileOf(place), undefined, serializeDocument(document)),
      rewrite(holder, rest),
      await planRanks(kernel, targetNotebook, [{ parent, ids: [headingID], after: previous?.id }]),
    ],
    warnings: headingKept ? [kept] : [],
    basis: place.path,
    result: { ...place, sourceID: holder.id },
  };
}

export async function planDocumentToHeading(
  kernel: Kernel,
  { srcID, targetID, after }: { srcID: string; targetID: string; after: boolean },
): Promise<Plan<{ id: string; documentId: string; notebook: string }>> {
  const [source, { block, holder }] = await Promise.all([documentById(kernel, srcID), blockById(kernel, targetID)]);
  assertOrdinary(source);
  if (holder.id === source.id)
    throw invalidArguments(`${targetID} is inside "${source.title}" itself. Choose a block of another document.`);
  if ((await listSubtreeFiles(kernel, source.file.path)).length > 1)
    throw invalidArguments(`"${source.title}" has child documents, which a heading cannot have. Move them away first.`);
  return {
    summary: `Make "${source.title}" a heading in "${holder.title}"`,
    subject: source.title,
    steps: [
      rewrite(holder, insertAsSection(holder.file.root, block, source.file.root, after)),
      writeStep(source.file.path, source.file.bytes, undefined),
      await planDeparture(kernel, source.notebook, [source.id]),
    ],
    result: { id: source.id, documentId: holder.id, notebook: holder.notebook },
  };
}

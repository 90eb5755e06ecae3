import { attribute, withAttributes } from '../../blocks/attributes';
import { serializeDocument } from '../../blocks/document';
import { type Block, walkBlocks } from '../../blocks/node';
import { checkTitle, LONGEST_TITLE, withTitle } from '../../blocks/title';
import { sha256 } from '../../common/bytes';
import { type Plan, type Write, writeStep } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { registerDatabaseBlocks } from '../../kernel/editing';
import { readFile } from '../../kernel/files';
import { MIRROR_INDEX } from '../../kernel/rearrange';
import { childOf, fileOf } from '../../kernel/tree';
import { planRanks } from '../../restore/arrangement';
import { copyAsNewDocument } from '../../restore/copy';
import type { CreatedDocument } from '../../restore/create';
import { assertOrdinary, parentOf, placeOf, type Target, warnOfNamesake } from './targets';

export function rewrite({ file }: Target, root: Block): Write {
  return writeStep(file.path, file.bytes, serializeDocument(root));
}

export async function planRename(
  kernel: Kernel,
  target: Target,
  given: string,
): Promise<Plan<CreatedDocument & { title: string }>> {
  assertOrdinary(target);
  const title = checkTitle(given);
  const parent = await parentOf(kernel, target);
  const changed = title !== target.title;
  return {
    summary: `Rename "${target.title}" to "${title}"`,
    subject: title,
    steps: changed ? [rewrite(target, withTitle(target.file.root, title))] : [],
    warnings: changed ? await warnOfNamesake(kernel, parent, title) : [],
    result: { ...childOf(parent, target.id, title), title },
  };
}

/** `attributes` are as SiYuan stores them. */
export function planAttributes(
  target: Target,
  attributes: Record<string, string>,
): Plan<CreatedDocument & { changed: string[] }> {
  const { root } = target.file;
  const changed = Object.keys(attributes).filter((name) => attribute(root, name) !== attributes[name]);
  return {
    summary: `Set ${changed.join(', ') || 'nothing new'} on "${target.title}"`,
    subject: target.title,
    steps: changed.length === 0 ? [] : [rewrite(target, withAttributes(root, attributes))],
    result: { ...placeOf(target), changed },
  };
}

/** The copy stands right after its source, without the children, and shows the same databases. */
export async function planDuplicate(
  kernel: Kernel,
  source: Target,
): Promise<Plan<CreatedDocument & { sourceID: string }>> {
  assertOrdinary(source);
  const suffix = ` (Duplicated ${new Date().toLocaleString('sv')})`;
  const copy = copyAsNewDocument(
    source.file.root,
    Array.from(source.title)
      .slice(0, LONGEST_TITLE - suffix.length)
      .join('') + suffix,
  );
  const parent = await parentOf(kernel, source);
  const place = childOf(parent, copy.ID, attribute(copy, 'title'));
  const databaseBlocks: string[] = [];
  walkBlocks(copy, (block) => block.AttributeViewID && databaseBlocks.push(block.ID));
  return {
    summary: `Duplicate "${source.title}"`,
    subject: source.title,
    steps: [
      writeStep(fileOf(place), undefined, serializeDocument(copy)),
      await planRanks(kernel, source.notebook, [{ parent, ids: [copy.ID], after: source.id }]),
    ],
    handover:
      databaseBlocks.length === 0
        ? undefined
        : {
            watched: [{ path: MIRROR_INDEX, before: await readFile(kernel, MIRROR_INDEX) }],
            perform: () => registerDatabaseBlocks(kernel, databaseBlocks),
          },
    basis: [source.path, sha256(source.file.bytes)],
    result: { ...place, sourceID: source.id },
  };
}

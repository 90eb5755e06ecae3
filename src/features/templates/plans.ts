import { invalidArguments } from '../../actions/schema';
import { attribute } from '../../blocks/attributes';
import { walkBlocks } from '../../blocks/node';
import { sameBytes, toText } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import { type Plan, type Stage, type Warning, writeStep } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { placeOfBlock, readDocument } from '../../kernel/documents';
import { exists } from '../../kernel/files';
import { flush } from '../../kernel/system';
import { exportAsTemplate } from '../../kernel/templates';
import { folded } from '../../references/resolve';
import { followInDailyNotes } from './daily-notes';
import { detachFromSource } from './language/document-attributes';
import {
  afterMove,
  assertGoodName,
  endsInSlash,
  fileOf,
  findFolder,
  inKnownFolders,
  parsePath,
  withExtension,
} from './paths';
import { encodeTemplate, findFiles, listPaths, openFile, placeOf, revisionOf, type TemplateFile } from './store';

export interface Placed {
  path: string;
  relativePath: string;
}

export interface Saved extends Placed {
  revision: string;
}

/** A file that is to be written, with what it holds now. */
type Target = Partial<TemplateFile> & { path: string };

function templateExists(path: string, advice: string): ArchivistError {
  return new ArchivistError('template_exists', `There is a template ${path} already. ${advice}`, { path });
}

export async function findNewTarget(kernel: Kernel, typed: string, overwrite = false): Promise<Target> {
  const path = withExtension(await parsePath(kernel, typed));
  if (endsInSlash(typed)) throw invalidArguments(`${typed} is a folder. Add the name of the template.`);
  const [present] = await findFiles(kernel, path);
  if (present && !overwrite) throw templateExists(present.path, 'Choose another name, or pass overwrite.');
  if (present) return present;
  assertGoodName(path);
  return { path: inKnownFolders(path, await listPaths(kernel)) };
}

export async function planSave(kernel: Kernel, { path, bytes: before }: Target, text: string): Promise<Plan<Saved>> {
  const after = encodeTemplate(text, before);
  return {
    summary: `${before ? 'Save' : 'Create'} the template "${path}"`,
    subject: path,
    steps: sameBytes(before, after) ? [] : [writeStep(fileOf(path), before, after)],
    result: { ...(await placeOf(kernel, path)), revision: revisionOf(after) },
  };
}

export async function planSaveDocument(
  kernel: Kernel,
  id: string,
  target: Target,
  { preview }: Stage,
): Promise<Plan<Placed>> {
  await flush(kernel);
  const { root } = await readDocument(kernel, (await placeOfBlock(kernel, id))?.id ?? id);
  // Even the export writes a file, so a preflight goes without it.
  const text = preview ? '' : detachFromSource(toText(await exportAsTemplate(kernel, id)));
  let count = 0;
  walkBlocks(root, (block) => {
    const included = id === root.ID || preview || text.includes(block.ID);
    if (included && attribute(block, 'custom-avs') !== '') count++;
  });
  const message = `Blocks made from this template will not be rows of a database, unlike ${count} of the originals.`;
  const warnings: Warning[] = count > 0 ? [{ type: 'binding_lost', message, count }] : [];
  const plan = await planSave(kernel, target, text);
  return { ...plan, warnings, result: await placeOf(kernel, target.path) };
}

export async function planDelete(kernel: Kernel, typed: string): Promise<Plan<Placed>> {
  const { path, bytes } = await openFile(kernel, typed);
  return {
    summary: `Delete the template "${path}"`,
    subject: path,
    steps: [writeStep(fileOf(path), bytes, undefined)],
    warnings: (await followInDailyNotes(kernel, path, undefined)).warnings,
    result: await placeOf(kernel, path),
  };
}

/** Of a template, or of a folder of them. A template that is sent to `folder/` keeps its name. */
export async function planMove(kernel: Kernel, typedFrom: string, typedTo: string): Promise<Plan<Placed>> {
  const [given, wanted, paths] = await Promise.all([
    parsePath(kernel, typedFrom),
    parsePath(kernel, typedTo),
    listPaths(kernel),
  ]);
  // A template goes before a folder that has its name only in another letter case.
  const isExactFolder = paths.some((path) => path.startsWith(`${given}/`));
  const isTemplate = paths.some((path) => folded(path) === folded(withExtension(given)));
  const folder = isExactFolder || !isTemplate ? findFolder(given, paths) : undefined;
  const from = folder ?? (await openFile(kernel, given)).path;
  const named = endsInSlash(typedTo) && !folder ? `${wanted}/${from.slice(from.lastIndexOf('/') + 1)}` : wanted;
  const to = inKnownFolders(folder ? named : withExtension(named), paths);
  const heading = { summary: `Move "${from}" to "${to}"`, subject: from, result: await placeOf(kernel, to) };
  if (to === from) return { ...heading, steps: [] };

  assertGoodName(to);
  if (afterMove(to, from, '') !== undefined) throw invalidArguments(`${from} cannot be moved into itself.`);
  const others = paths.filter((path) => afterMove(path, from, '') === undefined);
  const taken = others.some((path) => afterMove(folded(path), folded(to), '') !== undefined);
  if (taken || (await exists(kernel, fileOf(to)))) throw templateExists(to, 'Choose another name.');
  const { steps, warnings } = await followInDailyNotes(kernel, from, to);
  return { ...heading, steps: [{ kind: 'move', from: fileOf(from), to: fileOf(to) }, ...steps], warnings };
}

import { serializeDocument } from '../blocks/document';
import { emptyParagraph, newId } from '../blocks/ids';
import { checkTitle, newDocument } from '../blocks/title';
import { sameBytes } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import { type Plan, type Watched, type Write, writeStep } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { readDocument } from '../kernel/documents';
import { replaceContent, type Source } from '../kernel/editing';
import { childOf, fileOf, listChildren, type Parent, topOf } from '../kernel/tree';
import { type Arrival, assertDepthAllowed, planRanks } from './arrangement';

export interface NewDocument {
  title: string;
  /** Choose it with `newId` if the content has to know it. */
  id?: string;
  attributes?: Record<string, string>;
  /**
   * Nothing for an empty document. A function is called once the document exists, so a template can be rendered for
   * it; a preview does not call it, and if it fails, the document goes again.
   */
  content?: Source | ((id: string) => Promise<Source>);
}

export interface CreatedDocument extends Parent {
  id: string;
}

/** Where new documents go: under `parent`, or under the `missing` levels below it, which are created empty. */
export interface Destination {
  parent: Parent;
  missing?: readonly string[];
}

export interface Creation extends Omit<Plan<object>, 'result' | 'handover'> {
  handover?: { watched: Watched[]; perform: () => Promise<void> };
  created: CreatedDocument[];
}

/** The titles in a path such as `/Inbox/Weekly`. Doubled, trailing and absent slashes make no difference. */
export function splitHPath(hPath: string): string[] {
  return hPath
    .split('/')
    .filter((title) => title.trim() !== '')
    .map(checkTitle);
}

export function ambiguous(hPath: string, matches: readonly CreatedDocument[]): ArchivistError {
  const candidates = matches.map(({ id, notebook, path }) => ({ id, notebook, path }));
  const message = `${matches.length} documents are at "${hPath}": ${matches.map(({ path }) => path).join(', ')}. Name one by its ID or storage path.`;
  return new ArchivistError('ambiguous_target', message, { candidates });
}

/** The deepest documents that lie on a path of titles, and the titles that are left over. */
export async function followTitles(
  kernel: Kernel,
  notebook: string,
  titles: readonly string[],
): Promise<{ matches: CreatedDocument[]; missing: string[] }> {
  let matches: CreatedDocument[] = [];
  for (const [level, title] of titles.entries()) {
    const parents = level === 0 ? [topOf(notebook)] : matches;
    const children = await Promise.all(parents.map((parent) => listChildren(kernel, parent, true)));
    const named = children.flat().filter((child) => child.title.normalize() === title.normalize());
    if (named.length === 0) return { matches, missing: titles.slice(level) };
    matches = named.map(({ id, path, hPath }) => ({ id, notebook, path, hPath }));
  }
  return { matches, missing: [] };
}

/** The place that a path of titles leads to. SiYuan would pick any of several documents with one title. */
export async function findDestination(
  kernel: Kernel,
  notebook: string,
  titles: readonly string[],
): Promise<Destination> {
  const { matches, missing } = await followTitles(kernel, notebook, titles);
  const [parent = topOf(notebook), rival] = matches;
  if (rival) throw ambiguous(parent.hPath, matches);
  return { parent, missing };
}

/**
 * Plans new sibling documents. We write them empty, so that their place, title and ID are exactly as planned, and
 * leave only the reading of their content to the kernel. Spread the plan, and give it a `result` of your own.
 */
export async function planCreation(
  kernel: Kernel,
  destination: Destination,
  documents: readonly NewDocument[],
): Promise<Creation> {
  const arrivals: Arrival[] = [];
  let { parent } = destination;
  const place = (siblings: readonly NewDocument[]): Placed[] => {
    const placed = siblings.map((document) => placeUnder(parent, document));
    arrivals.push({ parent, ids: placed.map(({ created }) => created.id) });
    parent = placed[0]?.created ?? parent;
    return placed;
  };
  const ancestors = (destination.missing ?? []).flatMap((title) => place([{ title }]));
  const placed = place(documents);
  const created = placed.map((document) => document.created);
  await assertDepthAllowed(
    kernel,
    created.map(({ path }) => path),
  );

  const filled = placed.filter(({ content }) => typeof content === 'function' || content?.text.trim());
  const perform = async (): Promise<void> => {
    for (const document of filled) await fill(kernel, document);
  };
  const names = placed.map(({ title }) => title).join('", "');
  return {
    summary: `Create ${placed.length === 1 ? 'the document' : `${placed.length} documents:`} "${names}"`,
    subject: placed[0]?.title ?? '',
    steps: [...[...ancestors, ...placed].map(({ write }) => write), await planRanks(kernel, parent.notebook, arrivals)],
    handover: filled.length > 0 ? { watched: [], perform } : undefined,
    basis: [destination.parent.path, destination.parent.hPath, destination.missing],
    created,
  };
}

interface Placed extends NewDocument {
  created: CreatedDocument;
  write: Write;
}

function placeUnder(parent: Parent, { id = newId(), attributes, content, ...document }: NewDocument): Placed {
  const title = checkTitle(document.title);
  const created = childOf(parent, id, title);
  const file = serializeDocument(newDocument(id, title, [emptyParagraph()], attributes));
  return { title, content, created, write: writeStep(fileOf(created), undefined, file) };
}

async function fill(kernel: Kernel, { title, content, created, write }: Placed): Promise<void> {
  const source = typeof content === 'function' ? await content(created.id) : content;
  if (!source?.text.trim()) return;
  await replaceContent(kernel, created.id, source);
  // Parsed, so that content past our limits is refused now, while it can still be taken back.
  if (sameBytes((await readDocument(kernel, created.id)).bytes, write.after))
    throw new ArchivistError(
      'readback_mismatch',
      `SiYuan did not take the content of "${title}". Its log (temp/siyuan.log) may say why.`,
    );
}

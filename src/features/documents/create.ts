import { invalidArguments } from '../../actions/schema';
import { attribute } from '../../blocks/attributes';
import { checkTitle } from '../../blocks/title';
import { ArchivistError } from '../../common/errors';
import type { Plan, Stage } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { createDailyNote, readDailyNotePlace } from '../../kernel/daily-notes';
import { readFile } from '../../kernel/files';
import { ranksPath } from '../../kernel/sorting';
import { childOf, folderUnder, listChildren, requireNotebook } from '../../kernel/tree';
import { assertDepthAllowed } from '../../restore/arrangement';
import {
  ambiguous,
  type CreatedDocument,
  type Destination,
  findDestination,
  followTitles,
  planCreation,
  splitHPath,
} from '../../restore/create';
import { toIcon } from './attributes';
import { assertDailyNoteReadsNothing } from './daily-template';
import { planAttributes } from './edit';
import { prepareMarkdown } from './prose';
import { documentById, isStoragePath, parentAt, placeOf, warnOfNamesake } from './targets';

interface CreateRequest {
  notebook: string;
  path?: string;
  parentPath?: string;
  title?: string;
  markdown?: string;
  icon?: string;
}

export async function planCreate(kernel: Kernel, request: CreateRequest): Promise<Plan<CreatedDocument>> {
  const [destination, title] = await placeFor(kernel, request);
  const { textFor, warnings } = await prepareMarkdown(kernel, request.markdown);
  const { created, ...plan } = await planCreation(kernel, destination, [
    { title, attributes: { icon: toIcon(request.icon ?? '') }, content: { format: 'markdown', text: textFor(title) } },
  ]);
  if (!destination.missing?.length) warnings.push(...(await warnOfNamesake(kernel, destination.parent, title)));
  return { ...plan, warnings, result: created[0] as CreatedDocument };
}

async function placeFor(
  kernel: Kernel,
  { notebook, path, parentPath, title }: CreateRequest,
): Promise<[Destination, string]> {
  await requireNotebook(kernel, notebook);
  if (path === undefined && parentPath !== undefined && title !== undefined) {
    const destination = isStoragePath(parentPath)
      ? { parent: await parentAt(kernel, notebook, parentPath) }
      : await findDestination(kernel, notebook, titlesIn(parentPath));
    return [destination, checkTitle(title)];
  }
  if (path === undefined || parentPath !== undefined || title !== undefined)
    throw invalidArguments(
      'Give either path, or parentPath and title. For the top of the notebook, parentPath is "/".',
    );
  const titles = titlesIn(path);
  const last = titles.pop();
  if (!last) throw invalidArguments('path needs a title, like /Inbox/Weekly Note.');
  return [await findDestination(kernel, notebook, titles), last];
}

/** A storage path taken for titles would make documents named after IDs. */
function titlesIn(hPath: string): string[] {
  const titles = splitHPath(hPath);
  if (!titles.some(isStoragePath)) return titles;
  throw invalidArguments(
    `"${hPath}" should be a path of titles. To create under a storage path, give it as parentPath, with title.`,
  );
}

export type DailyNote = Partial<CreatedDocument> & { hPath: string; created: boolean };

/** SiYuan makes the note itself, since only it can apply the notebook's template. A preview does not know the ID yet. */
export async function planDailyNote(kernel: Kernel, notebook: string, stage: Stage): Promise<Plan<DailyNote>> {
  await requireNotebook(kernel, notebook);
  await assertDailyNoteReadsNothing(kernel, notebook);
  const { hPath, date } = await readDailyNotePlace(kernel, notebook);
  const titles = splitHPath(hPath);
  const { matches, missing } = await followTitles(kernel, notebook, titles);
  const [found, rival] = matches;
  if (found && missing.length === 0) {
    await stage.freeze();
    const mark = `custom-dailynote-${date}`;
    const namesakes = await Promise.all(matches.map(({ id }) => documentById(kernel, id)));
    const [note, other] = rival ? namesakes.filter(({ file }) => attribute(file.root, mark)) : namesakes;
    if (!note || other) throw ambiguous(found.hPath, matches);
    return { ...planAttributes(note, { [mark]: date }), result: { ...placeOf(note), created: false } };
  }

  // The levels above it are ours to write, so that the journal knows of them beforehand.
  const title = titles.at(-1) ?? '';
  const { parent } = await findDestination(kernel, notebook, titles.slice(0, -1));
  const above = missing.at(-2);
  const levels = above
    ? await planCreation(kernel, { parent, missing: missing.slice(0, -2) }, [{ title: above }])
    : undefined;
  const home = levels?.created[0] ?? parent;
  const expected = childOf(home, 'new', title);
  await assertDepthAllowed(kernel, [expected.path]);
  return {
    summary: `Create the daily note "${title}"`,
    subject: title,
    steps: levels?.steps ?? [],
    basis: expected.hPath,
    handover: {
      watched: [{ path: ranksPath(notebook), before: await readFile(kernel, ranksPath(notebook)) }],
      createsIn: folderUnder(home),
      async perform() {
        const started = await listChildren(kernel, home, true);
        const note = await documentById(kernel, await createDailyNote(kernel, notebook));
        if (note.notebook !== notebook)
          throw new ArchivistError('readback_mismatch', 'SiYuan made the note in another notebook.');
        // Someone may have made it in the last moment, and then it is not ours to undo.
        const created = !started.some(({ id }) => id === note.id);
        return { created: created ? [note.file.path] : [], result: { ...placeOf(note), created } };
      },
    },
    result: { notebook, hPath: expected.hPath, created: true },
  };
}

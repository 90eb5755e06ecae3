import { invalidArguments } from '../../actions/schema';
import { inParallel } from '../../common/async';
import { ArchivistError } from '../../common/errors';
import { type Move, type Plan, type Warning, type Write, writeStep } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { documentIdAt, folderOf } from '../../kernel/paths';
import {
  CUSTOM_SORT_MODE,
  notebookSettingsPath,
  parseSettings,
  ranksPath,
  sortModeOf,
  withSettings,
} from '../../kernel/sorting';
import { childOf, fileOf, folderUnder, listChildren, listSubtreeFiles, type Parent } from '../../kernel/tree';
import { assertDepthAllowed, planDeparture, planRanks } from '../../restore/arrangement';
import type { CreatedDocument } from '../../restore/create';
import { isWithin, nameAll, type Target } from './targets';

export async function planMove(
  kernel: Kernel,
  sources: readonly Target[],
  parent: Parent,
): Promise<Plan<{ documents: CreatedDocument[] }>> {
  const enclosing = sources.find((source) => isWithin(parent, source));
  if (enclosing)
    throw invalidArguments(
      `"${enclosing.title}" cannot move into itself or a document under it. Choose another place.`,
    );

  const folder = folderUnder(parent);
  const moving = sources.filter(({ file }) => folderOf(file.path) !== folder);
  const subtrees = await inParallel(moving, async (source) => ({
    ...source,
    paths: (await listSubtreeFiles(kernel, source.file.path)).filter(documentIdAt),
  }));
  const start = `data/${parent.notebook}`.length;
  await assertDepthAllowed(
    kernel,
    subtrees.flatMap(({ file, paths }) =>
      paths.map((path) => folder.slice(start) + path.slice(folderOf(file.path).length)),
    ),
  );

  // Each notebook keeps the ranks of its own documents, so those of a subtree that changes notebooks go with it.
  const departures: Write[] = [];
  const carried: Record<string, unknown> = {};
  for (const notebook of new Set(moving.map((source) => source.notebook))) {
    if (notebook === parent.notebook) continue;
    const ids = subtrees.flatMap((subtree) =>
      subtree.notebook === notebook ? subtree.paths.flatMap((path) => documentIdAt(path) ?? []) : [],
    );
    const departure = await planDeparture(kernel, notebook, ids);
    const ranks = parseSettings(departure.before);
    for (const id of ids) carried[id] = ranks[id];
    departures.push(departure);
  }
  const placeOf = ({ id, title }: Target): CreatedDocument => childOf(parent, id, title);
  const moves = moving.map((source): Move => ({ kind: 'move', from: source.file.path, to: fileOf(placeOf(source)) }));
  const arrival = await planRanks(kernel, parent.notebook, [{ parent, ids: moving.map(({ id }) => id) }], carried);
  return {
    summary: `Move ${nameAll(sources)} to ${parent.hPath}`,
    subject: sources[0]?.title ?? '',
    steps: moves.length === 0 ? [] : [...moves, ...departures, arrival],
    basis: subtrees.map(({ paths }) => paths),
    result: { documents: sources.map(placeOf) },
  };
}

export interface Reordering {
  changed: boolean;
  previousOrder: string[];
  order: string[];
  sortModeChanged: boolean;
}

export async function planReorder(kernel: Kernel, parent: Parent, order: string[]): Promise<Plan<Reordering>> {
  const [ranksAt, settingsAt] = [ranksPath(parent.notebook), notebookSettingsPath(parent.notebook)];
  const [children, ranks, settings] = await Promise.all([
    listChildren(kernel, parent),
    readFile(kernel, ranksAt),
    readFile(kernel, settingsAt),
  ]);
  const previousOrder = children.map(({ id }) => id);
  assertComplete(order, previousOrder);

  const sortModeChanged = parseSettings(settings).sortMode !== CUSTOM_SORT_MODE;
  const changed = sortModeChanged || order.join() !== previousOrder.join();
  const steps = [
    writeStep(ranksAt, ranks, withSettings(ranks, Object.fromEntries(order.map((id, index) => [id, index + 1])))),
  ];
  const warnings: Warning[] = [];
  if (sortModeChanged)
    steps.push(writeStep(settingsAt, settings, withSettings(settings, { sortMode: CUSTOM_SORT_MODE })));
  if ((await sortModeOf(kernel, settings)) !== CUSTOM_SORT_MODE) {
    const message = 'The whole notebook is in custom order now, so its other levels may be listed differently too.';
    warnings.push({ type: 'sort_mode_changed', message });
  }
  return {
    summary: `Reorder ${order.length} document(s) under ${parent.hPath}`,
    subject: parent.hPath,
    steps: changed ? steps : [],
    warnings,
    basis: previousOrder,
    result: { changed, previousOrder, order, sortModeChanged },
  };
}

/** SiYuan would put the missing ones last and pass over the rest, and say nothing. */
function assertComplete(order: readonly string[], children: readonly string[]): void {
  const [left, all] = [new Set(children), new Set(children)];
  const surplus = order.filter((id) => !left.delete(id));
  const faults = {
    missing: [...left],
    repeated: surplus.filter((id) => all.has(id)),
    foreign: surplus.filter((id) => !all.has(id)),
  };
  const problems = Object.entries(faults).flatMap(([fault, ids]) =>
    ids.length > 0 ? `${fault}: ${ids.join(', ')}` : [],
  );
  if (problems.length === 0) return;
  const message = `orderedIDs must hold each visible child exactly once (${problems.join('; ')}). get_child_docs lists them.`;
  throw new ArchivistError('invalid_arguments', message, faults);
}

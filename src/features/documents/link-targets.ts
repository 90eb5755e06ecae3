import { invalidArguments } from '../../actions/schema';
import { checkTitle } from '../../blocks/title';
import type { Plan } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { listChildren, parentById, requireNotebook, type TreeDocument } from '../../kernel/tree';
import { type CreatedDocument, planCreation } from '../../restore/create';
import { prepareMarkdown } from './prose';
import { placeOf } from './targets';

export const LINK_MODES = ['resolve', 'reuse', 'create'] as const;

interface LinkTarget {
  key: string;
  id?: string;
  title?: string;
}

export interface LinkRequest {
  notebook: string;
  parentId: string;
  mode: (typeof LINK_MODES)[number];
  targets: LinkTarget[];
  markdown?: string;
  dryRun?: boolean;
}

type Linked = CreatedDocument & { key: string };

interface Classes {
  resolved: Linked[];
  reused: Linked[];
  created: Linked[];
  unresolved: (LinkTarget & { reason: string; candidates?: string[] })[];
  wouldCreate: { key: string; title: string }[];
}

export interface LinkTargets extends Classes, Record<`${keyof Classes}Count`, number> {
  changed: boolean;
  linkMap: Record<string, CreatedDocument>;
}

export function onlyLooks({ mode, dryRun }: Pick<LinkRequest, 'mode' | 'dryRun'>): boolean {
  return mode !== 'create' || dryRun === true;
}

/** A title is never taken for an identity: only an ID finds a document that is already there. */
export async function planLinkTargets(kernel: Kernel, request: LinkRequest): Promise<Plan<LinkTargets>> {
  const { notebook, parentId, mode } = request;
  const targets = checkTargets(request);
  await requireNotebook(kernel, notebook);
  const parent = await parentById(kernel, parentId);
  if (parent.notebook !== notebook) throw invalidArguments(`${parentId} is not in notebook ${notebook}.`);
  const children = await listChildren(kernel, parent, true);
  const classes = classify(mode, targets, children);
  const basis = children.map(({ id, title }) => `${id} ${title}`).sort();
  const idle = { summary: 'Find link targets', subject: '', steps: [], basis, needsPreflight: true };
  if (onlyLooks(request) || classes.wouldCreate.length === 0) return { ...idle, result: summarize(classes) };

  const { textFor, warnings } = await prepareMarkdown(kernel, request.markdown);
  const { created, ...plan } = await planCreation(
    kernel,
    { parent },
    classes.wouldCreate.map(({ title }) => ({ title, content: { format: 'markdown', text: textFor(title) } })),
  );
  const linked = created.map((document, index) => ({ key: classes.wouldCreate[index]?.key ?? '', ...document }));
  return {
    ...idle,
    ...plan,
    basis: [plan.basis, basis],
    warnings,
    result: summarize({ ...classes, created: linked, wouldCreate: [] }),
  };
}

function checkTargets({ mode, targets, dryRun, markdown }: LinkRequest): LinkTarget[] {
  const creates = mode === 'create';
  if (!creates && (dryRun || markdown !== undefined))
    throw invalidArguments(`dryRun and markdown are for the mode "create"; "${mode}" only reads.`);
  const checked = targets.map(({ key, id, title }) => {
    if (creates && title !== undefined && !id) return { key, title: checkTitle(title) };
    if (!creates && id && title === undefined) return { key, id };
    throw invalidArguments(
      `In the mode "${mode}", the target "${key}" takes ${creates ? 'a title and no id' : 'an id and no title'}.`,
    );
  });
  for (const field of ['key', 'title'] as const) {
    const values = checked.flatMap((target) => target[field] ?? []);
    const repeated = values.find((value, index) => values.indexOf(value) !== index);
    if (repeated) throw invalidArguments(`Two targets have the ${field} "${repeated}". Give each its own.`);
  }
  return checked;
}

function classify(
  mode: LinkRequest['mode'],
  targets: readonly LinkTarget[],
  children: readonly TreeDocument[],
): Classes {
  const classes: Classes = { resolved: [], reused: [], created: [], unresolved: [], wouldCreate: [] };
  for (const target of targets) {
    const { key, id, title } = target;
    const matches = children.filter((child) => child.id === id || child.title.normalize() === title?.normalize());
    const [match] = matches;
    if (title && match) {
      const candidates = matches.map((child) => child.id);
      classes.unresolved.push({ ...target, reason: 'same_title_child_requires_explicit_id', candidates });
    } else if (title) classes.wouldCreate.push({ key, title });
    else if (match) classes[mode === 'reuse' ? 'reused' : 'resolved'].push({ key, ...placeOf(match) });
    else classes.unresolved.push({ ...target, reason: 'not_a_direct_child' });
  }
  return classes;
}

function summarize(classes: Classes): LinkTargets {
  const { resolved, reused, created, unresolved, wouldCreate } = classes;
  return {
    changed: created.length > 0,
    linkMap: Object.fromEntries([...resolved, ...reused, ...created].map(({ key, ...place }) => [key, place])),
    ...classes,
    resolvedCount: resolved.length,
    reusedCount: reused.length,
    createdCount: created.length,
    unresolvedCount: unresolved.length,
    wouldCreateCount: wouldCreate.length,
  };
}

import * as z from 'zod/mini';
import { inParallel, type Job } from '../../common/async';
import { toText } from '../../common/bytes';
import { ArchivistError, tolerate } from '../../common/errors';
import { OPERATIONS, timeOfOperation } from '../../journal/layout';
import { findOperation, listFinished } from '../../journal/records';
import { readCache, writeCache } from '../../kernel/cache';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { TEMPLATES } from '../../kernel/templates';
import { afterMove, fileOf } from './paths';
import { withPlainLineEnds } from './store';

// A template's versions are the journal's pre-images of it, so nothing is stored twice.

const CACHE = 'template-steps';

/** A file that was replaced and where its copy is, or a move. */
const trace = z.union([
  z.object({ file: z.string(), copy: z.string() }),
  z.object({ from: z.string(), to: z.string() }),
]);
const tracesByOperation = z.record(z.string(), z.array(trace));

type Trace = z.infer<typeof trace>;

export interface TemplateVersion {
  /** When it was replaced. */
  replaced: number;
  /** The journal's copy, in the workspace. */
  copy: string;
}

/** Newest first, followed back through renames. */
export async function listTemplateVersions(kernel: Kernel, path: string, job?: Job): Promise<TemplateVersion[]> {
  const versions: TemplateVersion[] = [];
  let file = fileOf(path);
  for (const [operationId, traces] of await traceOperations(kernel, job)) {
    for (const step of traces) {
      if ('to' in step) file = afterMove(file, step.to, step.from) ?? file;
      else if (step.file === file) versions.push({ replaced: timeOfOperation(operationId), copy: step.copy });
    }
  }
  return versions;
}

export async function readTemplateVersion(kernel: Kernel, { copy }: TemplateVersion): Promise<string> {
  const bytes = await readFile(kernel, copy);
  if (!bytes) throw new ArchivistError('version_missing', `The copy ${copy} is gone from the journal.`);
  return withPlainLineEnds(toText(bytes));
}

/** A finished record never changes, so each is opened only once. */
async function traceOperations(kernel: Kernel, job?: Job): Promise<[string, Trace[]][]> {
  const [ids, cached = {}] = await Promise.all([listFinished(kernel), readCache(kernel, CACHE, tracesByOperation)]);
  const traced = await inParallel(
    ids,
    async (id): Promise<[string, Trace[]]> => [id, cached[id] ?? (await readTraces(kernel, id))],
    job,
  );
  if (ids.some((id) => !cached[id])) await writeCache(kernel, CACHE, Object.fromEntries(traced));
  return traced;
}

async function readTraces(kernel: Kernel, id: string): Promise<Trace[]> {
  const operation = await findOperation(kernel, OPERATIONS, id).catch(tolerate('record_damaged', 'newer_format'));
  const isTemplate = (file: string): boolean => file.startsWith(`${TEMPLATES}/`);
  return (operation?.steps ?? []).flatMap((step): Trace[] => {
    if (step.kind === 'move') return isTemplate(step.to) ? [{ from: step.from, to: step.to }] : [];
    return step.before && isTemplate(step.path) ? [{ file: step.path, copy: step.before }] : [];
  });
}

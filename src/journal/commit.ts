import { inParallel, type Job, sleep } from '../common/async';
import { ArchivistError, toArchivistError } from '../common/errors';
import type { Kernel } from '../kernel/client';
import { exists, leastAge, moveFile, removeFile } from '../kernel/files';
import { databaseIdAt, documentIdAt } from '../kernel/paths';
import { reloadEditors } from '../kernel/refresh';
import { explainReadOnly, flush } from '../kernel/system';
import { applySteps, assertUnchanged, documentIdsOf, observe, stepsBack } from './apply';
import { documentImagePath, newOperationId, OPERATIONS, PENDING, recordPath, TRASH, trashPath } from './layout';
import { acquireLock, type Lock } from './lock';
import { findNewborn, type Nursery, surveyNursery } from './nursery';
import { type Pause, pauseEditors, tellWindows } from './pause';
import {
  hashPlan,
  outlineStep,
  type Plan,
  reachOf,
  type Stage,
  type Step,
  type StepOutline,
  type Warning,
  type Write,
  writesOf,
} from './plan';
import { type Caller, listInterrupted, recordPending } from './records';
import { newRequestId, recallRequest, rememberRequest } from './requests';

/** With no window to vouch for it, a file must have been left alone this long. */
const QUIET_PERIOD = 400;

export interface WriteRequest<Result> {
  /** Such as `timeline.rollback_block`. */
  action: string;
  by: Caller;
  /** A hash of the action and its arguments. */
  fingerprint: string;
  requestId?: string;
  expectedStructureHash?: string;
  plan: (stage: Stage) => Promise<Plan<Result>>;
}

/** There is no `operationId` when there was nothing to do. */
export type Outcome<Result> = { success: true; operationId?: string; warnings: Warning[] } & Result;

export interface Preflight<Result> {
  validateOnly: true;
  plan: { summary: string; steps: StepOutline[]; result: Result };
  warnings: Warning[];
  requestId: string;
  expectedStructureHash: string;
}

function previewStage(kernel: Kernel): Stage {
  const operationId = newOperationId(Date.now());
  return { preview: true, freeze: () => flush(kernel), trashPath: (path) => trashPath(operationId, path) };
}

/** For a request that only asks something. It takes no lock, and works in a read-only workspace. */
export async function inquire<Result>(kernel: Kernel, request: WriteRequest<Result>): Promise<Outcome<Result>> {
  const { result, warnings = [] } = await request.plan(previewStage(kernel));
  return { success: true, ...result, warnings };
}

/** Makes the plan and writes nothing. */
export async function preflight<Result>(kernel: Kernel, request: WriteRequest<Result>): Promise<Preflight<Result>> {
  const plan = await request.plan(previewStage(kernel));
  const { summary, warnings = [], result } = plan;
  return {
    validateOnly: true,
    plan: { summary, steps: reachOf(plan).map(outlineStep), result },
    warnings,
    requestId: newRequestId(request.fingerprint),
    expectedStructureHash: hashPlan(request.fingerprint, plan),
  };
}

export function assertAsPreflighted(expectedHash: string, planHash: string): void {
  if (expectedHash === planHash) return;
  throw new ArchivistError(
    'state_changed',
    'The workspace has changed since this was planned, so nothing was written. Look at it again, then retry.',
  );
}

/** The one way to change the workspace: lock, pause, plan, save pre-images, check, apply, read back, record. */
export async function commit<Result>(
  kernel: Kernel,
  request: WriteRequest<Result>,
  job: Job = {},
): Promise<Outcome<Result>> {
  const operationId = newOperationId(Date.now());
  const lock = await acquireLock(kernel, operationId, job.signal).catch((error: unknown) =>
    explainReadOnly(kernel, error),
  );
  const writer = new Writer(kernel, operationId, lock, job);
  try {
    const repeat = request.requestId && (await recallRequest(kernel, request.requestId, request.fingerprint));
    return repeat ? (repeat as Outcome<Result>) : await writer.write(request);
  } finally {
    // Windows resume and the lock expires by themselves, so a failure here must not hide how the write went.
    await Promise.allSettled([writer.resumeEditors(), writer.recorded && tellWindows(kernel, { type: 'recorded' })]);
    await lock.release().catch(() => undefined);
  }
}

class Writer {
  recorded = false;
  private pause: Promise<Pause> | undefined;
  /** The writes to files that an editor may have open. */
  private replaced: Write[] = [];

  constructor(
    private readonly kernel: Kernel,
    private readonly operationId: string,
    private readonly lock: Lock,
    private readonly job: Job,
  ) {}

  async write<Result>(request: WriteRequest<Result>): Promise<Outcome<Result>> {
    const { kernel, operationId } = this;
    const { action, by, fingerprint, requestId, expectedStructureHash } = request;
    const freeze = async (): Promise<void> => {
      await this.pauseEditors();
    };
    const planning = request.plan({ preview: false, freeze, trashPath: (path) => trashPath(operationId, path) });
    const listing = listInterrupted(kernel);
    // Both have to end before the lock is let go, whichever fails.
    await Promise.allSettled([planning, listing]);
    const [plan, interrupted] = [await planning, await listing];
    const { summary, subject, undoes, handover } = plan;
    if (plan.needsPreflight && !(requestId && expectedStructureHash)) {
      throw new ArchivistError(
        'preflight_required',
        'Call this with validateOnly first, then again with the requestId and expectedStructureHash that it returns.',
      );
    }
    if (expectedStructureHash) assertAsPreflighted(expectedStructureHash, hashPlan(fingerprint, plan));
    const warnings = [...(plan.warnings ?? []), ...interrupted.filter((id) => id !== undoes).map(interruptionWarning)];
    let steps = reachOf(plan);
    if (steps.length === 0 && !handover) return { success: true, ...plan.result, warnings };

    const outcome: Outcome<Result> = { success: true, operationId, ...plan.result, warnings };
    await this.awaitQuiet(steps);
    this.job.signal?.throwIfAborted();
    const nursery = handover?.createsIn ? await surveyNursery(kernel, handover.createsIn) : undefined;
    const heading = { operationId, action, summary, subject, by, created: Date.now(), undoes };
    const record = async (moment: 'planned' | 'unobserved' | 'observed'): Promise<void> => {
      await recordPending(kernel, moment === 'unobserved' ? { ...heading, nursery } : heading, steps, moment);
      if (requestId) await rememberRequest(kernel, requestId, fingerprint, outcome);
    };
    /** What has to be put back after a failure. Absent until the first change. */
    let made: (() => Promise<Step[]>) | undefined;
    try {
      await record(handover ? 'unobserved' : 'planned');
      await Promise.all([assertUnchanged(kernel, steps), this.lock.assertHeld()]);
      made = () => Promise.resolve(steps);
      this.replaced = writesOf(plan.steps).filter((write) => write.before);
      await applySteps(kernel, plan.steps, this.job.onProgress);
      if (handover) {
        made = () => observeFailure(kernel, steps, nursery);
        const performed = (await handover.perform()) ?? undefined;
        steps = await observe(kernel, steps, performed?.created);
        made = () => Promise.resolve(steps);
        Object.assign(outcome, performed?.result);
        await record('observed');
      }
      await moveFile(kernel, recordPath(PENDING, operationId), recordPath(OPERATIONS, operationId));
    } catch (cause) {
      const error = toArchivistError(cause);
      if (made) throw await this.putBack(made, error);
      // At worst a record stays pending, and its undo has nothing to do.
      await this.forget(steps).catch(() => undefined);
      throw error;
    }
    this.recorded = true;
    return outcome;
  }

  async resumeEditors(): Promise<void> {
    const pause = await this.pause;
    // Windows hear first, so that they are watching when the kernel reloads their editors.
    await pause?.resume(documentIdsOf(this.replaced.filter((write) => write.after)));
    // An editor that is told to reload a document that has gone closes its tab.
    await reloadEditors(this.kernel, documentIdsOf(this.replaced));
  }

  private pauseEditors(): Promise<Pause> {
    return (this.pause ??= pauseEditors(this.kernel));
  }

  /** Whatever is typed during the wait fails the check that follows it. */
  private async awaitQuiet(steps: readonly Step[]): Promise<void> {
    const edited = writesOf(steps).filter(({ path, before }) => before && (documentIdAt(path) ?? databaseIdAt(path)));
    if (edited.length === 0 || (await this.pauseEditors()).attended) return;
    const age = await leastAge(
      this.kernel,
      edited.map(({ path }) => path),
    );
    if (age === undefined || age >= QUIET_PERIOD) return;
    await sleep(QUIET_PERIOD);
    await flush(this.kernel);
  }

  /** Removes the record and the copies of an operation that changed nothing. */
  private async forget(steps: readonly Step[]): Promise<void> {
    const { kernel, operationId } = this;
    for (const path of [recordPath(PENDING, operationId), `${TRASH}/${operationId}`]) await removeFile(kernel, path);
    await inParallel(documentIdsOf(writesOf(steps)), async (id) => {
      for (const moment of ['before', 'after'] as const)
        await removeFile(kernel, documentImagePath(id, operationId, moment));
    });
  }

  /** Takes back what was made, and gives the error to report. If even that fails, the record stays pending. */
  private async putBack(
    made: () => Promise<Step[]>,
    { type, message, details }: ArchivistError,
  ): Promise<ArchivistError> {
    const { kernel, operationId } = this;
    const [pending, finished] = [recordPath(PENDING, operationId), recordPath(OPERATIONS, operationId)];
    try {
      // The commit itself may have gone through with only its answer lost.
      if (await exists(kernel, finished)) await moveFile(kernel, finished, pending);
      // The kernel merges a change to its index into one of the same kind that is still queued, and so out of order.
      await flush(kernel);
      await applySteps(kernel, await stepsBack(kernel, await made()));
      await removeFile(kernel, pending);
      return new ArchivistError(type, `${message} What had been written was put back.`, details);
    } catch {
      const advice = interruptionWarning(operationId).message;
      return new ArchivistError(type, `${message} ${advice}`, { ...details, interrupted: operationId });
    }
  }
}

/** A new document may be someone else's, so it is left to an undo, which keeps a copy of it. */
async function observeFailure(kernel: Kernel, steps: readonly Step[], nursery: Nursery | undefined): Promise<Step[]> {
  const [newborn] = await findNewborn(kernel, nursery);
  if (newborn) throw new ArchivistError('state_changed', `${newborn} has appeared.`);
  return observe(kernel, steps);
}

function interruptionWarning(operationId: string): Warning {
  const message = `Operation ${operationId} was cut off and may be half done. Nothing is lost: undo it to roll it back.`;
  return { type: 'interrupted', message, operationId };
}

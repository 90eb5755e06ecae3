import * as z from 'zod/mini';
import type { Job } from '../common/async';
import { sha256 } from '../common/bytes';
import {
  assertAsPreflighted,
  commit,
  inquire,
  type Outcome,
  type Preflight,
  preflight,
  type WriteRequest,
} from '../journal/commit';
import { type Plan, reachOf, type Stage, type Warning } from '../journal/plan';
import type { Caller } from '../journal/records';
import { recallRequest } from '../journal/requests';
import type { Level } from '../kernel/access';
import type { Kernel } from '../kernel/client';
import type { LocalFiles } from '../local/files';
import { Areas } from './areas';
import { described, parseArguments } from './schema';
import type { Settings } from './settings';

export type Tool = 'timeline' | 'recovery' | 'file' | 'document';

/** What the user is asked to agree to. */
export interface Question {
  /** Such as `document.remove`. */
  action: string;
  /** A write's plan, in English. A read has none. */
  summary: string;
  /** The title or name of what it acts on. */
  subject: string;
  warnings: Warning[];
  /** The file or folder outside the workspace that is read, or else written. */
  localPath?: { path: string; reads: boolean };
}

/** Who is calling, on which workspace. */
export interface Context extends Job {
  kernel: Kernel;
  caller: Caller;
  /** Absent in a browser and on mobile. */
  local?: LocalFiles;
  /** Absent in a panel, which they do not bind. */
  settings?: Settings;
  /** Present where the user has to agree first. It throws unless they do. */
  approve?: (question: Question) => Promise<void>;
}

interface Definition<Shape extends z.core.$ZodShape, Result> {
  tool: Tool;
  name: string;
  description: string;
  /** What an agent needs on everything that the action touches. */
  permission: 'r' | 'rw' | 'rwd';
  /** What it needs on workspace files in any case. By default `permission` for the tool `file`, and else nothing. */
  files?: Level;
  /** Whether it overwrites or removes something of the user's. */
  dangerous?: boolean;
  input: Shape;
  /** The file or folder outside the workspace that it reads or writes with these arguments, if any. */
  localPath?: (input: Input<Shape>) => string | undefined;
  /** The result for people, where the plain listing of its fields would not do. */
  present?: (result: Result) => string;
}

type Arguments<Shape extends z.core.$ZodShape> = z.input<z.ZodMiniObject<Shape>>;
type Input<Shape extends z.core.$ZodShape> = z.output<z.ZodMiniObject<Shape>>;

/** An action as the catalog holds it, for callers whose arguments come from outside. */
export interface Action extends Omit<Definition<z.core.$ZodShape, object>, 'input'> {
  writes: boolean;
  /** For a write: whether with these arguments it only reads, and so needs no more than `r`. */
  onlyReads?: (args: unknown) => boolean;
  schema: z.ZodMiniObject;
  invoke: (context: Context, args: unknown) => Promise<object>;
}

export interface ReadAction<Shape extends z.core.$ZodShape, Result> extends Action {
  run: (context: Context, args: Arguments<Shape>) => Promise<Result>;
}

export interface WriteAction<Shape extends z.core.$ZodShape, Result> extends Action {
  run: (context: Context, args: Arguments<Shape> & { expectedStructureHash?: string }) => Promise<Outcome<Result>>;
  preview: (context: Context, args: Arguments<Shape>) => Promise<Preflight<Result>>;
}

export const WRITE_OPTIONS = {
  validateOnly: described(
    z.optional(z.boolean()),
    'Write nothing; return the plan, a requestId and an expectedStructureHash.',
  ),
  requestId: described(
    z.optional(z.string().check(z.minLength(1))),
    'A repeat with this ID returns the first result and does nothing.',
  ),
  expectedStructureHash: described(
    z.optional(z.string()),
    'From validateOnly: commit exactly that plan, or fail with state_changed.',
  ),
};

export function defineRead<Shape extends z.core.$ZodShape, Result extends object>(
  definition: Definition<Shape, Result> & {
    run: (context: Context, input: Input<Shape>) => Promise<Result>;
    /** For one that may have to ask the user: what it acts on, in words that they know. */
    subject?: (context: Context, input: Input<Shape>) => string | Promise<string>;
  },
): ReadAction<Shape, Result> {
  const { input, run, subject, present, localPath, ...heading } = definition;
  const schema = z.strictObject(input);
  const invoke = async (context: Context, args: unknown): Promise<Result> => {
    const parsed = parseArguments(heading.name, schema, args);
    const action = `${heading.tool}.${heading.name}`;
    await context.approve?.({ action, summary: '', subject: (await subject?.(context, parsed)) ?? '', warnings: [] });
    return run(context, parsed);
  };
  return {
    ...heading,
    present: present as Action['present'],
    localPath: localPath as Action['localPath'],
    writes: false,
    schema,
    invoke,
    run: invoke,
  };
}

/** A write only plans. The journal does the rest, so each one can be previewed, repeated safely and undone. */
export function defineWrite<Shape extends z.core.$ZodShape, Result extends object>(
  definition: Omit<Definition<Shape, Result>, 'present'> & {
    plan: (context: Context, input: Input<Shape>, stage: Stage) => Promise<Plan<Result>>;
    /** For an action with modes that never write. */
    onlyReads?: (input: Input<Shape>) => boolean;
  },
): WriteAction<Shape, Result> {
  const { input, plan, onlyReads, localPath, ...heading } = definition;
  const action = `${heading.tool}.${heading.name}`;
  const schema = z.strictObject({ ...input, ...WRITE_OPTIONS });

  const toRequest = (context: Context, args: unknown): WriteRequest<Result> & { validateOnly?: boolean } => {
    const parsed = parseArguments(heading.name, schema, args) as Input<typeof WRITE_OPTIONS>;
    const { validateOnly, requestId, expectedStructureHash, ...rest } = parsed;
    const fingerprint = sha256(JSON.stringify([action, rest]));
    const planner = async (stage: Stage): Promise<Plan<Result>> => {
      const planned = await plan(context, rest as Input<Shape>, stage);
      const needed = onlyReads?.(rest as Input<Shape>) ? 'r' : heading.permission;
      await new Areas(context.kernel).requireSteps(reachOf(planned), needed);
      return planned;
    };
    return { action, by: context.caller, fingerprint, validateOnly, requestId, expectedStructureHash, plan: planner };
  };
  const asks = (args: unknown): boolean =>
    onlyReads?.(parseArguments(heading.name, schema, args) as Input<Shape>) ?? false;
  const run = async (context: Context, args: unknown): Promise<Outcome<Result>> =>
    asks(args) ? inquire(context.kernel, toRequest(context, args)) : commitApproved(context, toRequest(context, args));
  return {
    ...heading,
    localPath: localPath as Action['localPath'],
    writes: true,
    onlyReads: asks,
    schema,
    run,
    preview: async (context, args) => preflight(context.kernel, toRequest(context, args)),
    async invoke(context, args) {
      const request = toRequest(context, args);
      return request.validateOnly ? preflight(context.kernel, request) : run(context, args);
    },
  };
}

/** What the user was shown is what is committed. No lock is held while they think. */
async function commitApproved<Result>(context: Context, request: WriteRequest<Result>): Promise<Outcome<Result>> {
  const { kernel, approve } = context;
  const { requestId, fingerprint } = request;
  if (!approve || (requestId && (await recallRequest(kernel, requestId, fingerprint))))
    return commit(kernel, request, context);
  let subject = '';
  const planner = async (stage: Stage): Promise<Plan<Result>> => {
    const planned = await request.plan(stage);
    subject = planned.subject;
    return planned;
  };
  const { plan, warnings, expectedStructureHash } = await preflight(kernel, { ...request, plan: planner });
  if (request.expectedStructureHash !== undefined)
    assertAsPreflighted(request.expectedStructureHash, expectedStructureHash);
  await approve({ action: request.action, summary: plan.summary, subject, warnings });
  return commit(kernel, { ...request, expectedStructureHash }, context);
}

import { type Bytes, sha256 } from '../common/bytes';

/** Replaces a file. An absent side means that there is no file. */
export interface Write {
  kind: 'write';
  path: string;
  before: Bytes | undefined;
  after: Bytes | undefined;
}

/** Moves a file or folder that is no document. It never replaces another. */
export interface Move {
  kind: 'move';
  from: string;
  to: string;
}

export type Step = Write | Move;

/** Something that the user should know although the action worked. Panels translate it by `type`. */
export interface Warning {
  type: string;
  message: string;
  [detail: string]: unknown;
}

/** What a write will do, as data. With no steps there is nothing to do, and nothing is recorded. */
export interface Plan<Result> {
  /** One English sentence, for the journal and for confirmations. */
  summary: string;
  /** The title or name of what it acts on, for panels to put into their own words. */
  subject: string;
  /** Moves are made first, then writes, each in the order given. */
  steps: Step[];
  warnings?: Warning[];
  /** The operation that this one takes back. */
  undoes?: string;
  result: Result;
}

/** What a planner may ask of the write path. */
export interface Stage {
  /** True when the plan will only be shown, so that making it must change nothing. */
  readonly preview: boolean;
  /** Pauses typing until the write is over, and flushes. A quick plan made after it cannot be overtaken by an edit. */
  freeze: () => Promise<void>;
  /** Where this operation keeps a file that it deletes. */
  trashPath: (path: string) => string;
}

export function writeStep(path: string, before: Bytes | undefined, after: Bytes | undefined): Write {
  return { kind: 'write', path, before, after };
}

export function writesOf(steps: readonly Step[]): Write[] {
  return steps.filter((step) => step.kind === 'write');
}

export function movesOf(steps: readonly Step[]): Move[] {
  return steps.filter((step) => step.kind === 'move');
}

/** Covers everything that the plan would replace or move. What it writes holds new IDs and times, so is left out. */
export function hashPlan(fingerprint: string, steps: readonly Step[]): string {
  const inputs = steps.flatMap((step) =>
    step.kind === 'move' ? [step.from] : step.before ? [step.path, sha256(step.before)] : [],
  );
  return `sha256:v1:${sha256(JSON.stringify([fingerprint, inputs]))}`;
}

export type StepOutline =
  { effect: 'create' | 'replace' | 'remove'; path: string } | { effect: 'move'; path: string; to: string };

export function outlineStep(step: Step): StepOutline {
  if (step.kind === 'move') return { effect: 'move', path: step.from, to: step.to };
  return { effect: !step.before ? 'create' : step.after ? 'replace' : 'remove', path: step.path };
}

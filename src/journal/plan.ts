import { type Bytes, sha256 } from '../common/bytes';
import { documentIdAt } from '../kernel/paths';

/** Replaces a file. An absent side means that there is no file. */
export interface Write {
  kind: 'write';
  path: string;
  before: Bytes | undefined;
  after: Bytes | undefined;
}

/** Moves a file or folder, or a document with its descendants. It never replaces another. */
export interface Move {
  kind: 'move';
  from: string;
  to: string;
}

export type Step = Write | Move;

/** A file that the kernel may change, as it is now. */
export interface Watched {
  path: string;
  before: Bytes | undefined;
  /** Whether it is meant to go, for the preview. */
  removed?: boolean;
}

/**
 * Work that only the kernel can do, such as reading Markdown. The journal saves the watched files, makes the steps,
 * lets the kernel perform, and records what it then finds in all those files.
 */
export interface Handover<Result> {
  watched: Watched[];
  /** The folder in which the kernel is to create a document, if it is. */
  createsIn?: string;
  /** Returns once the files have settled, and throws unless they show that the work was done. */
  perform: (() => Promise<Performed<Result>>) | (() => Promise<void>);
}

/** What could not be known beforehand. */
export interface Performed<Result> {
  /** New files that the kernel chose the names of. */
  created?: string[];
  result?: Partial<Result>;
}

/** Something that the user should know although the action worked. Panels translate it by `type`. */
export interface Warning {
  type: string;
  message: string;
  [detail: string]: unknown;
}

/** What a write will do, as data. With no steps and no handover there is nothing to do, and nothing is recorded. */
export interface Plan<Result> {
  /** One English sentence, for the journal and for confirmations. */
  summary: string;
  /** The title or name of what it acts on, for panels to put into their own words. */
  subject: string;
  /** Moves are made first, then writes, each in the order given, but parent documents before their children. */
  steps: Step[];
  handover?: Handover<Result>;
  /** Whatever else the plan rests on, as JSON. A preflight holds only while this stays the same. */
  basis?: unknown;
  /** Whether it is only carried out with the `requestId` and hash of a preflight. */
  needsPreflight?: boolean;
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

/** The steps, and the watched files as writes that keep or remove them. */
export function reachOf({ steps, handover }: Plan<unknown>): Step[] {
  const written = new Set(writesOf(steps).map(({ path }) => path));
  const watched = (handover?.watched ?? []).filter(({ path }) => !written.has(path));
  return [
    ...steps,
    ...watched.map(({ path, before, removed }) => writeStep(path, before, removed ? undefined : before)),
  ];
}

/** Covers everything that the plan would replace or move. What it writes holds new IDs and times, so is left out. */
export function hashPlan(fingerprint: string, plan: Plan<unknown>): string {
  const inputs = reachOf(plan).flatMap((step) =>
    step.kind === 'move'
      ? [step.from, documentIdAt(step.to) && step.to]
      : step.before
        ? [step.path, sha256(step.before)]
        : [],
  );
  return `sha256:v1:${sha256(JSON.stringify([fingerprint, inputs, plan.basis]))}`;
}

export type StepOutline =
  { effect: 'create' | 'replace' | 'remove'; path: string } | { effect: 'move'; path: string; to: string };

export function outlineStep(step: Step): StepOutline {
  if (step.kind === 'move') return { effect: 'move', path: step.from, to: step.to };
  return { effect: !step.before ? 'create' : step.after ? 'replace' : 'remove', path: step.path };
}

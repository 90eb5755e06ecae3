import { SvelteSet } from 'svelte/reactivity';
import type { Kernel } from '../../../kernel/client';
import { findByKeys } from '../../../restore/changes';
import type { Recalled } from '../../../restore/compare';
import { type ComparedSides, compareSides, type Sides } from '../compare';

/** One comparison while it is shown, kept up with the document. */
export class ComparisonState {
  result = $state.raw<ComparedSides>();
  error = $state.raw<unknown>();
  /** Change keys, so that an edit to a ticked block unticks it. */
  readonly ticked = new SvelteSet<string>();

  private recalled: Recalled | undefined;
  private running = false;
  private outdated = false;

  /** `startedEarly` says that it is already under way when it is first shown. */
  constructor(
    private readonly kernel: Kernel,
    readonly sides: Sides,
    private startedEarly = false,
  ) {}

  /** The panel has come into view. */
  show(): void {
    if (!this.startedEarly) void this.reload();
    this.startedEarly = false;
  }

  /** Also looks at the assets again, which typing cannot change. */
  reload(): Promise<void> {
    this.recalled = undefined;
    return this.refresh();
  }

  /** Calls that come while one is under way add up to one more. */
  async refresh(): Promise<void> {
    this.outdated = true;
    if (this.running) return;
    this.running = true;
    while (this.takeOutdated()) await this.compare();
    this.running = false;
  }

  private takeOutdated(): boolean {
    const { outdated } = this;
    this.outdated = false;
    return outdated;
  }

  private async compare(): Promise<void> {
    try {
      const result = await compareSides(this.kernel, this.sides, this.recalled);
      const keys = [...this.ticked];
      const found = keys.length > 0 ? findByKeys(result.changes, keys) : [];
      for (const [index, key] of keys.entries()) if (!found[index]) this.ticked.delete(key);
      if (!this.outdated) this.recalled = result.recalled;
      this.result = result;
      this.error = undefined;
    } catch (error) {
      this.error = error;
    }
  }
}

let early: ComparisonState | undefined;

/** Laying out a new tab takes as long as comparing, so the two are done side by side. */
export function startComparison(kernel: Kernel, sides: Sides): void {
  early = new ComparisonState(kernel, sides, true);
  void early.refresh();
}

export function comparisonOf(kernel: Kernel, sides: Sides): ComparisonState {
  const started = early;
  early = undefined;
  const isIt = started?.sides.documentId === sides.documentId && started.sides.tag === sides.tag && !sides.laterTag;
  return isIt ? started : new ComparisonState(kernel, sides);
}

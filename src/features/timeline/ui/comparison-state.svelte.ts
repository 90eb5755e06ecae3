import { SvelteSet } from 'svelte/reactivity';
import { type Diff, findChanges } from '../../../blocks/diff';
import type { Kernel } from '../../../kernel/client';
import type { PastDocument } from '../../../versions/read';
import { compareVersions, compareWithNow } from '../compare';

export interface ComparisonData {
  documentId: string;
  tag: string;
  /** Absent to compare with the document as it is now. */
  laterTag?: string;
}

/** One comparison while it is shown, kept up with the document. */
export class ComparisonState {
  result = $state.raw<{ past: PastDocument; later?: PastDocument; diff: Diff }>();
  error = $state.raw<unknown>();
  /** Change keys, so that an edit to a ticked block unticks it. */
  readonly ticked = new SvelteSet<string>();

  private running = false;
  private outdated = false;

  constructor(
    private readonly kernel: Kernel,
    readonly data: ComparisonData,
  ) {}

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
    const { documentId, tag, laterTag } = this.data;
    try {
      const result = laterTag
        ? await compareVersions(this.kernel, documentId, tag, laterTag)
        : await compareWithNow(this.kernel, documentId, this.result?.past ?? tag);
      const keys = [...this.ticked];
      const found = keys.length > 0 ? findChanges(result.diff, keys) : [];
      for (const [index, key] of keys.entries()) if (!found[index]) this.ticked.delete(key);
      this.result = result;
      this.error = undefined;
    } catch (error) {
      this.error = error;
    }
  }
}

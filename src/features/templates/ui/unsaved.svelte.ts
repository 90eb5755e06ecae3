import { SvelteMap } from 'svelte/reactivity';
import type { Kernel } from '../../../kernel/client';
import { showError } from '../../../ui/perform';
import { type Draft, keepDraft, listDrafts } from '../drafts';
import { afterMove } from '../paths';

const LULL = 400;

/** Outlives a tab, so that one opened straight afterwards waits for what the last was still writing. */
let writing: Promise<unknown> = Promise.resolve();

/** The text that is not saved yet, by path. It is written to the workspace whenever typing pauses. */
export class Unsaved {
  readonly drafts = new SvelteMap<string, Draft>();

  private changed: string[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly kernel: Kernel) {}

  async load(): Promise<void> {
    await writing;
    for (const draft of await listDrafts(this.kernel)) this.drafts.set(draft.path, draft);
  }

  set(path: string, draft: Draft | undefined): void {
    if (draft) this.drafts.set(path, draft);
    else if (!this.drafts.delete(path)) return;
    if (!this.changed.includes(path)) this.changed.push(path);
    clearTimeout(this.timer);
    this.timer = setTimeout(this.flush, draft ? LULL : 0);
  }

  move(from: string, to: string): void {
    for (const draft of [...this.drafts.values()]) {
      const path = afterMove(draft.path, from, to);
      if (path === undefined || path === draft.path) continue;
      this.set(path, { ...draft, path });
      this.set(draft.path, undefined);
    }
  }

  readonly flush = (): void => {
    clearTimeout(this.timer);
    for (const path of this.changed.splice(0)) {
      const draft = this.drafts.get(path);
      writing = writing.then(() => keepDraft(this.kernel, path, draft)).catch(showError);
    }
  };
}

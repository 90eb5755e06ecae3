import type { Job } from '../common/async';

/** Something that a view loads: its last result, its progress and its failure. A new run supersedes the one before. */
export class Task<Value> {
  value = $state.raw<Value>();
  error = $state.raw<unknown>();
  running = $state(false);
  done = $state(0);
  total = $state(0);

  private controller = new AbortController();

  /** `work` may `show` a first part of its result before it has all. */
  async run(work: (job: Job, show: (partial: Value) => void) => Promise<Value>): Promise<void> {
    this.cancel();
    const { signal } = (this.controller = new AbortController());
    const ifCurrent = (update: () => unknown): void => {
      if (!signal.aborted) update();
    };
    [this.running, this.error, this.total] = [true, undefined, 0];
    const onProgress = (done: number, total: number): void =>
      ifCurrent(() => ([this.done, this.total] = [done, total]));
    const show = (value: Value): void => ifCurrent(() => (this.value = value));
    await work({ signal, onProgress }, show).then(show, (error: unknown) => ifCurrent(() => (this.error = error)));
    ifCurrent(() => (this.running = false));
  }

  readonly cancel = (): void => {
    this.controller.abort();
    this.running = false;
  };
}

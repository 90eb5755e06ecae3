import { untrack } from 'svelte';

/** The result of work that starts again whenever its inputs change. Only the last start counts. */
export class Latest<Value> {
  value = $state.raw<Value>();
  error = $state.raw<unknown>();

  private attempt = $state(0);

  /**
   * To be made while a component is set up. `prepare` reads the inputs and gives the work, or nothing to leave things
   * as they are. All but the first start wait for `lull` milliseconds without a change.
   */
  constructor(prepare: () => ((signal: AbortSignal) => Promise<Value>) | undefined, lull = 0) {
    let started = false;
    $effect(() => {
      const work = this.attempt >= 0 && prepare();
      if (!work) return;
      const controller = new AbortController();
      const { signal } = controller;
      const settle = (value: Value | undefined, error?: unknown): void => {
        if (!signal.aborted) [this.value, this.error] = [value, error];
      };
      const run = (): void =>
        void untrack(() => work(signal)).then(settle, (error: unknown) => settle(undefined, error));
      const timer = setTimeout(run, started ? lull : 0);
      started = true;
      return () => {
        clearTimeout(timer);
        controller.abort();
      };
    });
  }

  readonly refresh = (): void => void untrack(() => this.attempt++);
}

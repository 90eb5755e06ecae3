import { type Job, sleep } from '../../common/async';

/** How long work may run before the window gets to draw, and Ctrl+C to be heard. */
const SLICE = 100;

/** Counts the steps of long work, reports them, and stops it when it is cancelled. */
export class Pace {
  private done = 0;
  private total = 0;
  private rested = Date.now();

  constructor(private readonly job: Job) {}

  expect(steps: number): void {
    this.total += steps;
  }

  advance(steps: number): void {
    this.done += steps;
  }

  async step(steps = 1): Promise<void> {
    this.advance(steps);
    if (Date.now() - this.rested > SLICE) {
      this.job.onProgress?.(this.done, this.total);
      await sleep(0);
      this.rested = Date.now();
    }
    this.job.signal?.throwIfAborted();
  }
}

/** For work that starts now and is awaited later, or never if something else fails first. */
export function inBackground<Result>(work: Promise<Result>): Promise<Result> {
  work.catch(() => undefined);
  return work;
}

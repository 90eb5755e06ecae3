/** Pure work that marks, with `yield`, the places where it can rest. */
export type Sliced<Result> = Generator<undefined, Result, undefined>;

/** In milliseconds: how long work may run before a window gets to draw and to hear keys. */
const SLICE = 50;

export function atOnce<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Work that has had to rest also rests at its end, so that what comes next does not add to its last slice. */
export async function inSlices<Result>(work: Sliced<Result>): Promise<Result> {
  for (let rested = false, end = performance.now() + SLICE; ;) {
    const step = work.next();
    if (performance.now() > end || (step.done && rested)) {
      await rest();
      [rested, end] = [true, performance.now() + SLICE];
    }
    if (step.done) return step.value;
  }
}

/** Lets other tasks run. Not by a timer, which a window in the background delays by a second or more. */
export function rest(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

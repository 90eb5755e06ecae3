import { expect, test, vi } from 'vitest';
import { atOnce, inSlices, rest } from '../src/common/slices';

test('long work lets other tasks run between its slices, and short work does not', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  let interrupted = false;
  function* work(milliseconds) {
    interrupted = false;
    void rest().then(() => (interrupted = true));
    for (let step = 0; step < 10; step++) yield void (now += milliseconds);
    return interrupted;
  }
  expect(await inSlices(work(60))).toBe(true);
  expect(await inSlices(work(1))).toBe(false);
  expect(atOnce(work(60))).toBe(false);
  clock.mockRestore();
});

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Context } from '../src/actions/action';
import type { RunningSiyuan } from '../demo/siyuan';
import type { Kernel } from '../src/kernel/client';
import type { Timing } from './in-page';
import type { LargeNotebook } from './notes';

/** What a suite runs on: SiYuan with the large workspace, the plugin installed, and no window open. */
export interface Bench {
  running: RunningSiyuan;
  kernel: Kernel;
  context: Context;
  notebook: LargeNotebook;
}

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** The median time of some work, in milliseconds. `before` runs ahead of each round, untimed. */
export async function time(
  work: () => Promise<unknown>,
  { rounds = ROUNDS, before }: { rounds?: number; before?: () => Promise<unknown> } = {},
) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    await before?.();
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times);
}

/** Runs a CLI script against the kernel, and gives its JSON answer. */
export async function runScript({ url, token }: RunningSiyuan, script: string, args: string[], timeout = 0) {
  const env = { ...process.env, SIYUAN_API_URL: url, SIYUAN_TOKEN: token };
  const { stdout } = await promisify(execFile)(process.execPath, [script, ...args, '--json'], {
    env,
    timeout,
    maxBuffer: 2 ** 30,
  });
  return JSON.parse(stdout);
}

export function cli(running: RunningSiyuan, ...args: string[]) {
  return runScript(running, 'dist/cli.cjs', args);
}

/** The most memory that one CLI call holds, in MB. */
export async function cliMemory({ url, token }: RunningSiyuan, ...args: string[]): Promise<number> {
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const flags = ['--import', probe, 'dist/cli.cjs', ...args, '--url', url, '--token', token, '--json'];
  return Number((await promisify(execFile)(process.execPath, flags, { maxBuffer: 2 ** 30 })).stderr) / 1024;
}

/** The built CLI of the Sisyphus plugin, if it is to be measured beside ours. */
export const SISYPHUS_CLI = process.env.SISYPHUS_CLI;

export const ms = (value: number) => `${value.toFixed(0)} ms`.padStart(9);

type Target = { faster: number } | { within: number };

/** Prints one row: our time beside another, measured in the same run, and whether their ratio meets the target. */
export function report(work: string, ours: number, otherName: string, other: number, target?: Target): void {
  const faster = !target || 'faster' in target;
  const ratio = faster ? other / ours : ours / other;
  const goal =
    !target || Object.values(target).includes(Infinity)
      ? ''
      : 'faster' in target
        ? `${ratio >= target.faster ? 'meets' : 'MISSES'} ${target.faster}x`
        : `${ratio <= target.within ? 'meets' : 'MISSES'} ${target.within}x`;
  console.log(
    `${work.padEnd(46)}${ms(ours)}  ${otherName.padEnd(26)}${ms(other)}  ${ratio.toFixed(ratio < 2 ? 2 : 1)}x ${faster ? 'as fast' : 'as long'}  ${goal}`,
  );
}

const LONGEST_STALL = 200;

export function reportStall(work: string, { taken, stall }: Timing): void {
  const held = stall > 0 ? ms(stall) : '< 50 ms'.padStart(9);
  console.log(
    `${work.padEnd(46)}${ms(taken)}  ${'holds the window for'.padEnd(26)}${held}  ${stall <= LONGEST_STALL ? 'meets' : 'MISSES'} ${LONGEST_STALL} ms`,
  );
}

export function reportMemory(work: string, megabytes: number, limit: number): void {
  console.log(
    `${work.padEnd(46)}${megabytes.toFixed(0).padStart(6)} MB  ${megabytes <= limit ? 'meets' : 'MISSES'} ${limit} MB`,
  );
}

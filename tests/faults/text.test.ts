import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parametersOf } from '../../src/actions/schema';
import { parseCommandLine } from '../../src/cli/arguments';
import { tolerate } from '../../src/common/errors';
import { remove } from '../../src/features/documents/writing-actions';
import { deleteAsset } from '../../src/features/assets/actions';
import { PARSERS } from './parsers';

const EXHAUSTIVE = import.meta.env.MODE === 'exhaustive';

const seed = Number(process.env.SEED ?? 1);
const numRuns = Number(process.env.RUNS ?? (EXHAUSTIVE ? 20_000 : 500));

const pumped = ([start, part, end], length) => start + part.repeat(length / part.length) + end;

describe.each(Object.entries(PARSERS))('%s', (_, { pieces, hostile = [], read }) => {
  const attempt = (text) => Promise.resolve(text).then(read).catch(tolerate('invalid_arguments'));
  const textOf = (minLength, maxLength) =>
    fc.array(fc.constantFrom(...pieces), { minLength, maxLength, size: 'max' }).map((chosen) => chosen.join(''));

  test('any text is read, or refused with a reason', () =>
    fc.assert(
      fc.asyncProperty(textOf(0, 30), async (text) => void (await attempt(text))),
      { seed, numRuns },
    ));

  // In quadratic time, each of these runs for far longer than a test may.
  test.for(hostile)('a megabyte of %j%j is read to its end', (shape) => attempt(pumped(shape, 2 ** 20)));

  test.runIf(EXHAUSTIVE)('no repeated pattern takes more than linear time', { timeout: 900_000 }, async () => {
    const work = async (shape, length) => {
      const started = process.cpuUsage();
      await attempt(pumped(shape, length));
      return process.cpuUsage(started).user;
    };
    const pairs = ['', ...pieces].flatMap((start) => pieces.map((part) => [start, part, 'x assets']));
    const others = fc.sample(fc.tuple(textOf(0, 3), textOf(1, 4), textOf(0, 3)), { seed, numRuns: 1000 });
    for (const shape of [...pairs, ...others]) {
      if ((await work(shape, 6000)) < 10_000) continue;
      // Eight times the text is 64 times the work if that is quadratic.
      const [short, long] = [await work(shape, 6000), await work(shape, 48_000)];
      expect.soft(long, JSON.stringify(shape)).toBeLessThan(Math.max(short * 30, 300_000));
    }
  });
});

describe('a command line', () => {
  const parse = ({ schema }, line) => parseCommandLine(line.split(' '), parametersOf(schema));

  test('that gives a flag twice is refused, in any spelling', () =>
    expect(() => parse(remove, '--id a --ID=b')).toThrow('--ID is given twice'));

  test('gives no meaning to words that every object has', () =>
    expect(parse(deleteAsset, '--force=constructor --toString')).toMatchObject({
      args: { force: 'constructor' },
      unknown: ['--toString'],
    }));
});

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../plugin.json';
import { marketplaceFaults, repositoryUrl } from '../scripts/marketplace';

const built = () =>
  Object.fromEntries(
    readdirSync('dist', { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [name, readFileSync(`dist/${name}`)]),
  );
const url = 'https://github.com/owner/repo';

test.each([
  'git@github.com:owner/repo.git\n',
  'https://user:secret@github.com/owner/repo',
  'ssh://git@GitHub.com/owner/repo.git/',
])('%j is a repository', (remote) => {
  expect(repositoryUrl(remote)).toBe(url);
});

test('the build meets the rules of the marketplace', () => {
  expect(marketplaceFaults({ ...manifest, url }, built())).toEqual([]);
});

test('each broken rule is named', () => {
  const broken = { ...manifest, url: repositoryUrl('https://notgithub.com/owner/repo'), version: 'v1', homepage: 'x' };
  const faults = marketplaceFaults(broken, {
    ...built(),
    'icon.png': new Uint8Array(20_481),
    'README.zh-CN.md': undefined,
  });
  expect(faults).toEqual(
    [/GitHub/, /without a v/, /homepage/, /README.zh-CN.md is missing/, /icon.png is over/].map((words) =>
      expect.stringMatching(words),
    ),
  );
});

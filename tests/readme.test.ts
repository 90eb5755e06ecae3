import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../plugin.json';
import { packageReadme } from '../scripts/marketplace';

const url = 'https://github.com/owner/repo';

test.each(Object.values(manifest.readme))(
  'once packaged, %s has its pictures and links to pages that exist',
  (name) => {
    const { text, pictures } = packageReadme(readFileSync(name, 'utf8'), url);
    const targets = text.match(/(?<=\]\()[^)]+/g);
    expect(targets.filter((target) => !target.startsWith('https:'))).toEqual(pictures);
    expect(targets).toContain(`${url}/blob/HEAD/docs/timeline.md`);
    const pages = targets.filter((target) => target.startsWith(url)).map((target) => target.split('/HEAD/')[1]);
    expect([...pictures, ...pages].filter((path) => !existsSync(path))).toEqual([]);
  },
);

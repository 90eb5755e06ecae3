import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { catalog } from '../src/catalog';

const read = (language, file) => JSON.parse(readFileSync(`i18n/${language}/${file}`, 'utf8'));

test.each(readdirSync('i18n/en'))('%s has the same keys in Chinese, where an asset is never 资产', (file) => {
  expect(Object.keys(read('zh-CN', file))).toEqual(Object.keys(read('en', file)));
  expect(Object.values(read('zh-CN', file)).join()).not.toContain('资产');
});

test('every write has a name to go by in the list of operations', () => {
  const names = read('zh-CN', 'operations.json');
  expect(
    catalog.filter(({ tool, name, writes }) => writes && !names[`action.${tool}.${name}`]).map(({ name }) => name),
  ).toEqual([]);
});

import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { toText } from '../../src/common/bytes';
import { encodeRecord } from '../../src/common/json';
import { Cache } from '../../src/features/exports/cache';
import { MANIFEST, readManifest, writeManifest } from '../../src/features/exports/manifest';
import { Spool } from '../../src/features/exports/spool';
import { joined } from '../../src/local/folder';
import { ZipFolder } from '../../src/local/zip';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

const table = (size) => new Map(Array.from({ length: size }, (_, index) => [`"档{}${1e5 + index}`, `v\\${index}`]));

test.each([0, 1, 5000, 10_001])('a manifest of %i files is written like any other record', async (size) => {
  const [folder, manifest] = [new ZipFolder(), { source: 'id', documents: table(size % 2), files: table(size) }];
  await writeManifest(folder, MANIFEST, { ...manifest, files: new Map([...manifest.files].reverse()) });
  const [documents, files] = [manifest.documents, manifest.files].map(Object.fromEntries);
  expect(toText(await joined(folder.read(MANIFEST)))).toBe(toText(encodeRecord({ source: 'id', documents, files })));
  expect(await readManifest(folder, MANIFEST)).toEqual(manifest);
});

test('a cache in parts gives back what was written last, also when that was less', async () => {
  const cache = new Cache(workspace.kernel, 'parts', z.string(), 3);
  for (const size of [7, 6, 2]) {
    await cache.write(table(size));
    expect(await cache.read()).toEqual(table(size));
  }
});

test('a spool gives every draft back to its owner', async () => {
  const spool = new Spool(new ZipFolder());
  const drafts = ['时间 😀', '', 'plain', '档案'].map((text, index) => [index, { text, modified: index }]);
  await spool.add(drafts.slice(0, 3));
  await spool.add(drafts.slice(3));
  const back = [];
  for await (const batch of spool.drain()) back.unshift(...batch);
  expect(back).toEqual(drafts);
});

import { expect, test } from 'vitest';
import { toBytes, toText } from '../../src/common/bytes';
import { readFile } from '../../src/kernel/files';

import { createSnapshot, readRepoFile } from '../../src/kernel/repo';
import { sql } from '../../src/kernel/sql';
import { kernelTime } from '../../src/kernel/system';
import { listAllFiles } from '../../src/kernel/webdav';
import { intercepted } from '../support/workspace';

// 3.8 is not run in these tests, so its replies are spelled out beside those of 3.7.

const OK = '{"code":0,"msg":"","data":null}';
const data = (value) => JSON.stringify({ code: 0, msg: '', data: value });

function answering(replies) {
  return intercepted({ url: 'http://127.0.0.1' }, ({ route }) => {
    const [body, status = 200] = [replies[route.split('/').at(-1)]].flat();
    return { status, body: toBytes(body) };
  });
}

test.each([
  ['3.7, with the envelope after the bytes', `{"a":1}${OK}`, '{"a":1}'],
  ['3.8, with the bytes alone', '{"a":1}', '{"a":1}'],
  ['either, empty', OK, ''],
])('a file from a snapshot: %s', async (_, body, content) => {
  expect(toText(await readRepoFile(answering({ getRepoFile: body }), 'id'))).toBe(content);
});

test('a file that a snapshot does not have is no file', async () => {
  await expect(readRepoFile(answering({ getRepoFile: '{"code":-1,"msg":"gone","data":null}' }), 'id')).rejects.toThrow(
    'gone',
  );
});

test.each([
  ['3.7 leaves it in the repo', OK, 'a'.repeat(40)],
  ['3.8 returns it', data({ id: 'b'.repeat(40), created: false }), 'b'.repeat(40)],
])("a new snapshot's ID: %s", async (_, reply, id) => {
  const kernel = answering({ currentTime: data(999), createSnapshot: reply, getFile: `${'a'.repeat(40)}\n` });
  expect(await createSnapshot(kernel, 'memo')).toBe(id);
});

test('a file that 3.8 cannot download is an error, not a missing file', async () => {
  await expect(
    readFile(answering({ getFile: ['{"code":503,"msg":"offline"}', 202] }), 'data/assets/a.png'),
  ).rejects.toThrow('offline');
});

test('the empty success of a handler that panicked is an error, and so is a page that is not SiYuan', async () => {
  await expect(kernelTime(answering({ currentTime: OK }))).rejects.toMatchObject({
    type: 'kernel_error',
  });
  await expect(kernelTime(answering({ currentTime: '<html>' }))).rejects.toThrow('not as SiYuan does');
});

test('a WebDAV listing that broke off is no listing', async () => {
  const kernel = answering({ '': ['<D:multistatus xmlns:D="DAV:"></D:multistatus>Internal Server Error', 207] });
  await expect(listAllFiles(kernel, 'history')).rejects.toMatchObject({ type: 'kernel_error' });
});

test('a value stays a value in SQL', () => {
  expect(sql`WHERE a = ${"x' OR '1"} LIMIT 1`).toBe("WHERE a = 'x'' OR ''1' LIMIT 1");
});

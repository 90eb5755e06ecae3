import { createHash, randomBytes } from 'node:crypto';
import { parseDocument, titleOf } from '../../src/blocks/document';
import { Refused } from './disk';
import { Raw, type Routes, type Workspace } from './workspace';

const LARGEST_ZSTD_BLOCK = 2 ** 17;
const PAGE_SIZE = 32;

/** A zstd frame that stores its content as it is, in raw blocks. */
function zstdFrame(content: Buffer): Buffer {
  const parts: Buffer[] = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38])];
  for (let start = 0; start < content.length; start += LARGEST_ZSTD_BLOCK) {
    const block = content.subarray(start, start + LARGEST_ZSTD_BLOCK);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(start + block.length === content.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

function requireKey({ repoKey }: Workspace): void {
  if (!repoKey) throw new Refused(-1, 'Please initialize the data repo key first');
}

/** As in 3.7: a file is known by its path and the second of its date, and with nothing new there is no snapshot. */
function takeSnapshot(workspace: Workspace, memo: string, created = Date.now()): void {
  requireKey(workspace);
  const { disk } = workspace;
  const files = disk.under('data').map(([path, { bytes, modified }]) => {
    const id = createHash('sha1')
      .update(`${path.slice('data'.length)}${Math.floor(modified / 1000)}`)
      .digest('hex');
    if (disk.under(`repo/objects/${id}`).length === 0) disk.put(`repo/objects/${id}/${path}`, bytes, modified);
    return id;
  });
  if (disk.text(`repo/lists/${disk.text('repo/refs/latest')}`) === files.sort().join()) return;
  const id = randomBytes(20).toString('hex');
  disk.put(`repo/lists/${id}`, files.join());
  disk.put(`repo/indexes/${id}`, zstdFrame(Buffer.from(JSON.stringify({ id, memo, created, files }))), created);
  disk.put('repo/refs/latest', id);
}

function newestHolding({ disk }: Workspace, fileId: string): string | undefined {
  const holding = disk.list('repo/indexes').filter(({ name }) => disk.text(`repo/lists/${name}`)?.includes(fileId));
  return holding.sort((a, b) => b.modified - a.modified)[0]?.name;
}

/** A snapshot's files, by path. */
function filesOf({ disk }: Workspace, snapshotId: string) {
  const files = (disk.text(`repo/lists/${snapshotId}`)?.split(',') ?? []).flatMap((fileID) =>
    disk.under(`repo/objects/${fileID}`).map(([stored, { bytes, modified }]) => {
      const path = stored.replace(/^repo\/objects\/\w+\/data/, '');
      return {
        fileID,
        path,
        updated: modified,
        title: path.endsWith('.sy') ? titleOf(parseDocument(bytes)) : path.split('/').at(-1),
      };
    }),
  );
  return new Map(files.map((file) => [file.path, file]));
}

function initKey(workspace: Workspace): { key: string } {
  if (workspace.disk.under('repo').length > 0) workspace.disk.remove('repo');
  workspace.repoKey = randomBytes(32).toString('base64');
  takeSnapshot(workspace, '[Init] Init local data repo');
  return { key: workspace.repoKey };
}

export const repoRoutes: Routes = {
  'repo/initRepoKey': initKey,
  'repo/initRepoKeyFromPassphrase': initKey,
  'repo/createSnapshot': (workspace, { memo }) => takeSnapshot(workspace, memo),
  'repo/tagSnapshot': ({ disk }, { id, name }) => disk.put(`repo/refs/tags/${name}`, id),
  'repo/purgeRepo': ({ disk }) => {
    const kept = disk.under('repo/refs').map(([path]) => disk.text(path));
    const used = new Set(kept.flatMap((id) => disk.text(`repo/lists/${id}`)?.split(',')));
    for (const { name } of disk.list('repo/indexes')) if (!kept.includes(name)) disk.remove(`repo/indexes/${name}`);
    for (const { name } of disk.list('repo/objects')) if (!used.has(name)) disk.remove(`repo/objects/${name}`);
  },
  'repo/searchRepoFile': (workspace, { keyword, page }) => {
    requireKey(workspace);
    const found = workspace.disk.under('repo/objects').flatMap(([stored, { modified }]) => {
      const [, fileID = '', path = ''] = /^repo\/objects\/(\w+)\/data(.*)$/.exec(stored) ?? [];
      return path.split('/').at(-1)?.includes(keyword)
        ? [{ fileID, indexID: newestHolding(workspace, fileID), path, updated: modified }]
        : [];
    });
    const files = found.sort((a, b) => b.updated - a.updated).slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
    return { files, pageCount: Math.ceil(found.length / PAGE_SIZE), totalCount: found.length };
  },
  'repo/diffRepoSnapshots': (workspace, { left, right }) => {
    const later = filesOf(workspace, right);
    return { removesRight: [...filesOf(workspace, left).values()].filter(({ path }) => !later.has(path)) };
  },
  'repo/getRepoFile': ({ disk }, { id }) => {
    const file = disk.under(`repo/objects/${id}`)[0]?.[1];
    if (!file) throw new Refused(-1, 'no such file');
    return new Raw(Buffer.concat([file.bytes, Buffer.from('{"code":0,"msg":"","data":null}')]));
  },
};

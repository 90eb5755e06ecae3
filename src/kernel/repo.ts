import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { decompress } from 'fzstd';
import * as z from 'zod/mini';
import { sleep } from '../common/async';
import { type Bytes, sameBytes, toBytes, toText } from '../common/bytes';
import { oncePerObject } from '../common/collections';
import { ArchivistError } from '../common/errors';
import { parseJson } from '../common/json';
import { type Kernel, openEnvelope } from './client';
import { type FolderEntry, listFolder, readFile } from './files';
import { oncePerPass } from './pass';
import { kernelTime, readKernelSettings } from './system';

// The repo's plain files are read directly: its listing routes open every file of every snapshot.

const TAGS = 'repo/refs/tags';
const SNAPSHOTS = 'repo/indexes';
const SNAPSHOT_ID = /^[0-9a-f]{40}$/;
const TRAILING_ENVELOPE = toBytes('{"code":0,"msg":"","data":null}');

const snapshot = z.object({
  id: z.string(),
  memo: z.string(),
  created: z.number(),
  files: z.nullable(z.array(z.string())),
});
/** `indexID` is the newest snapshot that holds the file. */
export const repoFile = z.object({ fileID: z.string(), indexID: z.string(), path: z.string(), updated: z.number() });
const repoFilePage = z.object({ files: z.array(repoFile), pageCount: z.number(), totalCount: z.number() });

export type Snapshot = z.infer<typeof snapshot>;
export type RepoFile = z.infer<typeof repoFile>;

/** A tag is a file that holds a snapshot's ID. While it exists, no purge drops that snapshot. */
export function tagPath(tag: string): string {
  return `${TAGS}/${tag}`;
}

export function listTags(kernel: Kernel): Promise<FolderEntry[]> {
  return oncePerPass(kernel, TAGS, () => listFolder(kernel, TAGS));
}

export function listSnapshots(kernel: Kernel): Promise<FolderEntry[]> {
  return oncePerPass(kernel, SNAPSHOTS, () => listFolder(kernel, SNAPSHOTS));
}

/** The snapshot ID in a tag's file, or in `repo/refs/latest`. */
export async function readRef(kernel: Kernel, path: string): Promise<string | undefined> {
  const id = toText((await readFile(kernel, path)) ?? new Uint8Array()).trim();
  return SNAPSHOT_ID.test(id) ? id : undefined;
}

/** `undefined` when it was purged or is damaged. */
export async function readSnapshot(kernel: Kernel, id: string): Promise<Snapshot | undefined> {
  const packed = await readFile(kernel, `${SNAPSHOTS}/${id}`);
  try {
    return packed && parseJson(toText(decompress(packed)), snapshot);
  } catch {
    return undefined;
  }
}

const lastListed = oncePerObject<Kernel, { id?: string; files?: ReadonlySet<string> }>(() => ({}));

/** The IDs of a snapshot's files, or none if it is gone. A snapshot never changes, so the last one is remembered. */
export async function filesOfSnapshot(kernel: Kernel, id: string): Promise<ReadonlySet<string>> {
  const last = lastListed(kernel.unlimited);
  if (last.id === id && last.files?.size) return last.files;
  const files = new Set((await readSnapshot(kernel, id))?.files);
  Object.assign(last, { id, files });
  return files;
}

/** A page of the distinct versions of the files with this ID in their name, newest first. */
export function searchRepo(kernel: Kernel, id: string, page: number): Promise<z.infer<typeof repoFilePage>> {
  return kernel.call('/api/repo/searchRepoFile', { keyword: id, page }, repoFilePage);
}

// Without the title, which the kernel decrypts while a notebook is unlocked.
const removedFile = z.object({ fileID: z.string(), path: z.string() });

/** The files that one snapshot has and a later one has not. A moved file is among them. */
export async function listRemovedBetween(
  kernel: Kernel,
  left: string,
  right: string,
): Promise<z.infer<typeof removedFile>[]> {
  const reply = z.object({ removesRight: z.nullable(z.array(removedFile)) });
  return (await kernel.call('/api/repo/diffRepoSnapshots', { left, right }, reply)).removesRight ?? [];
}

/** The ID that a snapshot would give a file under `data/` that was last written in this second. */
export function repoFileId(path: string, second: number): string {
  return bytesToHex(sha1(toBytes(`${path.slice('data'.length)}${second}`)));
}

/** 3.7 sends the envelope after the bytes; 3.8 sends it only for an empty file. A failure is an envelope alone. */
export async function readRepoFile(kernel: Kernel, fileId: string): Promise<Bytes> {
  const route = '/api/repo/getRepoFile';
  const reply = await kernel.post(route, { id: fileId });
  const { body } = reply;
  const end = body.length - TRAILING_ENVELOPE.length;
  if (end >= 0 && sameBytes(body.subarray(end), TRAILING_ENVELOPE)) return body.subarray(0, end);
  if (/^\{"code":-?\d+,"msg":/.test(toText(body.subarray(0, 24)))) openEnvelope(route, reply);
  return body;
}

/** Gives the ID of a snapshot of the workspace as it is now: a new one, or the latest if nothing has changed. */
export async function createSnapshot(kernel: Kernel, memo: string): Promise<string> {
  // 3.7 takes a file for unchanged if its date has the same second, and would keep stale text for good.
  await sleep(1000 - ((await kernelTime(kernel)) % 1000));
  const created = await kernel.call('/api/repo/createSnapshot', { memo }, z.nullish(z.object({ id: z.string() })));
  const id = created?.id ?? (await readRef(kernel, 'repo/refs/latest'));
  if (!id)
    throw new ArchivistError('readback_mismatch', "SiYuan made no snapshot. Check Data repo in SiYuan's settings.");
  return id;
}

/** Making a key wipes the repo, so this never replaces one. Without a passphrase the key is random. */
export async function createRepoKey(kernel: Kernel, passphrase: string): Promise<string> {
  if ((await readKernelSettings(kernel)).hasRepoKey) {
    throw new ArchivistError('state_changed', 'This workspace has a repo key by now. Save the version again.');
  }
  const route = passphrase ? '/api/repo/initRepoKeyFromPassphrase' : '/api/repo/initRepoKey';
  return (await kernel.call(route, { pass: passphrase }, z.object({ key: z.string() }))).key;
}

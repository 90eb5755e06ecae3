import * as z from 'zod/mini';
import { inParallel } from '../common/async';
import { randomHex, sha256 } from '../common/bytes';
import { ArchivistError, tolerate } from '../common/errors';
import { decodeRecord, encodeRecord } from '../common/json';
import type { Kernel } from '../kernel/client';
import { exists, listFolder, readFile, removeFile, writeFile } from '../kernel/files';
import { OPERATIONS, recordPath, REQUESTS } from './layout';

const answered = z.object({ fingerprint: z.string(), outcome: z.looseObject({ operationId: z.string() }) });

/** A preflight writes nothing, so the ID that it hands out says by itself which arguments it is for. */
export function newRequestId(fingerprint: string): string {
  return `preflight-${fingerprint.slice(0, 16)}-${randomHex(16)}`;
}

function requestPath(requestId: string): string {
  return recordPath(REQUESTS, sha256(requestId));
}

/** Stored before the write, and true once its operation is recorded, so that no crash can leave a write unremembered. */
export function rememberRequest(
  kernel: Kernel,
  requestId: string,
  fingerprint: string,
  outcome: object,
): Promise<void> {
  return writeFile(kernel, requestPath(requestId), encodeRecord({ requestId, fingerprint, outcome }));
}

/** The outcome that this request already had, if it is a repeat. */
export async function recallRequest(
  kernel: Kernel,
  requestId: string,
  fingerprint: string,
): Promise<object | undefined> {
  const earlier = await readRequest(kernel, requestPath(requestId));
  const meantFor = earlier?.fingerprint ?? /^preflight-([0-9a-f]{16})-/.exec(requestId)?.[1] ?? '';
  if (!fingerprint.startsWith(meantFor)) {
    throw new ArchivistError(
      'idempotency_conflict',
      'This requestId belongs to other arguments. Run validateOnly again for a new one.',
    );
  }
  return earlier && (await exists(kernel, recordPath(OPERATIONS, earlier.outcome.operationId)))
    ? earlier.outcome
    : undefined;
}

/** An outcome quotes titles, so it goes with its operation. A record that cannot be read is left alone. */
export async function forgetRequests(kernel: Kernel, operationIds: ReadonlySet<string>): Promise<void> {
  await inParallel(await listFolder(kernel, REQUESTS), async ({ name }) => {
    const path = `${REQUESTS}/${name}`;
    const request = await readRequest(kernel, path).catch(tolerate('record_damaged', 'newer_format'));
    if (request && operationIds.has(request.outcome.operationId)) await removeFile(kernel, path);
  });
}

async function readRequest(kernel: Kernel, path: string): Promise<z.infer<typeof answered> | undefined> {
  const file = await readFile(kernel, path);
  return file && decodeRecord(path, file, answered);
}

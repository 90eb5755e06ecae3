import * as z from 'zod/mini';
import { randomHex, sha256 } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import { decodeRecord, encodeRecord } from '../common/json';
import type { Kernel } from '../kernel/client';
import { exists, readFile, writeFile } from '../kernel/files';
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
  const path = requestPath(requestId);
  const file = await readFile(kernel, path);
  const earlier = file && decodeRecord(path, file, answered);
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

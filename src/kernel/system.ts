import * as z from 'zod/mini';
import { ArchivistError, tolerate } from '../common/errors';
import { type Kernel, Refusal } from './client';

const settingsReply = z.object({
  conf: z.object({ readonly: z.boolean(), repo: z.object({ key: z.nullish(z.string()) }) }),
});

export interface KernelSettings {
  readOnly: boolean;
  hasRepoKey: boolean;
}

export async function readKernelSettings(kernel: Kernel): Promise<KernelSettings> {
  const { conf } = await kernel.call('/api/system/getConf', {}, settingsReply);
  return { readOnly: conf.readonly, hasRepoKey: Boolean(conf.repo.key) };
}

/** The kernel's clock in milliseconds. File dates and snapshots go by it, and it may be on another machine. */
export function kernelTime(kernel: Kernel): Promise<number> {
  return kernel.call('/api/system/currentTime', {}, z.number());
}

/** A read-only kernel refuses with the same code as any other failure, in the user's language. */
export async function explainReadOnly(kernel: Kernel, error: unknown): Promise<never> {
  if (error instanceof Refusal && (await readKernelSettings(kernel)).readOnly) {
    throw new ArchivistError('read_only', 'This workspace is read-only. Start SiYuan without --readonly to change it.');
  }
  throw error;
}

/** Waits until queued edits are in their files and in SQL. It takes at least 50 ms. */
export async function flush(kernel: Kernel): Promise<void> {
  await kernel
    .send('/api/sqlite/flushTransaction')
    .catch((error: unknown) => explainReadOnly(kernel, error))
    .catch(tolerate('read_only'));
}

/** Sends a message to the subscribers of a channel, and says how many there are. */
export async function broadcast(kernel: Kernel, channel: string, message: object): Promise<number> {
  const reply = z.object({ channel: z.object({ count: z.number() }) });
  const sent = await kernel.call('/api/broadcast/postMessage', { channel, message: JSON.stringify(message) }, reply);
  return sent.channel.count;
}

export function channelUrl(kernel: Kernel, channel: string): string {
  return `${kernel.url.replace(/^http/, 'ws')}/ws/broadcast?channel=${channel}`;
}

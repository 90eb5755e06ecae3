import * as z from 'zod/mini';
import { until } from '../common/async';
import { randomHex } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import type { Kernel } from '../kernel/client';
import { listFolder, removeFile, TEMP_FOLDER, writeFile } from '../kernel/files';
import { broadcast, flush } from '../kernel/system';

// Typing races with a file write, so a writer first asks every window to pause its editors. It asks over the kernel's
// broadcast channel. Windows answer with empty files, so that a writer needs nothing but HTTP.

export const CHANNEL = 'archivist';

/** A writer repeats its request this often. A window that hears nothing for a few of these resumes by itself. */
export const PAUSE_HEARTBEAT = 2000;

/** A subscriber that has not answered by then is asleep, or is not our plugin, and nobody is typing in it. */
const ANSWER_TIMEOUT = 1500;
/** A window that has answered may still be waiting for a lull in typing, or for a sync to end. */
const PAUSE_TIMEOUT = 30_000;

const pauseId = z.string().check(z.regex(/^[0-9a-f]+$/));

export const channelMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('pause'), id: pauseId }),
  /** `reloading` names the documents whose editors the kernel is about to reload. */
  z.object({ type: z.literal('resume'), id: pauseId, reloading: z.array(z.string()) }),
  z.object({ type: z.literal('recorded') }),
]);

export type ChannelMessage = z.infer<typeof channelMessage>;

export interface Pause {
  /** Whether any window answered, and so vouches that nobody is typing. */
  readonly attended: boolean;
  resume: (reloading?: string[]) => Promise<void>;
}

function answersFolder(id: string): string {
  return `${TEMP_FOLDER}/pauses/${id}`;
}

export function answerPause(kernel: Kernel, id: string, window: string, answer: 'heard' | 'paused'): Promise<void> {
  return writeFile(kernel, `${answersFolder(id)}/${window}.${answer}`, new Uint8Array());
}

export function tellWindows(kernel: Kernel, message: ChannelMessage): Promise<number> {
  return broadcast(kernel, CHANNEL, message);
}

/** Returns once everything typed so far, in any window, is in the files. */
export async function pauseEditors(kernel: Kernel): Promise<Pause> {
  const id = randomHex(12);
  const listeners = await tellWindows(kernel, { type: 'pause', id });
  const heartbeat = setInterval(
    () => void tellWindows(kernel, { type: 'pause', id }).catch(() => undefined),
    PAUSE_HEARTBEAT,
  );
  const resume = async (reloading: string[] = []): Promise<void> => {
    clearInterval(heartbeat);
    if (listeners === 0) return;
    await Promise.all([tellWindows(kernel, { type: 'resume', id, reloading }), removeFile(kernel, answersFolder(id))]);
  };
  try {
    const attended = listeners > 0 && (await awaitAnswers(kernel, id, listeners));
    await flush(kernel);
    return { attended, resume };
  } catch (error) {
    await resume().catch(() => undefined);
    throw error;
  }
}

async function awaitAnswers(kernel: Kernel, id: string, listeners: number): Promise<boolean> {
  const asked = Date.now();
  let paused = 0;
  const allPaused = async (): Promise<boolean> => {
    const answers = (await listFolder(kernel, answersFolder(id))).map((file) => file.name);
    const heard = new Set(answers.map((name) => name.split('.')[0])).size;
    paused = answers.filter((name) => name.endsWith('.paused')).length;
    return paused >= (Date.now() - asked < ANSWER_TIMEOUT ? listeners : heard);
  };
  if (await until(allPaused, PAUSE_TIMEOUT, 2)) return paused > 0;
  throw new ArchivistError(
    'workspace_busy',
    'A SiYuan window is syncing, or in the middle of typing a word. Try again in a moment.',
  );
}

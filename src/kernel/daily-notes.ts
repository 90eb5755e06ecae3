import * as z from 'zod/mini';
import { ArchivistError } from '../common/errors';
import type { Kernel } from './client';
import { renderSprig } from './templates';

/** Where today's note belongs, and today as `20240318`, both by the kernel's clock. */
export async function readDailyNotePlace(kernel: Kernel, notebook: string): Promise<{ hPath: string; date: string }> {
  const settings = z.object({ conf: z.object({ dailyNoteSavePath: z.string() }) });
  const { conf } = await kernel.call('/api/notebook/getNotebookConf', { notebook }, settings);
  const [hPath, date] = await Promise.all([
    renderSprig(kernel, conf.dailyNoteSavePath),
    renderSprig(kernel, '{{now | date "20060102"}}'),
  ]);
  if (/[^\s/]/.test(hPath)) return { hPath, date };
  throw new ArchivistError(
    'invalid_arguments',
    "This notebook has no place for daily notes. Set one in the notebook's settings.",
  );
}

/** The ID of today's note. The kernel does not say whether it was there already. */
export async function createDailyNote(kernel: Kernel, notebook: string): Promise<string> {
  return (await kernel.call('/api/filetree/createDailyNote', { notebook }, z.object({ id: z.string() }))).id;
}

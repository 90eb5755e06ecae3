import * as z from 'zod/mini';
import { inParallel } from '../../common/async';
import { toBytes, toText } from '../../common/bytes';
import { tolerate } from '../../common/errors';
import { parseJson } from '../../common/json';
import { type Step, type Warning, writeStep } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { listNotebooks } from '../../kernel/notebooks';
import { afterMove } from './paths';

const settingsFile = z.record(z.string(), z.unknown());

/** A notebook whose daily notes start from a template. */
interface DailyNoteUse {
  notebook: string;
  path: string;
  /** The step that has it use another. Absent if its settings cannot be written, as in an encrypted notebook. */
  pointTo?: (path: string) => Step;
}

const confReply = z.object({ conf: z.object({ dailyNoteTemplatePath: z.string() }) });

async function listUses(kernel: Kernel): Promise<DailyNoteUse[]> {
  const uses = await inParallel(await listNotebooks(kernel), async ({ id, name: notebook, encrypted }) => {
    const file = `data/${id}/.siyuan/conf.json`;
    const before = encrypted ? undefined : await readFile(kernel, file);
    const settings = before
      ? parseJson(toText(before), settingsFile)
      : (
          await kernel
            .call('/api/notebook/getNotebookConf', { notebook: id }, confReply)
            .catch(tolerate('kernel_error', 'encrypted_notebook'))
        )?.conf;
    const setting = settings?.dailyNoteTemplatePath;
    if (typeof setting !== 'string' || setting === '') return [];
    const pointTo = (path: string): Step =>
      writeStep(
        file,
        before,
        toBytes(JSON.stringify({ ...settings, dailyNoteTemplatePath: `/${path}` }, undefined, 2)),
      );
    return { notebook, path: setting.replaceAll('\\', '/').replace(/^\/+/, ''), pointTo: before && pointTo };
  });
  return uses.flat();
}

/** What keeps daily notes working when a template or folder moves, and a warning for each that cannot be kept. */
export async function followInDailyNotes(
  kernel: Kernel,
  from: string,
  to: string | undefined,
): Promise<{ steps: Step[]; warnings: Warning[] }> {
  const steps: Step[] = [];
  const warnings: Warning[] = [];
  for (const { notebook, path, pointTo } of await listUses(kernel)) {
    const moved = afterMove(path, from, to ?? '');
    if (moved === undefined) continue;
    if (to !== undefined && pointTo) steps.push(pointTo(moved));
    else {
      const message = `Daily notes in "${notebook}" use ${path}. Choose another template in that notebook's settings.`;
      warnings.push({ type: 'daily_note_template', message, notebook });
    }
  }
  return { steps, warnings };
}

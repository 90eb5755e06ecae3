import { inParallel } from '../../common/async';
import { tolerate } from '../../common/errors';
import { type Step, type Warning, writeStep } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { listNotebooks } from '../../kernel/notebooks';
import { notebookSettingsPath, parseSettings, withSettings } from '../../kernel/sorting';
import { readDailyNoteTemplate } from '../../kernel/templates';
import { afterMove } from './paths';

/** A notebook whose daily notes start from a template. */
interface DailyNoteUse {
  notebook: string;
  path: string;
  /** The step that has it use another. Absent if its settings cannot be written, as in an encrypted notebook. */
  pointTo?: (path: string) => Step;
}

async function listUses(kernel: Kernel): Promise<DailyNoteUse[]> {
  const uses = await inParallel(await listNotebooks(kernel), async ({ id, name: notebook }) => {
    const file = notebookSettingsPath(id);
    const before = await readFile(kernel, file).catch(tolerate('encrypted_notebook'));
    const setting = before ? parseSettings(before).dailyNoteTemplatePath : await readDailyNoteTemplate(kernel, id);
    if (typeof setting !== 'string' || setting === '') return [];
    const pointTo = (path: string): Step =>
      writeStep(file, before, withSettings(before, { dailyNoteTemplatePath: `/${path}` }));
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

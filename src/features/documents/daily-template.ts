import * as z from 'zod/mini';
import { toText } from '../../common/bytes';
import { denied } from '../../kernel/access';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { TEMPLATES } from '../../kernel/templates';

/** A template cannot compute the name of a function, so one that reads blocks has to spell it out. */
export const READS_BLOCKS = /\b(query(Blocks|Spans|SQL)|getBlock|getHPathByID|statBlock)\b/;

const settings = z.object({ conf: z.object({ dailyNoteSavePath: z.string(), dailyNoteTemplatePath: z.string() }) });

/** SiYuan runs a notebook's templates for a daily note by itself, and they know no permissions. */
export async function assertDailyNoteReadsNothing(kernel: Kernel, notebook: string): Promise<void> {
  if (!kernel.access.hidesNotebooks) return;
  const { conf } = await kernel.call('/api/notebook/getNotebookConf', { notebook }, settings);
  const template = conf.dailyNoteTemplatePath && (await readFile(kernel, `${TEMPLATES}/${conf.dailyNoteTemplatePath}`));
  const [name] = READS_BLOCKS.exec(`${conf.dailyNoteSavePath}\n${template ? toText(template) : ''}`) ?? [];
  if (name)
    throw denied(
      `The notebook's daily-note template calls ${name}, which can reach any note and is off while a notebook has the permission "none".`,
    );
}

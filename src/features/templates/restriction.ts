import type { Context } from '../../actions/action';
import { assertNamesNothingHidden } from '../../actions/guard';
import { denied } from '../../kernel/access';
import { OPEN } from './language/tags';
import { farReachingFunctions } from './render';

/** SQL knows no permissions, so the user's switch counts only while no notebook is hidden. */
export async function assertMayRun({ kernel, caller, settings }: Context, text: string): Promise<void> {
  const { hidesNotebooks } = kernel.access;
  if (!hidesNotebooks && (caller !== 'agent' || settings?.unrestrictedTemplates)) return;
  await assertNamesNothingHidden(kernel, text);
  const functions = await farReachingFunctions(kernel, text);
  if (functions.length === 0) return;
  const rule = hidesNotebooks ? 'while a notebook has the permission "none"' : 'for agents';
  throw denied(`The template calls ${functions.join(', ')}, which can reach any note and is off ${rule}.`, {
    functions,
  });
}

export function assertMayRunSprig(context: Context, template: string): Promise<void> {
  // The same language in other delimiters. Those of a file are plain text here, and must not open a tag.
  return assertMayRun(context, template.replaceAll('.action', '.other').replaceAll('{{', OPEN));
}

/** SiYuan runs a saved template by itself, for a daily note, and the caller could then read what it found. */
export async function assertMaySave(context: Context, text: string): Promise<void> {
  if (context.kernel.access.hidesNotebooks) await assertMayRun(context, text);
}

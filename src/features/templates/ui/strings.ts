import enHelp from '../../../../i18n/en/template-help.json';
import enProblems from '../../../../i18n/en/template-problems.json';
import en from '../../../../i18n/en/templates.json';
import zhHelp from '../../../../i18n/zh-CN/template-help.json';
import zhProblems from '../../../../i18n/zh-CN/template-problems.json';
import zh from '../../../../i18n/zh-CN/templates.json';
import { toArchivistError } from '../../../common/errors';
import type { Outcome } from '../../../journal/commit';
import { translator } from '../../../ui/i18n';
import type { Problem } from '../language/problem';

export const t = translator(en, zh);

export const help = translator(enHelp, zhHelp).maybe;

const problems = translator(enProblems, zhProblems);

export function describeProblem({ type, subject }: Problem): string {
  return problems(type, { subject });
}

/**
 * For `catch`: an error about templates in the panel's words, not in those meant for scripts.
 * It loses its type, by which it would be worded a second time.
 */
export function reword(cause: unknown): never {
  const { type, message, details } = toArchivistError(cause);
  const isOurs = ['path', 'line', 'badName'].some((detail) => detail in details);
  const ours = isOurs && t.maybe(`error.${type}`, { ...(details as Record<string, string>), message });
  throw ours ? new Error(ours, { cause }) : cause;
}

/** A write whose errors and warnings about templates are in the panel's words. */
export async function worded<Result>(write: Promise<Outcome<Result>>): Promise<Outcome<Result>> {
  const outcome = await write.catch(reword);
  const warnings = outcome.warnings.map((warning) => ({
    ...warning,
    message: t.maybe(`warning.${warning.type}`, warning as Record<string, string>) ?? warning.message,
  }));
  return { ...outcome, warnings };
}

import { toArchivistError } from '../common/errors';
import type { Warning } from '../journal/plan';
import { t } from './i18n';

function printableValues(details: Readonly<Record<string, unknown>>): Record<string, string | number> {
  const printable = Object.entries(details).filter(
    ([, value]) => typeof value === 'string' || typeof value === 'number',
  );
  return Object.fromEntries(printable) as Record<string, string | number>;
}

/** An action's message is English and written for scripts. A panel words it by its type, where it can. */
export function describeError(cause: unknown): string {
  const { type, message, details } = toArchivistError(cause);
  const values = { ...printableValues(details), message };
  const text = t.maybe(`error.${type}`, values) ?? message;
  return details.interrupted && text !== message ? `${text} ${t('warning.interrupted')}` : text;
}

export function describeWarning(warning: Warning): string {
  return t.maybe(`warning.${warning.type}`, printableValues(warning)) ?? warning.message;
}

const MOST_WARNINGS = 5;

/** A confirmation note: what will happen, and under it whatever the plan warns of. */
export function withWarnings(effect: string, warnings: readonly Warning[]): string {
  const more = warnings.length - MOST_WARNINGS;
  const lines = warnings.slice(0, MOST_WARNINGS).map((warning) => `⚠ ${describeWarning(warning)}`);
  return [effect, ...lines, ...(more > 0 ? [t('moreDetails', { count: more })] : [])].join('\n');
}

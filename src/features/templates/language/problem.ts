import type en from '../../../../i18n/en/template-problems.json';
import type { Span } from './tags';

export type ProblemType = keyof typeof en;

export interface Problem extends Span {
  type: ProblemType;
  /** The word or path that the message names. */
  subject: string;
  /** What to put in place of the span, where there is no doubt. */
  fix?: string;
}

/** SiYuan still renders a template that has these. */
const WARNINGS: ReadonlySet<ProblemType> = new Set([
  'unknown_field',
  'double_braces',
  'date_layout',
  'dead_reference',
  'missing_asset',
  'prompt_kind',
  'prompt_variable',
  'prompt_choices',
  'prompt_twice',
]);

export function severityOf({ type }: Problem): 'error' | 'warning' {
  return WARNINGS.has(type) ? 'warning' : 'error';
}

export function problemAt({ from, to }: Span, type: ProblemType, subject = '', fix?: string): Problem {
  return { from, to, type, subject, fix };
}

/** Sorts problems into reading order, and gives each its line, from 1. */
export function withLines(text: string, problems: readonly Problem[]): (Problem & { line: number })[] {
  let line = 1;
  let counted = 0;
  return problems
    .toSorted((a, b) => a.from - b.from)
    .map((problem) => {
      for (; counted < problem.from; counted++) if (text[counted] === '\n') line++;
      return { ...problem, line };
    });
}

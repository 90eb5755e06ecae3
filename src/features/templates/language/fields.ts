import { type Problem, problemAt } from './problem';
import { type Span, stringValue, type Tag } from './tags';

// A comment asks for the variable that the next tag declares. Without Archivist, the declared value stands:
//   .action{/* ask choice: Room | Upstairs | Online */}.action{$room := "Online"}

const ASK = /^\s*ask\s+(\S+?)\s*[:：]([^]*)$/i;
const TODAY = /^(now \| date "2006-01-02"|date "2006-01-02" now)$/;
const KINDS = ['text', 'choice', 'date'] as const;

export interface Field {
  /** The variable, without its `$`. */
  name: string;
  kind: (typeof KINDS)[number];
  label: string;
  choices: string[];
  /** The declared value, if it is a plain string. Any other is known only once the template runs. */
  preset?: string;
  /** Whether the declared value is today's date. */
  isToday: boolean;
  /** Where the declared value stands. */
  value: Span;
}

export function readFields(tags: readonly Tag[]): { fields: Field[]; problems: Problem[] } {
  const fields = new Map<string, Field>();
  const problems: Problem[] = [];
  for (const [index, tag] of tags.entries()) {
    const [, word, wording = ''] = ASK.exec(tag.comment ?? '') ?? [];
    if (word === undefined) continue;
    const kind = KINDS.find((known) => known === word.toLowerCase());
    const [label = '', ...choices] = (kind === 'choice' ? wording.split(/[|｜]/) : [wording]).map((part) =>
      part.trim(),
    );
    const [variable, operator, first, ...rest] = tags[index + 1]?.tokens ?? [];
    const name = variable?.text.slice(1) ?? '';

    if (!kind) problems.push(problemAt(tag, 'prompt_kind', word));
    else if (variable?.kind !== 'variable' || operator?.text !== ':=' || !first)
      problems.push(problemAt(tag, 'prompt_variable'));
    else if (kind === 'choice' && !choices.some(Boolean)) problems.push(problemAt(tag, 'prompt_choices'));
    else if (fields.has(name)) problems.push(problemAt(tag, 'prompt_twice', variable.text));
    else {
      fields.set(name, {
        name,
        kind,
        label: label || name,
        choices: [...new Set(choices.filter(Boolean))],
        preset: rest.length === 0 ? stringValue(first) : undefined,
        isToday: TODAY.test([first, ...rest].map((token) => token.text).join(' ')),
        value: { from: first.from, to: (rest.at(-1) ?? first).to },
      });
    }
  }
  return { fields: [...fields.values()], problems };
}

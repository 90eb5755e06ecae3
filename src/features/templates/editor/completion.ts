import { type Completion, type CompletionSource, snippetCompletion } from '@codemirror/autocomplete';
import { BLOCK_FIELDS, FUNCTIONS, VARIABLES } from '../language/functions';
import { OPEN } from '../language/tags';
import { tagsField } from './highlighting';

/** The line of help under a key, in the user's language, if there is one. */
export type Help = (key: string) => string | undefined;

const KEYWORDS = ['if', 'else', 'end', 'range', 'with', 'break', 'continue', 'define', 'template'];
const WORD = /[$.]?[\p{L}\p{Nd}_]*/u;

export function completeTemplate(help: Help): CompletionSource {
  const opening = snippetCompletion(`${OPEN}#{}}`, { label: `${OPEN}}`, info: help('tag') });
  const variables = VARIABLES.map((name) => ({ label: `.${name}`, info: help(`.${name}`), boost: 2 }));
  const blockFields = BLOCK_FIELDS.map((name) => ({ label: `.${name}`, info: help('blockField'), boost: -1 }));
  const words: Completion[] = [
    ...KEYWORDS.map((label) => ({ label, info: help(label), boost: 1 })),
    // Those with a line of their own are the ones that notes need.
    ...[...FUNCTIONS.values()].map(({ name, parameters, group }) => ({
      label: name,
      detail: parameters,
      info: help(name) ?? help(group),
      boost: help(name) ? 1 : 0,
    })),
  ];

  return (context) => {
    const { pos, explicit } = context;
    const tags = context.state.field(tagsField);
    const tag = tags.find(({ from, to, closed }) => pos >= from + OPEN.length && (closed ? pos < to : pos <= to));
    const { from = pos, text = '' } = context.matchBefore(WORD) ?? {};
    if (!tag) {
      const begun = text.length > 2 && OPEN.startsWith(text);
      return begun || explicit ? { from: begun ? from : pos, options: [opening] } : null;
    }
    const inString = tag.tokens.some((token) => token.kind === 'string' && token.from < pos && pos < token.to);
    if (inString || tag.comment !== undefined || (text === '' && !explicit) || /^\.?\d/.test(text)) return null;
    if (text.startsWith('.')) return { from, options: [...variables, ...blockFields] };
    if (!text.startsWith('$')) return { from, options: [...variables, ...words] };
    const declared = tags.flatMap(({ tokens }) =>
      tokens.filter((token) => token.kind === 'variable' && token.to < from),
    );
    const names = new Set(declared.map((token) => token.text));
    return { from, options: [...names].map((label) => ({ label, info: help('variable') })) };
  };
}

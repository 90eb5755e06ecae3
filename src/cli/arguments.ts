import { parseArgs, type ParseArgsConfig } from 'node:util';
import { invalidArguments, type Parameter } from '../actions/schema';

export const GLOBAL_OPTIONS = {
  url: { type: 'string' },
  token: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

/** `documentId`, `document-id` and `document_id` are one name. */
export function canonical(name: string): string {
  return name.replace(/[-_]/g, '').toLowerCase();
}

export function hyphenated(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .replaceAll('_', '-')
    .toLowerCase();
}

export function takesOnlyJson({ types }: Parameter): boolean {
  return types.every((type) => type === 'array' || type === 'object');
}

export interface CommandLine {
  words: string[];
  options: { url?: string; token?: string; json?: boolean; help?: boolean; version?: boolean };
  args: Record<string, unknown>;
  /** Flags that are neither options nor these parameters. */
  unknown: string[];
}

/** Run once with no parameters to find the action, and again with the action's. */
export function parseCommandLine(argv: readonly string[], parameters: readonly Parameter[]): CommandLine {
  const flags = new Map<string, { parameter: Parameter; json: boolean }>();
  for (const parameter of parameters) flags.set(`${canonical(parameter.name)}json`, { parameter, json: true });
  for (const parameter of parameters)
    flags.set(canonical(parameter.name), { parameter, json: takesOnlyJson(parameter) });

  // `parseArgs` has to be told each spelling that takes a value.
  const known: NonNullable<ParseArgsConfig['options']> = { ...GLOBAL_OPTIONS };
  argv.forEach((word, index) => {
    const spelling = /^--([^=]+)/.exec(word)?.[1] ?? '';
    const flag = flags.get(canonical(spelling));
    const bare = flag?.parameter.types.includes('boolean') && !/^(true|false)$/i.test(argv[index + 1] ?? '');
    if (flag) known[spelling] = { type: bare ? 'boolean' : 'string' };
  });

  const { values, positionals } = parseArgs({ args: [...argv], options: known, strict: false });
  const line: CommandLine = { words: positionals, options: {}, args: {}, unknown: [] };
  for (const [spelling, value] of Object.entries(values)) {
    const flag = flags.get(canonical(spelling));
    if (value === true && known[spelling]?.type === 'string') throw invalidArguments(`--${spelling} needs a value.`);
    if (flag)
      line.args[flag.parameter.name] =
        typeof value === 'string' ? convert(spelling, value, flag.parameter, flag.json) : value;
    else if (spelling in GLOBAL_OPTIONS) Object.assign(line.options, { [spelling]: value });
    else line.unknown.push(`--${spelling}`);
  }
  return line;
}

/** What does not convert stays text, for the action's schema to refuse by name. */
function convert(spelling: string, text: string, { types, choices }: Parameter, json: boolean): unknown {
  if (json) {
    try {
      return JSON.parse(text);
    } catch (error) {
      throw invalidArguments(`--${spelling} is not JSON: ${(error as Error).message}.`);
    }
  }
  const word = text.trim().toLowerCase();
  if (types.includes('string')) return choices?.find((choice) => choice.toLowerCase() === word) ?? text;
  if (types.includes('boolean')) return { true: true, false: false }[word] ?? text;
  return word === '' || Number.isNaN(Number(word)) ? text : Number(word);
}

import { invalidArguments, type Parameter } from '../actions/schema';

export const GLOBAL_OPTIONS = {
  url: { type: 'string' },
  token: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean' },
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

/**
 * Run once with no parameters to find the action, and again with the action's. Not by Node's `parseArgs`, which takes
 * a Markdown list for as many short options as it has characters.
 */
export function parseCommandLine(argv: readonly string[], parameters: readonly Parameter[]): CommandLine {
  const flags = new Map<string, { parameter: Parameter; json: boolean }>();
  for (const parameter of parameters) flags.set(`${canonical(parameter.name)}json`, { parameter, json: true });
  for (const parameter of parameters)
    flags.set(canonical(parameter.name), { parameter, json: takesOnlyJson(parameter) });

  const line: CommandLine = { words: [], options: {}, args: {}, unknown: [] };
  for (let index = 0; index < argv.length; index++) {
    const word = argv[index] === '-h' ? '--help' : (argv[index] ?? '');
    if (word === '--') return { ...line, words: line.words.concat(argv.slice(index + 1)) };
    const [, spelling = '', attached] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    const value = (): string => {
      const text = attached ?? argv[++index];
      if (text === undefined) throw invalidArguments(`--${spelling} needs a value.`);
      return text;
    };
    const flag = flags.get(canonical(spelling));
    if (flag) {
      const { name, types } = flag.parameter;
      // The second would silently win, and `--id a --id b` act on only one of the two.
      if (name in line.args) throw invalidArguments(`--${spelling} is given twice. Give it once.`);
      const bare =
        types.includes('boolean') && attached === undefined && !/^(true|false)$/i.test(argv[index + 1] ?? '');
      line.args[name] = bare || convert(spelling, value(), flag.parameter, flag.json);
    } else if (Object.hasOwn(GLOBAL_OPTIONS, spelling)) {
      const { type } = GLOBAL_OPTIONS[spelling as keyof typeof GLOBAL_OPTIONS];
      Object.assign(line.options, { [spelling]: type === 'boolean' || value() });
    } else if (word.startsWith('-')) line.unknown.push(spelling ? `--${spelling}` : word);
    else line.words.push(word);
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
  if (types.includes('boolean')) return word === 'true' || (word === 'false' ? false : text);
  return word === '' || Number.isNaN(Number(word)) ? text : Number(word);
}

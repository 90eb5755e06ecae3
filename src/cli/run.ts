import { createRequire } from 'node:module';
import { version } from '../../package.json';
import type { Action } from '../actions/action';
import { invokeWithin } from '../actions/guard';
import { invalidArguments, parametersOf } from '../actions/schema';
import { readSettings } from '../actions/settings';
import { catalog } from '../catalog';
import { ArchivistError, toArchivistError } from '../common/errors';
import { Kernel } from '../kernel/client';
import { nodeFiles } from '../local/node';
import { canonical, type CommandLine, hyphenated, parseCommandLine } from './arguments';
import { actionHelp, DEFAULT_URL, overview } from './help';
import { listFields, printable } from './output';
import { transportTo } from './transport';

export interface Exit {
  code: number;
  stdout?: string;
  stderr?: string;
}

/** Exits with 2 for a wrong call, and with 1 for any other failure. */
export async function runCli(argv: readonly string[], env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<Exit> {
  try {
    return { code: 0, stdout: await respond(argv, env, signal) };
  } catch (cause) {
    const error = toArchivistError(cause);
    const code = error.type === 'invalid_arguments' || error.type === 'unknown_action' ? 2 : 1;
    return argv.includes('--json')
      ? { code, stdout: JSON.stringify({ error }) }
      : { code, stderr: printable(`${error.type}: ${error.message}`) };
  }
}

async function respond(argv: readonly string[], env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<string> {
  const { words, options: early } = parseCommandLine(argv, []);
  const [tool, name] = words;
  if (tool === undefined) return early.version ? version : overview(catalog);
  const ofTool = catalog.filter((action) => action.tool === canonical(tool));
  if (ofTool.length > 0 && name === undefined) return overview(ofTool);
  const action = ofTool.find((candidate) => canonical(candidate.name) === canonical(name ?? ''));
  if (!action) throw unknownAction(tool, name, ofTool);

  const line = parseCommandLine(argv, parametersOf(action.schema));
  if (line.options.help) return actionHelp(action);
  const [stray] = [...line.unknown, ...line.words.slice(2)];
  if (stray)
    throw invalidArguments(
      `Did not expect "${stray}". See: archivist ${action.tool} ${hyphenated(action.name)} --help`,
    );

  const local = nodeFiles(createRequire(process.execPath));
  const kernel = connect(line.options, env);
  const context = { kernel, caller: 'cli', local, signal, settings: await readSettings(kernel) } as const;
  // A call is the user's own act. But agents run shells too, so a permission that the user has chosen holds here.
  const result = await invokeWithin(action, context, line.args, 'rwd');
  return line.options.json ? JSON.stringify(result) : printable((action.present ?? listFields)(result));
}

function unknownAction(tool: string, name: string | undefined, ofTool: readonly Action[]): ArchivistError {
  const message =
    ofTool.length > 0
      ? `${tool} has no action "${name ?? ''}". It has ${ofTool.map((action) => action.name).join(', ')}.`
      : `There is no tool "${tool}". There are ${[...new Set(catalog.map((action) => action.tool))].join(', ')}.`;
  return new ArchivistError('unknown_action', message);
}

export function connect(options: CommandLine['options'], env: NodeJS.ProcessEnv): Kernel {
  const url = (options.url ?? env.SIYUAN_API_URL ?? '').trim() || DEFAULT_URL;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw invalidArguments(`"${url}" is not an address like ${DEFAULT_URL}.`);
  const token = (options.token ?? env.SIYUAN_TOKEN)?.trim();
  if (token && /[^ -~]/.test(token))
    throw invalidArguments("The token has characters that no token has. Copy it again from SiYuan's settings.");
  // As copied from a browser, the address leads on to the front end.
  return new Kernel(url.replace(/\/stage\/build\/.*/, ''), token, transportTo(url));
}

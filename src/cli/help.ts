import type { Action } from '../actions/action';
import { type Parameter, parametersOf } from '../actions/schema';
import { hyphenated, takesOnlyJson } from './arguments';

export const DEFAULT_URL = 'http://127.0.0.1:6806';

const OPTIONS = [
  ['--url <address>', `SiYuan's address, or SIYUAN_API_URL. Default: ${DEFAULT_URL}`],
  ['--token <token>', "SiYuan's API token, or SIYUAN_TOKEN."],
  ['--json', 'Print the result, or the error, as one JSON value.'],
  ['--help, --version', ''],
] as const;

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join('\n');
}

export const MCP_HELP = `Usage: archivist mcp [flags]

Serve every action to an MCP client over stdio, under the permissions in Archivist's settings.

Flags:
${columns(OPTIONS.slice(0, 2))}`;

export function flagOf(parameter: Parameter): string {
  const flag = `--${hyphenated(parameter.name)}`;
  if (takesOnlyJson(parameter)) return `${flag}-json <json>`;
  if (parameter.types.includes('boolean')) return flag;
  return `${flag} <${parameter.choices?.join('|') ?? (parameter.types.includes('string') ? 'text' : 'number')}>`;
}

export function overview(actions: readonly Action[]): string {
  const rows = actions.map(({ tool, name, description }) => [`${tool} ${hyphenated(name)}`, description] as const);
  return `Usage: archivist <tool> <action> [flags]\n       archivist mcp  (serve these actions to an agent)\n\nActions:\n${columns(rows)}\n\nOptions:\n${columns(OPTIONS)}`;
}

export function actionHelp({ tool, name, description, schema }: Action): string {
  const rows = parametersOf(schema).map((parameter) => {
    const fallback = parameter.default === undefined ? '' : ` Default: ${JSON.stringify(parameter.default)}.`;
    return [flagOf(parameter), `${parameter.required ? 'Required. ' : ''}${parameter.description}${fallback}`] as const;
  });
  return `Usage: archivist ${tool} ${hyphenated(name)} [flags]\n\n${description}\n\nFlags:\n${columns([...rows, ...OPTIONS])}`;
}

import { type Action, WRITE_OPTIONS } from '../src/actions/action';
import { type Parameter, parametersOf } from '../src/actions/schema';
import { catalog } from '../src/catalog';
import { flagOf } from '../src/cli/help';

function row(parameter: Parameter): string {
  const need = parameter.required
    ? 'required'
    : parameter.default === undefined
      ? ''
      : `default \`${JSON.stringify(parameter.default)}\``;
  const cells = [`\`${parameter.name}\``, `\`${flagOf(parameter)}\``, need, parameter.description];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function section({ name, description, writes, dangerous, schema }: Action): string {
  const own = parametersOf(schema).filter((parameter) => !writes || !(parameter.name in WRITE_OPTIONS));
  const kind = !writes ? '' : dangerous ? ' A write that replaces or removes something.' : ' A write.';
  const table = own.length > 0 ? ['', '| Parameter | Flag | | Meaning |', '|---|---|---|---|', ...own.map(row)] : [];
  return [`## ${name}`, '', description + kind, ...table].join('\n');
}

/** The reference page of each tool, by its path. `npm run docs` writes them, and a test keeps them current. */
export function referencePages(): Map<string, string> {
  const tools = [...new Set(catalog.map((action) => action.tool))];
  const intro =
    'Made from the action definitions by `npm run docs`. [The command line](../cli.md) has what all actions share.';
  return new Map(
    tools.map((tool) => {
      const sections = catalog.filter((action) => action.tool === tool).map(section);
      return [`docs/actions/${tool}.md`, `${[`# The ${tool} tool`, intro, ...sections].join('\n\n')}\n`];
    }),
  );
}

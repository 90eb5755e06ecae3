import * as z from 'zod/mini';
import { ArchivistError, isError } from '../common/errors';
import { type Action, type Tool, WRITE_OPTIONS } from './action';
import { invalidArguments, type Parameter, parametersOf } from './schema';

const PURPOSES: Record<Tool, string> = {
  timeline: 'Versions of SiYuan documents: save, compare, roll back.',
  recovery: "Undo Archivist's writes, and find and restore what was lost in SiYuan.",
  file: "SiYuan's assets, templates and exports.",
  document: "SiYuan's documents and their tree. Notebooks are given by ID: list_tree with no arguments lists them.",
};

const WRITING =
  '* writes, and returns an operationId for recovery undo. With validateOnly it returns only the plan, and a requestId and expectedStructureHash to commit it with.';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** One tool as agents see it. */
export interface AgentTool {
  name: Tool;
  description: string;
  /** Flat, since clients drop a union at the root. */
  inputSchema: { type: 'object'; properties: Record<string, JsonSchema>; required: string[] };
  actions: Action[];
  /** Hands the action that `args.action` names, and the other arguments, to `call`. A wrong call learns the right one. */
  dispatch: <Result>(args: unknown, call: (action: Action, args: object) => Promise<Result>) => Promise<Result>;
}

export function toolsOf(catalog: readonly Action[]): AgentTool[] {
  return [...new Set(catalog.map(({ tool }) => tool))].map((name) => {
    const actions = catalog.filter(({ tool }) => tool === name);
    const lines = actions.map((action) => `${signatureOf(action)} ${firstSentence(action.description)}`);
    return {
      name,
      description: [PURPOSES[name], ...lines, WRITING].join('\n'),
      inputSchema: flatSchema(actions),
      actions,
      async dispatch(args, call) {
        const { action: wanted, ...rest } = z.record(z.string(), z.unknown()).safeParse(args).data ?? {};
        const action = actions.find((candidate) => candidate.name === wanted);
        if (!action) throw unknownAction(catalog, name, wanted);
        // Some models fill every field of a flat schema, with null for those that they do not mean.
        const given = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null));
        return call(action, given).catch((error: unknown) => {
          throw isError(error, 'invalid_arguments') ? withUsage(error, action) : error;
        });
      },
    };
  });
}

function firstSentence(text: string): string {
  return text.replace(/(?<=\.) [A-Z].*/s, '');
}

function ownParameters(action: Action): Parameter[] {
  return parametersOf(action.schema).filter(({ name }) => !(name in WRITE_OPTIONS));
}

function signatureOf(action: Action): string {
  const names = ownParameters(action).map(({ name, required }) => (required ? name : `${name}?`));
  return `${action.name}${action.writes ? '*' : ''}(${names.join(',')})`;
}

/** A name that several actions take accepts what any of them does. Each action still checks its own. */
function flatSchema(actions: readonly Action[]): AgentTool['inputSchema'] {
  const properties: Record<string, JsonSchema> = { action: { type: 'string', enum: actions.map(({ name }) => name) } };
  for (const action of actions) {
    for (const [name, property] of Object.entries(z.toJSONSchema(action.schema, { io: 'input' }).properties ?? {})) {
      const [known, next] = [properties[name], outline(property)];
      const choices = next.enum && known?.enum && [...new Set([...known.enum, ...next.enum])];
      properties[name] = known ? { ...known, enum: choices } : next;
    }
  }
  return { type: 'object', properties, required: ['action'] };
}

/** The shape alone. Patterns, bounds and descriptions would triple the list, and an error gives them when they matter. */
function outline(schema: JsonSchema | boolean): JsonSchema {
  if (typeof schema === 'boolean') return {};
  const { type, anyOf, items, properties, required } = schema;
  if (anyOf) return { anyOf: anyOf.map(outline) };
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, outline(field)] as const);
  return {
    type,
    ...(schema.enum && { enum: schema.enum }),
    ...(items && !Array.isArray(items) && { items: outline(items) }),
    ...(properties && { properties: Object.fromEntries(fields), required }),
  };
}

function unknownAction(catalog: readonly Action[], tool: Tool, wanted: unknown): ArchivistError {
  const names = catalog.filter((action) => action.tool === tool).map(({ name }) => name);
  if (typeof wanted !== 'string') return invalidArguments(`${tool} needs action, one of ${names.join(', ')}.`);
  const elsewhere = catalog.find(({ name }) => name === wanted);
  const advice = elsewhere ? `That is an action of the tool ${elsewhere.tool}.` : `It has ${names.join(', ')}.`;
  return new ArchivistError('unknown_action', `${tool} has no action "${wanted}". ${advice}`);
}

function withUsage(error: ArchivistError, action: Action): ArchivistError {
  const parameters = Object.fromEntries(ownParameters(action).map(({ name, description }) => [name, description]));
  const usage = `${signatureOf(action)} ${action.description}`;
  return new ArchivistError(error.type, error.message, { ...error.details, usage, parameters });
}

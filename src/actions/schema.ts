import english from 'zod/v4/locales/en.js';
import * as z from 'zod/mini';
import { ID_PATTERN } from '../blocks/ids';
import { ArchivistError } from '../common/errors';

/** The description becomes the CLI's help and the reference page. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  const copy = schema.clone();
  z.globalRegistry.add(copy, { description });
  return copy;
}

/** The ID of a block, document or notebook, as people paste it. */
export const blockId = z.string().check(
  z.trim(),
  z.toLowerCase(),
  z.overwrite((id) => id.replace(/^siyuan:\/\/blocks\/([^?]*).*/, '$1')),
  z.regex(ID_PATTERN, 'expected an ID like 20240318112233-abc1234'),
);

export function invalidArguments(message: string): ArchivistError {
  return new ArchivistError('invalid_arguments', message);
}

export function parseArguments<Schema extends z.ZodMiniObject>(
  action: string,
  schema: Schema,
  args: unknown,
): z.output<Schema> {
  const { localeError } = english();
  const parsed = schema.safeParse(args, {
    error: (issue) => (issue.input === undefined ? 'is required' : localeError(issue)),
  });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw invalidArguments(
    `${problems.join('; ')}. ${action} takes ${Object.keys(schema.shape).join(', ') || 'no arguments'}.`,
  );
}

export interface Parameter {
  name: string;
  /** As in JSON Schema. A parameter that takes more than one type has them all. */
  types: string[];
  required: boolean;
  description: string;
  choices?: string[];
  default?: unknown;
}

export function parametersOf(schema: z.ZodMiniObject): Parameter[] {
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io: 'input' });
  return Object.entries(properties).flatMap(([name, property]) => {
    if (typeof property === 'boolean') return [];
    const types = (property.anyOf ?? [property]).flatMap((variant) => variant.type ?? []);
    const choices = property.enum?.map(String);
    return {
      name,
      types,
      required: required.includes(name),
      description: property.description ?? '',
      choices,
      default: property.default,
    };
  });
}

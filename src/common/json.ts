import * as z from 'zod/mini';
import { type Bytes, toBytes, toText } from './bytes';
import { ArchivistError } from './errors';

/** The format of every record that Archivist stores for the user. */
const FORMAT = 1;

const stamped = z.object({ format: z.number() });

/** `undefined` when the text is not JSON of that shape. */
export function parseJson<Value>(text: string, schema: z.ZodMiniType<Value>): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** Indented, since people must be able to read their records without the plugin. */
export function encodeRecord(record: object): Bytes {
  return toBytes(`${JSON.stringify({ format: FORMAT, ...record }, undefined, 2)}\n`);
}

export function decodeRecord<Value>(path: string, bytes: Bytes, schema: z.ZodMiniType<Value>): Value {
  const value = parseJson(toText(bytes), z.unknown());
  if ((stamped.safeParse(value).data?.format ?? FORMAT) > FORMAT) {
    throw new ArchivistError('newer_format', `${path} was written by a newer Archivist. Update the plugin.`, { path });
  }
  const record = schema.safeParse(value).data;
  if (record === undefined) {
    throw new ArchivistError('record_damaged', `${path} is damaged. Mend or remove that file.`, { path });
  }
  return record;
}

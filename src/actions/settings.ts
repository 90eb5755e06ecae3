import * as z from 'zod/mini';
import { ID_PATTERN } from '../blocks/ids';
import { ArchivistError, isError } from '../common/errors';
import { decodeRecord, encodeRecord } from '../common/json';
import { JOURNAL } from '../journal/layout';
import { type Level, LEVELS, WORKSPACE_FILES } from '../kernel/access';
import type { Kernel } from '../kernel/client';
import { readFile, writeFile } from '../kernel/files';

/** Outside `data/`, where no action writes and no rollback or sync brings an older one back. */
export const SETTINGS_PATH = `${JOURNAL}/settings.json`;

/** The timeline's actions that the MCP App offers. */
export const APP_ACTIONS = [
  'list_nodes',
  'create_node',
  'compare_node',
  'delete_node',
  'rollback_document',
  'rollback_block',
] as const;

/** What agents may do wherever the user has not chosen. */
export const AGENT_DEFAULT: Level = 'r';

export const LARGEST_UPLOAD_MIB = 1024;

const area = z.union([z.literal(WORKSPACE_FILES), z.string().check(z.regex(ID_PATTERN))]);
const actionKey = z.string().check(z.regex(/^(file|document|timeline|recovery)\.[a-z_]+$/));
const off = z._default(z.boolean(), false);

// Strict, since a misspelt key would quietly drop a restriction.
const stored = z.strictObject({
  format: z.number(),
  /** By notebook ID, or `files`. Only those that the user has chosen. */
  permissions: z._default(z.record(area, z.enum(LEVELS)), () => ({})),
  /** By `tool.action`. Only those that the user has switched. */
  actions: z._default(z.record(actionKey, z.boolean()), () => ({})),
  /** By the names in `APP_ACTIONS`, all on by default. */
  appActions: z._default(z.partialRecord(z.enum(APP_ACTIONS), z.boolean()), () => ({})),
  strict: off,
  trustClientPrompt: off,
  unrestrictedTemplates: off,
  largeUploadMiB: z._default(z.number().check(z.positive(), z.maximum(LARGEST_UPLOAD_MIB)), 10),
});

export type Settings = Omit<z.output<typeof stored>, 'format'>;

function withoutFormat({ format, ...settings }: z.output<typeof stored>): Settings {
  return settings;
}

export function defaultSettings(): Settings {
  return withoutFormat(stored.parse({ format: 1 }));
}

/** Read for each call, so that a change binds a running server. Fails if the file is damaged. */
export async function readSettings(kernel: Kernel): Promise<Settings> {
  const file = await readFile(kernel, SETTINGS_PATH);
  try {
    return file ? withoutFormat(decodeRecord(SETTINGS_PATH, file, stored)) : defaultSettings();
  } catch (error) {
    if (!isError(error, 'record_damaged')) throw error;
    const message = `${SETTINGS_PATH} is damaged, so it is not known what is allowed. The user can mend that file, or reset it in Archivist's settings in SiYuan.`;
    throw new ArchivistError(error.type, message, error.details);
  }
}

export function writeSettings(kernel: Kernel, settings: Settings): Promise<void> {
  return writeFile(kernel, SETTINGS_PATH, encodeRecord(settings));
}

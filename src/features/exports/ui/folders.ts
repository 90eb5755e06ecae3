import * as z from 'zod/mini';
import { decodeRecord, encodeRecord } from '../../../common/json';
import { JOURNAL } from '../../../journal/layout';
import { type Kernel, tolerateRefusal } from '../../../kernel/client';
import { readFile, writeFile } from '../../../kernel/files';

/** Beside the journal, which is not synced: a path means nothing on another device. */
const PATH = `${JOURNAL}/export-folders.json`;

const record = z.object({ folders: z.record(z.string(), z.string()) });

/** The folder that each kind of export, and each notebook's mirror, last went to. */
export async function readFolders(kernel: Kernel): Promise<Record<string, string>> {
  const bytes = await readFile(kernel, PATH);
  return bytes ? decodeRecord(PATH, bytes, record).folders : {};
}

/** A read-only workspace can still be exported; it just remembers nothing. */
export async function rememberFolder(kernel: Kernel, purpose: string, folder: string): Promise<void> {
  const folders = await readFolders(kernel);
  if (folders[purpose] === folder) return;
  await writeFile(kernel, PATH, encodeRecord({ folders: { ...folders, [purpose]: folder } })).catch(tolerateRefusal());
}

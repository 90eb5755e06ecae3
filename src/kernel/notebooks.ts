import * as z from 'zod/mini';
import { toText } from '../common/bytes';
import { ArchivistError, tolerate } from '../common/errors';
import { parseJson } from '../common/json';
import type { Kernel } from './client';
import { readFile } from './files';

const state = { name: z.string(), closed: z.boolean(), encrypted: z.optional(z.boolean()) };
const notebook = z.object({ id: z.string(), ...state });

export type Notebook = z.infer<typeof notebook>;

export async function listNotebooks(kernel: Kernel): Promise<Notebook[]> {
  const reply = z.object({ notebooks: z.nullable(z.array(notebook)) });
  return (await kernel.call('/api/notebook/lsNotebooks', {}, reply)).notebooks ?? [];
}

/** From the notebook's own file where that can be read, since the list counts every notebook's documents. */
export async function findNotebook(kernel: Kernel, id: string): Promise<Notebook | undefined> {
  const file = await readFile(kernel, `data/${id}/.siyuan/conf.json`).catch(tolerate('encrypted_notebook'));
  const stored = file && parseJson(toText(file), z.object(state));
  return stored ? { id, ...stored } : (await listNotebooks(kernel)).find((candidate) => candidate.id === id);
}

export function assertUsable({ id, name, closed, encrypted }: Notebook): void {
  const details = { notebook: id, name };
  if (encrypted) {
    const reason = 'Archivist would have to keep its text unencrypted, so it leaves it alone';
    throw new ArchivistError(
      'encrypted_notebook',
      `The notebook "${name}" is encrypted. ${reason}. Use SiYuan's own history.`,
      details,
    );
  }
  if (closed)
    throw new ArchivistError('notebook_closed', `The notebook "${name}" is closed. Open it in SiYuan first.`, details);
}

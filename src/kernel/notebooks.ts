import * as z from 'zod/mini';
import { toText } from '../common/bytes';
import { ArchivistError, tolerate } from '../common/errors';
import { parseJson } from '../common/json';
import { hiddenNotebook } from './access';
import type { Kernel } from './client';
import { readFile } from './files';

const state = { name: z.string(), closed: z.boolean(), encrypted: z.optional(z.boolean()) };
const notebook = z.object({ id: z.string(), ...state });

export type Notebook = z.infer<typeof notebook> & { hidden?: true };

/** Those that the caller may read. */
export async function listNotebooks(kernel: Kernel): Promise<Notebook[]> {
  const reply = z.object({ notebooks: z.nullable(z.array(notebook)) });
  const { notebooks } = await kernel.call('/api/notebook/lsNotebooks', {}, reply);
  return (notebooks ?? []).filter(({ id }) => kernel.access.allows(id, 'r'));
}

/**
 * From the notebook's own file where that can be read, since the list counts every notebook's documents.
 * One that is hidden from the caller passes for encrypted, so that every scan leaves it alone.
 */
export async function findNotebook(kernel: Kernel, id: string): Promise<Notebook | undefined> {
  if (!kernel.access.allows(id, 'r')) return { id, name: '', closed: true, encrypted: true, hidden: true };
  const file = await readFile(kernel, `data/${id}/.siyuan/conf.json`).catch(tolerate('encrypted_notebook'));
  const stored = file && parseJson(toText(file), z.object(state));
  return stored ? { id, ...stored } : (await listNotebooks(kernel)).find((candidate) => candidate.id === id);
}

/** Every way to a document leads through here. */
export function assertUsable({ id, name, closed, encrypted, hidden }: Notebook): void {
  if (hidden) throw hiddenNotebook();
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

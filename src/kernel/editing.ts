import * as z from 'zod/mini';
import { unescapeStored } from '../blocks/attributes';
import type { Kernel } from './client';
import { flush } from './system';

/** What SiYuan can read into blocks. `dom` is its editor's HTML, which is what a rendered template is. */
export interface Source {
  format: 'markdown' | 'dom';
  text: string;
}

/** Replaces all blocks of a document. The kernel answers 0 even if its transaction fails, so read the result back. */
export async function replaceContent(kernel: Kernel, documentId: string, { format, text }: Source): Promise<void> {
  await kernel.send('/api/block/updateBlock', { id: documentId, dataType: format, data: text });
  await flush(kernel);
}

/** Saves database blocks as they are. Only then does the kernel count them among the blocks that show a database. */
export async function registerDatabaseBlocks(kernel: Kernel, ids: readonly string[]): Promise<void> {
  for (const id of ids) {
    const { dom } = await kernel.call('/api/block/getBlockDOM', { id }, z.object({ dom: z.string() }));
    await kernel.send('/api/block/updateBlock', { id, dataType: 'dom', data: dom });
  }
  await flush(kernel);
}

/** The text that SiYuan shows for a reference to a block that exists. */
export async function readAnchorText(kernel: Kernel, id: string): Promise<string> {
  return unescapeStored(await kernel.call('/api/block/getRefText', { id }, z.string()));
}

/** What the editor would load, so without what is folded away. */
export async function readEditorHtml(
  kernel: Kernel,
  id: string,
  size?: number,
): Promise<{ content: string; truncated: boolean }> {
  const reply = z.object({ content: z.string(), eof: z.boolean(), scroll: z.boolean() });
  const { content, eof, scroll } = await kernel.call('/api/filetree/getDoc', { id, size }, reply);
  return { content, truncated: scroll && !eof };
}

const documentInfo = z.object({
  id: z.string(),
  rootID: z.string(),
  name: z.string(),
  icon: z.string(),
  refCount: z.number(),
  subFileCount: z.number(),
  ial: z.record(z.string(), z.string()),
});

export type DocumentInfo = z.infer<typeof documentInfo>;

export function readDocumentInfo(kernel: Kernel, id: string): Promise<DocumentInfo> {
  return kernel.call('/api/block/getDocInfo', { id }, documentInfo);
}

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

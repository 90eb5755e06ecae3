import * as z from 'zod/mini';
import type { Kernel } from './client';

/** Left out, each of these would follow the user's settings. */
const PINNED = {
  refMode: 2,
  embedMode: 0,
  yfm: false,
  addTitle: false,
  fillCSSVar: false,
  adjustHeadingLevel: false,
  imgTag: false,
};

/** By SiYuan's own exporter. It answers for an unknown ID too, with both fields empty. */
export function exportMarkdown(kernel: Kernel, id: string): Promise<{ hPath: string; content: string }> {
  return kernel.call(
    '/api/export/exportMdContent',
    { id, ...PINNED },
    z.object({ hPath: z.string(), content: z.string() }),
  );
}

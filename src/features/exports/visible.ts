import type { Context } from '../../actions/action';
import { ID_PATTERN } from '../../blocks/ids';
import { walkBlocks } from '../../blocks/node';
import { denied, WORKSPACE_FILES } from '../../kernel/access';
import type { Kernel } from '../../kernel/client';
import { readDocument } from '../../kernel/documents';
import { readHPath } from '../../kernel/tree';
import { standaloneMarkdown } from './draft';
import { dataPathOf } from './resources';

/** The rest of `data/` has the databases of every notebook, and other plugins' secrets. */
export function assertMayPack({ kernel: { access }, caller }: Context, paths: readonly string[]): void {
  for (const path of paths) {
    const [, top = ''] = dataPathOf(path).split('/');
    if (ID_PATTERN.test(top)) access.require(top, 'r');
    else if (top !== 'assets' && top !== 'templates' && (caller === 'agent' || access.hidesNotebooks))
      throw denied(`${path} is not in a notebook, assets or templates, so no permission covers it.`);
    else access.require(WORKSPACE_FILES, 'r');
  }
}

/**
 * SiYuan's exporter runs the queries of embeds and databases, which know no permissions. So while a notebook is
 * hidden, this gives a document that has any in our own Markdown.
 */
export async function exportWithoutQueries(
  kernel: Kernel,
  id: string,
): Promise<{ hPath: string; content: string } | undefined> {
  if (!kernel.access.hidesNotebooks) return undefined;
  const { root } = await readDocument(kernel, id);
  const types = new Set<string>();
  walkBlocks(root, ({ Type }) => types.add(Type));
  if (!types.has('NodeBlockQueryEmbed') && !types.has('NodeAttributeView')) return undefined;
  return { hPath: await readHPath(kernel, id), content: await standaloneMarkdown(kernel, root) };
}

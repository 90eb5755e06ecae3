import type { Context } from '../../actions/action';
import { Veil } from '../../actions/veil';
import { ID_PATTERN } from '../../blocks/ids';
import { walkBlocks } from '../../blocks/node';
import { denied, hiddenNotebook, WORKSPACE_FILES } from '../../kernel/access';
import type { Kernel } from '../../kernel/client';
import { readDocument } from '../../kernel/documents';
import { documentIdAt } from '../../kernel/paths';
import { readHPath } from '../../kernel/tree';
import type { ListedFile } from '../../kernel/walk';
import { hiddenAssets } from '../../references/visible';
import { standaloneMarkdown } from './draft';

/** For paths from `data/` on. The rest of that has the databases of every notebook, and other plugins' secrets. */
export function assertMayPack({ kernel: { access }, caller }: Context, paths: readonly string[]): void {
  for (const path of paths) {
    const [, top = ''] = path.split('/');
    if (ID_PATTERN.test(top)) access.require(top, 'r');
    else if (top !== 'assets' && top !== 'templates' && (caller === 'agent' || access.hidesNotebooks))
      throw denied(`${path} is not in a notebook, assets or templates, so no permission covers it.`);
    else access.require(WORKSPACE_FILES, 'r');
  }
}

/** Of the files at each path, those that the caller may have. An asset that only hidden notebooks use is left out. */
export async function packable(kernel: Kernel, listings: readonly ListedFile[][]): Promise<ListedFile[]> {
  if (!kernel.access.hidesNotebooks) return listings.flat();
  const hidden = await hiddenAssets(kernel);
  return listings.flatMap((files) => {
    if (files.some(({ path }) => documentIdAt(path))) {
      throw denied(
        'A document\'s own file can quote any note, so none is packed while a notebook has the permission "none". sync_mirror and extract_doc still work.',
      );
    }
    const visible = files.filter(({ path }) => !hidden.has(path.slice('data/'.length)));
    if (visible.length === 0) throw hiddenNotebook();
    return visible;
  });
}

/**
 * SiYuan's exporter runs the queries of embeds and databases and looks up references, and knows no permissions. So
 * while a notebook is hidden, this gives a document that could show some of it in our own Markdown.
 */
export async function exportDiscreetly(
  kernel: Kernel,
  id: string,
): Promise<{ hPath: string; content: string } | undefined> {
  if (!kernel.access.hidesNotebooks) return undefined;
  const { root } = await readDocument(kernel, id);
  const veil = new Veil(kernel);
  const types = new Set<string>();
  walkBlocks(root, ({ Type }) => types.add(Type));
  const queries = types.has('NodeBlockQueryEmbed') || types.has('NodeAttributeView');
  if (!queries && (await veil.isNeedlessFor(root))) return undefined;
  return { hPath: await readHPath(kernel, id), content: await standaloneMarkdown(kernel, root, veil) };
}

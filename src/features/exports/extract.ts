import type { Context } from '../../actions/action';
import { Veil } from '../../actions/veil';
import { titleOf } from '../../blocks/document';
import { blockIds } from '../../blocks/ids';
import { blockUrl } from '../../blocks/markdown-inline';
import { readDocument } from '../../kernel/documents';
import { flush } from '../../kernel/system';
import type { Folder } from '../../local/folder';
import { locateAssets } from './assets';
import { copyAssets, planCopies } from './copy-assets';
import { draftOf, isAssetLink } from './draft';
import { type Embedding, expandEmbeds } from './embeds';
import { type Conflict, ManagedFolder } from './managed-folder';
import { nameWithId, safeName } from './names';
import { Pace } from './pace';
import { pageDraftOf, pageOf } from './page';

export const EXTRACTION_FOLDER = '~/siyuan-extracted';

export interface Extraction {
  id: string;
  notebook: string;
  title: string;
  extractedDir: string;
  /** This and the other paths are relative to `extractedDir`. */
  docMdFile: string;
  assets: string[];
  missing: string[];
  conflicts: Conflict[];
  embedded: Embedding['sources'];
  unexpandedEmbeds: string[];
}

/** `folderNamed` gives the folder that is this document's own. */
export async function extractDocument(
  context: Context,
  id: string,
  folderNamed: (name: string) => Folder,
): Promise<Extraction> {
  const { kernel } = context;
  await flush(kernel);
  const document = await readDocument(kernel, id);
  const title = titleOf(document.root);
  const folder = folderNamed(nameWithId(title, id));
  const docMdFile = `${safeName(title)}.md`;

  const { root, sources, unexpanded } = await expandEmbeds(kernel, document);
  const present = blockIds(root);
  const veil = new Veil(kernel);
  const plain = await draftOf(kernel, root, veil);
  const anchors = new Set(plain.links.filter((link) => present.has(link)));
  const draft = anchors.size > 0 ? await draftOf(kernel, root, veil, anchors) : plain;
  const { files, missing, lost, addressOf } = await locateAssets(kernel, draft.links);
  const addresses = draft.links.map((link) =>
    isAssetLink(link) ? addressOf(link, docMdFile) : anchors.has(link) ? `#${link}` : blockUrl(link),
  );

  const assets = files.map(({ place }) => place);
  const pace = new Pace(context);
  pace.expect(assets.length + 1);
  const { conflicts } = await ManagedFolder.using(folder, id, pace, async (managed) => {
    await managed.keepOnly([docMdFile, ...assets, ...lost]);
    await managed.put([pageOf(pageDraftOf(draft), docMdFile, addresses)]);
    await copyAssets(kernel, managed, await planCopies(kernel, files));
    return managed.finish(new Map([[id, docMdFile]]));
  });
  const { notebook } = document;
  const extractedDir = folder.path ?? '';
  return {
    id,
    notebook,
    title,
    extractedDir,
    docMdFile,
    assets,
    missing,
    conflicts,
    embedded: sources,
    unexpandedEmbeds: unexpanded,
  };
}

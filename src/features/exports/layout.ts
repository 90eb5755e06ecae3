import { blockUrl } from '../../blocks/markdown-inline';
import type { LocatedAssets } from './assets';
import { isAssetLink } from './draft';
import { placeDocuments, relativeAddress, type Titled } from './names';
import type { Surveyed } from './survey';

/** Where each document of a notebook goes, and so where each link leads. */
export class Layout {
  /** By document. One that could not be read stays where it was. */
  readonly paths = new Map<string, string>();

  private readonly holders = new Map<string, string>();

  /** `anchors` has the cited blocks of each document, and `formerPath` says where the last run put one. */
  constructor(
    documents: readonly Surveyed[],
    anchors: ReadonlyMap<string, readonly string[]>,
    private readonly addressOfAsset: LocatedAssets['addressOf'],
    formerPath: (id: string) => string | undefined,
  ) {
    const titles = new Map(documents.map(({ id, facts }) => [id, facts?.title]));
    const titleOf = (id: string): string => titles.get(id) ?? /([^/]+)\.md$/.exec(formerPath(id) ?? '')?.[1] ?? id;
    // A folder whose own document is gone still has to be named.
    const titled = new Map<string, Titled>();
    for (const { file } of documents) {
      const lineage = file.path.slice(0, -'.sy'.length).split('/').slice(2);
      lineage.forEach((id, depth) => {
        if (!titled.has(id)) titled.set(id, { id, title: titleOf(id), parent: lineage[depth - 1] ?? '' });
      });
    }
    const places = placeDocuments([...titled.values()]);

    for (const { id, facts } of documents) {
      const path = facts ? `${places.get(id) ?? id}.md` : formerPath(id);
      if (path) this.paths.set(id, path);
      for (const block of facts ? [id, ...(anchors.get(id) ?? [])] : []) this.holders.set(block, id);
    }
  }

  pathOf(documentId: string): string {
    return this.paths.get(documentId) ?? `${documentId}.md`;
  }

  /** A link to a block that is not in the mirror leads back into SiYuan. */
  addressesIn(documentId: string, links: readonly string[]): string[] {
    const from = this.pathOf(documentId);
    return links.map((link) => {
      if (isAssetLink(link)) return this.addressOfAsset(link, from);
      const holder = this.holders.get(link);
      if (!holder) return blockUrl(link);
      if (holder === link) return relativeAddress(from, this.pathOf(holder));
      return `${holder === documentId ? '' : relativeAddress(from, this.pathOf(holder))}#${link}`;
    });
  }
}

import { blockUrl } from '../../blocks/markdown-inline';
import { append } from '../../common/collections';
import type { LocatedAssets } from './assets';
import { isAssetLink } from './draft';
import { placeDocuments, relativeAddress, type Titled } from './names';
import type { Surveyed } from './survey';

/** Where each document of a notebook goes, and so where each link leads. */
export class Layout {
  /** The blocks that some link leads to. */
  readonly anchors = new Set<string>();

  private readonly places: Map<string, string>;
  private readonly holders = new Map<string, string>();
  private readonly anchorsByDocument = new Map<string, string[]>();

  /** `titleOf` names a document that could not be read. */
  constructor(
    documents: readonly Surveyed[],
    private readonly assets: LocatedAssets,
    titleOf: (id: string) => string | undefined,
  ) {
    const titles = new Map(documents.map(({ id, facts }) => [id, facts?.title]));
    // A folder whose own document is gone still has to be named.
    const titled = new Map<string, Titled>();
    for (const { file } of documents) {
      const lineage = file.path.slice(0, -'.sy'.length).split('/').slice(2);
      lineage.forEach((id, depth) => {
        if (!titled.has(id))
          titled.set(id, { id, title: titles.get(id) ?? titleOf(id) ?? id, parent: lineage[depth - 1] ?? '' });
      });
    }
    this.places = placeDocuments([...titled.values()]);

    for (const { id, facts } of documents) if (facts) this.holders.set(id, id);
    const cited = new Set(
      documents.flatMap(({ facts }) => facts?.links.filter((link) => !isAssetLink(link) && !titles.has(link)) ?? []),
    );
    for (const { id, facts } of cited.size > 0 ? documents : []) {
      for (const block of facts?.blocks.split(' ') ?? []) {
        if (!cited.has(block)) continue;
        this.holders.set(block, id);
        this.anchors.add(block);
        append(this.anchorsByDocument, id, block);
      }
    }
  }

  pathOf(documentId: string): string {
    return `${this.places.get(documentId) ?? documentId}.md`;
  }

  anchorsIn(documentId: string): string[] {
    return this.anchorsByDocument.get(documentId) ?? [];
  }

  /** A link to a block that is not in the mirror leads back into SiYuan. */
  addressesIn(documentId: string, links: readonly string[]): string[] {
    const from = this.pathOf(documentId);
    return links.map((link) => {
      if (isAssetLink(link)) return this.assets.addressOf(link, from);
      const holder = this.holders.get(link);
      if (!holder) return blockUrl(link);
      if (holder === link) return relativeAddress(from, this.pathOf(holder));
      return `${holder === documentId ? '' : relativeAddress(from, this.pathOf(holder))}#${link}`;
    });
  }
}

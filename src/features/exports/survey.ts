import * as z from 'zod/mini';
import { Veil } from '../../actions/veil';
import { parseDocument, titleOf } from '../../blocks/document';
import { blockIds } from '../../blocks/ids';
import type { Block } from '../../blocks/node';
import { append } from '../../common/collections';
import { isError } from '../../common/errors';
import type { Kernel } from '../../kernel/client';
import { databasePath, documentIdAt } from '../../kernel/paths';
import type { ListedFile } from '../../kernel/walk';
import type { Cache } from './cache';
import { type Draft, draftOf, isAssetLink } from './draft';
import { compareText } from './names';
import type { Pace } from './pace';
import { pageDraftOf } from './page';
import { readInBatches, withSizes } from './sources';
import type { Spool } from './spool';

export const notedFacts = z.object({
  /** The dates of the document and its databases when they were read. Empty if that says nothing. */
  stamp: z.string(),
  title: z.string(),
  blank: z.boolean(),
  /** The IDs of its blocks, with spaces between: one string takes far less memory than many. */
  blocks: z.string(),
  links: z.array(z.string()),
  databases: z.array(z.string()),
});

/** What a mirror must know of every document, even to write only one. */
type Facts = z.infer<typeof notedFacts>;

export interface Surveyed {
  id: string;
  file: ListedFile;
  /** Absent if it is unreadable. */
  facts?: Omit<Facts, 'blocks' | 'databases'>;
}

export interface Unreadable {
  id: string;
  type: string;
  message: string;
}

type Drafted = [document: Surveyed, draft: Draft, facts: Facts];

/** Reads the documents that have changed since their facts were noted. */
export class Survey {
  readonly documents: Surveyed[];
  readonly errors: Unreadable[] = [];
  /** By document: those of its blocks that some link leads to. */
  readonly anchors = new Map<string, string[]>();

  private readonly veil: Veil;

  /** `stampOf` gives what a file's content is known by, or nothing if it could change without that changing. */
  constructor(
    private readonly kernel: Kernel,
    files: readonly ListedFile[],
    private readonly stampOf: (file: ListedFile | string) => string,
    private readonly pace: Pace,
  ) {
    this.veil = new Veil(kernel);
    const byId = new Map<string, Surveyed>();
    for (const file of files.toSorted((a, b) => b.updated - a.updated || compareText(a.path, b.path))) {
      const id = documentIdAt(file.path);
      if (!id) continue;
      // A sync that crosses a move can leave a document in two places.
      const newer = byId.get(id)?.file.path;
      if (!newer) byId.set(id, { id, file, facts: undefined });
      else
        this.errors.push({
          id,
          type: 'ambiguous_target',
          message: `${file.path} has the same ID as ${newer}, and was left out.`,
        });
    }
    this.documents = [...byId.values()].sort((a, b) => compareText(a.id, b.id));
  }

  /** The drafts of what it reads go to the spool. The IDs of all blocks, which outweigh the rest, are not kept. */
  async run(cache: Cache<Facts>, spool: Spool<Surveyed>): Promise<void> {
    const known = await cache.read();
    const current = new Map<string, Facts>();
    for (const { id, file } of this.documents) {
      const noted = known.get(id);
      if (noted?.stamp && noted.stamp === this.stampWith(file, noted)) current.set(id, noted);
    }
    known.clear();

    const unchanged = current.size;
    for await (const batch of this.read(this.documents.filter(({ id }) => !current.has(id)))) {
      for (const [{ id }, , facts] of batch) current.set(id, facts);
      await spool.add(batch.map(([document, draft]) => [document, pageDraftOf(draft)]));
    }
    if (current.size > unchanged) await cache.write(current);

    for (const document of this.documents) {
      const noted = current.get(document.id);
      document.facts = noted && { stamp: noted.stamp, title: noted.title, blank: noted.blank, links: noted.links };
    }
    this.findAnchors(current);
  }

  /** Drafts these documents afresh, a batch at a time. Those that cannot be read go to `errors`. */
  async *read(documents: readonly Surveyed[]): AsyncGenerator<Drafted[]> {
    this.pace.expect(documents.length);
    const files = await withSizes(
      this.kernel,
      documents.map((document) => ({ path: document.file.path, document })),
    );
    for await (const batch of readInBatches(this.kernel, files)) {
      const drafted: Drafted[] = [];
      for (const [{ document, path }, bytes] of batch) {
        await this.pace.step();
        try {
          drafted.push(await this.draft(document, parseDocument(bytes, `The file ${path}`)));
        } catch (error) {
          if (!isError(error, 'document_damaged', 'limit_exceeded')) throw error;
          this.errors.push({ id: document.id, type: error.type, message: error.message });
        }
      }
      yield drafted;
    }
  }

  private async draft(document: Surveyed, root: Block): Promise<Drafted> {
    const anchors = this.anchors.get(document.id);
    const draft = await draftOf(this.kernel, root, this.veil, anchors && new Set(anchors));
    const { links, databases } = draft;
    const stamp = this.stampWith(document.file, draft);
    const blocks = [...blockIds(root)].join(' ');
    return [document, draft, { stamp, title: titleOf(root), blank: draft.body === '', blocks, links, databases }];
  }

  private findAnchors(facts: ReadonlyMap<string, Facts>): void {
    // Each ID stands for itself, since a piece that is cut from a string keeps all of that in memory.
    const cited = new Map<string, string>();
    for (const { links } of facts.values()) for (const link of links) if (!isAssetLink(link)) cited.set(link, link);
    for (const { id } of this.documents) cited.delete(id);
    for (const { id } of cited.size > 0 ? this.documents : []) {
      for (const block of facts.get(id)?.blocks.split(' ') ?? []) {
        const anchor = cited.get(block);
        if (anchor) append(this.anchors, id, anchor);
      }
    }
  }

  private stampWith(file: ListedFile, { links, databases }: Pick<Facts, 'links' | 'databases'>): string {
    // What may be shown of another block then depends on where that is now.
    if (this.kernel.access.hidesNotebooks && (databases.length > 0 || !links.every(isAssetLink))) return '';
    const stamps = [file, ...databases.map(databasePath)].map(this.stampOf);
    return stamps.includes('') ? '' : stamps.join(' ');
  }
}

import * as z from 'zod/mini';
import { parseDocument, titleOf } from '../../blocks/document';
import { blockIds } from '../../blocks/ids';
import type { Bytes } from '../../common/bytes';
import { isError } from '../../common/errors';
import type { Kernel } from '../../kernel/client';
import { databasePath, documentIdAt } from '../../kernel/paths';
import type { ListedFile } from '../../kernel/walk';
import { type Draft, draftOf } from './draft';
import { compareText } from './names';
import type { Pace } from './pace';
import { readInBatches, withSizes } from './sources';

/** Characters of Markdown that wait in memory for their links. Documents past this are read again when their turn comes. */
const DRAFT_BUDGET = 40e6;

export const facts = z.object({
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
export type Facts = z.infer<typeof facts>;

export interface Surveyed {
  id: string;
  file: ListedFile;
  /** Absent if it is unreadable. */
  facts?: Facts;
  draft?: Draft;
}

export interface Unreadable {
  id: string;
  type: string;
  message: string;
}

/** Reads the documents that have changed since their facts were noted. */
export class Survey {
  readonly documents: Surveyed[];
  readonly errors: Unreadable[] = [];
  /** Whether any facts are new. */
  learnt = false;
  private budget = DRAFT_BUDGET;

  /** `stampOf` gives what a file's content is known by, or nothing if it could change without that changing. */
  constructor(
    private readonly kernel: Kernel,
    files: readonly ListedFile[],
    private readonly stampOf: (file: ListedFile | string) => string,
    private readonly pace: Pace,
  ) {
    const byId = new Map<string, Surveyed>();
    for (const file of files.toSorted((a, b) => b.updated - a.updated || compareText(a.path, b.path))) {
      const id = documentIdAt(file.path);
      if (!id) continue;
      // A sync that crosses a move can leave a document in two places.
      const newer = byId.get(id)?.file.path;
      if (!newer) byId.set(id, { id, file });
      else
        this.errors.push({
          id,
          type: 'ambiguous_target',
          message: `${file.path} has the same ID as ${newer}, and was left out.`,
        });
    }
    this.documents = [...byId.values()].sort((a, b) => compareText(a.id, b.id));
  }

  async run(known: Readonly<Record<string, Facts>>): Promise<void> {
    for (const document of this.documents) {
      const noted = known[document.id];
      if (noted?.stamp && noted.stamp === this.stampWith(document.file, noted.databases)) document.facts = noted;
    }
    const stale = this.documents.filter((document) => !document.facts);
    this.pace.expect(stale.length);
    for await (const batch of this.read(stale)) {
      for (const [document, { draft, noted }] of batch) {
        document.facts = noted;
        this.learnt = true;
        if ((this.budget -= draft.body.length) > 0) document.draft = draft;
      }
    }
  }

  /** Drafts these documents afresh, a batch at a time. Those that cannot be read go to `errors`. */
  async *read(
    documents: readonly Surveyed[],
    anchors?: ReadonlySet<string>,
  ): AsyncGenerator<[Surveyed, { draft: Draft; noted: Facts }][]> {
    const files = await withSizes(
      this.kernel,
      documents.map((document) => ({ ...document.file, document })),
    );
    for await (const batch of readInBatches(this.kernel, files)) {
      const drafted: [Surveyed, { draft: Draft; noted: Facts }][] = [];
      for (const [{ document }, bytes] of batch) {
        await this.pace.step();
        try {
          drafted.push([document, await this.draft(document, bytes, anchors)]);
        } catch (error) {
          if (!isError(error, 'document_damaged', 'limit_exceeded')) throw error;
          this.errors.push({ id: document.id, type: error.type, message: error.message });
        }
      }
      yield drafted;
    }
  }

  private async draft(
    { file }: Surveyed,
    bytes: Bytes,
    anchors?: ReadonlySet<string>,
  ): Promise<{ draft: Draft; noted: Facts }> {
    const root = parseDocument(bytes, `The file ${file.path}`);
    const draft = await draftOf(this.kernel, root, anchors);
    const { links, databases } = draft;
    const stamp = this.stampWith(file, databases);
    const blocks = [...blockIds(root)].join(' ');
    return { draft, noted: { stamp, title: titleOf(root), blank: draft.body === '', blocks, links, databases } };
  }

  private stampWith(file: ListedFile, databases: readonly string[]): string {
    const stamps = [file, ...databases.map(databasePath)].map(this.stampOf);
    return stamps.includes('') ? '' : stamps.join(' ');
  }
}

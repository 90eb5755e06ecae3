import { textOf } from '../../blocks/content';
import { blockIds } from '../../blocks/ids';
import { type Block, isContainer } from '../../blocks/node';
import { tolerate } from '../../common/errors';
import type { Kernel } from '../../kernel/client';
import type { IndexedDocument } from '../../references/documents';
import { compareWithNow, type LiveComparison } from '../../restore/compare';
import { listVersions } from '../../versions/list';

/** A moment to look back to. With a tag it is a workspace version, which has every document as it then was. */
export interface Since {
  time: number;
  tag?: string;
}

export interface ChangedDocument {
  id: string;
  title: string;
  notebook: string;
  /** The version that it is compared with. There is none for a document that is new, or has no recorded past. */
  tag?: string;
  changes?: number;
}

export interface Leaf {
  id: string;
  text: string;
}

export function leafOf(block: Block): Leaf {
  return { id: block.ID, text: textOf(block) };
}

/** What went out of a document and what came in, to tell a loss from a move between documents. */
export interface Traffic {
  document: ChangedDocument;
  removed: Leaf[];
  /** The characters that edited blocks have lost. */
  shrunk: number;
  lostIds: string[];
  arrived: Leaf[];
}

/** Nothing if the document turns out not to differ. One with no version to compare with is not read. */
export async function examine(
  kernel: Kernel,
  { id, title, notebook }: IndexedDocument,
  since: Since,
): Promise<Traffic | undefined> {
  const comparison = await compareWithBaseline(kernel, id, since);
  if (!comparison) return { document: { id, title, notebook }, removed: [], shrunk: 0, lostIds: [], arrived: [] };
  const { past, live, diff, changes } = comparison;
  if (changes.length === 0) return undefined;
  const ownLeaves = (entries: typeof diff.old.entries): Leaf[] =>
    entries.filter((entry) => !entry.twin && !isContainer(entry.block)).map(({ block }) => leafOf(block));
  const edits = diff.changes.flatMap(({ status, old, current }) =>
    status === 'modified' && old.twin && !isContainer(old.block)
      ? [[textOf(old.block), textOf(current.block)] as const]
      : [],
  );
  const present = blockIds(live.root);
  return {
    document: { id, title, notebook, tag: past.version.tag, changes: changes.length },
    removed: ownLeaves(diff.old.entries),
    shrunk: edits.reduce((sum, [old, current]) => sum + Math.max(0, old.length - current.length), 0),
    lostIds: [...blockIds(past.root)].filter((blockId) => !present.has(blockId)),
    arrived: ownLeaves(diff.current.entries),
  };
}

/** The last version from before that moment, or if there is none the first from after it. */
async function compareWithBaseline(
  kernel: Kernel,
  id: string,
  { time, tag }: Since,
): Promise<LiveComparison | undefined> {
  const versions = tag ? [] : (await listVersions(kernel, id)).versions;
  const tags = [
    ...versions.filter(({ created }) => created <= time),
    ...versions.filter(({ created }) => created > time).reverse(),
  ];
  for (const candidate of tag ? [tag] : tags.map((version) => version.tag)) {
    // The scan that found this document has flushed.
    const comparing = compareWithNow(kernel, id, candidate, () => Promise.resolve());
    const comparison = await comparing.catch(tolerate('not_in_version', 'version_missing', 'version_damaged'));
    if (comparison) return comparison;
  }
  return undefined;
}

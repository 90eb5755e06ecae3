import { type Diff, diffDocuments } from '../../blocks/diff';
import type { Kernel } from '../../kernel/client';
import { type LiveDocument, locateDocument, readDocument } from '../../kernel/documents';
import { flush } from '../../kernel/system';
import { type PastDocument, readVersion } from '../../versions/read';

export interface LiveComparison {
  past: PastDocument;
  live: LiveDocument;
  diff: Diff;
}

export interface PastComparison {
  past: PastDocument;
  later: PastDocument;
  diff: Diff;
}

/**
 * A version against the document as it is once `settle` has ended. The version is read meanwhile.
 * Give `past` as a tag, or as read before when only the document has changed.
 */
export async function compareWithNow(
  kernel: Kernel,
  documentId: string,
  version: string | PastDocument,
  settle: () => Promise<void> = () => flush(kernel),
): Promise<LiveComparison> {
  const reading = settle().then(() => readDocument(kernel, documentId));
  const recalling = typeof version === 'string' ? readVersion(kernel, documentId, version) : Promise.resolve(version);
  // If both fail, what is wrong with the document explains more.
  await Promise.allSettled([reading, recalling]);
  const [live, past] = [await reading, await recalling];
  return { past, live, diff: diffDocuments(past.root, live.root) };
}

export async function compareVersions(
  kernel: Kernel,
  documentId: string,
  tag: string,
  laterTag: string,
): Promise<PastComparison> {
  await locateDocument(kernel, documentId);
  const [past, later] = await Promise.all([
    readVersion(kernel, documentId, tag),
    readVersion(kernel, documentId, laterTag),
  ]);
  return { past, later, diff: diffDocuments(past.root, later.root) };
}

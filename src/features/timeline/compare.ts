import { shownDatabases } from '../../blocks/database';
import type { Warning } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { locateDocument } from '../../kernel/documents';
import type { Comparison } from '../../restore/changes';
import { compareStates, compareWithNow, type Recalled } from '../../restore/compare';
import { type PastDocument, readVersion } from '../../versions/read';

export interface Sides {
  documentId: string;
  tag: string;
  /** Absent to compare with the document as it is now. */
  laterTag?: string;
}

export interface ComparedSides extends Comparison {
  past: PastDocument;
  later?: PastDocument;
  /** Spares reading the version again for the next comparison with the live document. */
  recalled?: Recalled;
}

export async function compareSides(
  kernel: Kernel,
  { documentId, tag, laterTag }: Sides,
  recalled?: Recalled,
): Promise<ComparedSides> {
  if (!laterTag) {
    const { past, diff, changes } = await compareWithNow(kernel, documentId, recalled ?? tag);
    return { past, diff, changes, recalled: past };
  }
  await locateDocument(kernel, documentId);
  const [past, later] = await Promise.all([
    readVersion(kernel, documentId, tag),
    readVersion(kernel, documentId, laterTag),
  ]);
  return { past, later, ...(await compareStates(past, later.root, later.databases)) };
}

/** Without this, a version that kept no copy of a database would seem to say that it has not changed. */
export function unrecordedDatabases({ past, later }: ComparedSides): Warning[] {
  const count = shownDatabases(past.root).filter(
    (id) => !past.databases.has(id) || (later && !later.databases.has(id)),
  ).length;
  const message = `${count} database(s) could not be compared, since this version has no copy of them.`;
  return count > 0 ? [{ type: 'databases_unrecorded', message, count }] : [];
}

import { databaseIdAt, documentIdAt } from '../../kernel/paths';
import { notebookAt, type SourceType } from '../../references/layout';
import type { ReferenceIndex } from '../../references/scan';
import type { Source } from '../../references/source';
import type { Use } from '../../references/usage';
import { baseNameOf } from './names';

/** A use as results and panels name it. */
export interface Place {
  kind: Use['kind'];
  type: SourceType;
  /** The workspace file that holds it. */
  file: string;
  title: string;
  /** The rest is for a document, or for a database the first document that shows it. */
  notebook?: string;
  documentId?: string;
  blockId?: string;
}

export function placeFinder({ sources }: ReferenceIndex): (use: Use) => Place {
  const showing = new Map<string, Source>();
  for (const source of sources) for (const id in source.databases) if (!showing.has(id)) showing.set(id, source);
  return ({ kind, source: { type, path, title }, blockId }) => {
    const databaseId = databaseIdAt(path) ?? '';
    const shownIn = showing.get(databaseId);
    const documentPath = shownIn?.path ?? path;
    const documentId = documentIdAt(documentPath);
    return {
      kind,
      type,
      file: path,
      title: title || (type === 'document' || type === 'database' ? baseNameOf(path) : path.replace(/^data\//, '')),
      notebook: notebookAt(documentPath),
      documentId,
      blockId: shownIn?.databases?.[databaseId] ?? (documentId && (blockId || documentId)),
    };
  };
}

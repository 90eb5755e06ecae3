import { documentIdAt } from '../kernel/paths';
import { notebookAt } from './layout';
import type { ReferenceIndex } from './scan';

export interface IndexedDocument {
  id: string;
  notebook: string;
  /** In the workspace: `data/<notebook>/…/<id>.sy`. */
  path: string;
  title: string;
  /** The blocks that its references point at, each once. */
  cites: string[];
  /** The databases that it shows. */
  databases: string[];
}

/** The readable documents in the result of `scanReferences`, those of closed notebooks too. */
export function indexedDocuments({ sources }: ReferenceIndex): IndexedDocument[] {
  return sources.flatMap(({ path, title = '', cites = [], databases = {}, problem }) => {
    const id = documentIdAt(path);
    if (!id || problem) return [];
    return { id, notebook: notebookAt(path) ?? '', path, title, cites, databases: Object.keys(databases) };
  });
}

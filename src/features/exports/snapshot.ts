import type { Context } from '../../actions/action';
import { invalidArguments } from '../../actions/schema';
import { Veil } from '../../actions/veil';
import { titleOf } from '../../blocks/document';
import { inParallel } from '../../common/async';
import { sha256 } from '../../common/bytes';
import { ArchivistError, isError } from '../../common/errors';
import type { Kernel } from '../../kernel/client';
import { type LiveDocument, readBlockAttributes, readDocument } from '../../kernel/documents';
import { flush } from '../../kernel/system';
import { flattenTree, listTree, requireNotebook, topOf, type TreeDocument } from '../../kernel/tree';
import { splitHPath } from '../../restore/create';
import { standaloneMarkdown } from './draft';
import { hashOf } from './manifest';
import { compareText, nameWithId, placeDocuments, safeName } from './names';

export interface SnapshotRequest {
  notebookID: string;
  roots?: string[];
  documentIDs?: string[];
  limit: number;
  cursor?: string;
}

interface SnapshotDocument {
  id: string;
  title: string;
  hPath: string;
  storagePath: string;
  relativePath: string;
  metadata: Record<'hPath' | 'id' | 'notebookID' | 'storagePath' | 'title', string>;
  metadataHash: string;
  content: string;
  contentHash: string;
}

export interface SnapshotPage {
  notebookID: string;
  documents: SnapshotDocument[];
  page: { offset: number; limit: number; total: number; hasNext: boolean; nextCursor?: string };
  /** Documents of this page whose names would have collided, and so carry their IDs. */
  conflicts: { id: string; relativePath: string; message: string }[];
  errors: { id: string; type: string; message: string }[];
}

/** A document named by its ID has no place until it is read. */
interface Item {
  id: string;
  hPath?: string;
  place?: string;
}

const DOCUMENT_ERRORS = [
  'document_not_found',
  'document_damaged',
  'limit_exceeded',
  'invalid_arguments',
  'notebook_closed',
  'encrypted_notebook',
] as const;

export async function snapshotPage(context: Context, request: SnapshotRequest): Promise<SnapshotPage> {
  const { kernel } = context;
  const { notebookID, roots, documentIDs, limit, cursor } = request;
  if (!roots === !documentIDs) throw invalidArguments('Give either roots, such as ["/"], or documentIDs.');
  await Promise.all([requireNotebook(kernel, notebookID), flush(kernel)]);
  const inventory: Item[] = roots
    ? await inventoryUnder(context, notebookID, roots)
    : [...new Set(documentIDs)].sort().map((id) => ({ id }));

  const fingerprint = sha256(JSON.stringify([notebookID, inventory])).slice(0, 24);
  const offset = cursor === undefined ? 0 : offsetOf(cursor, fingerprint);
  const hasNext = offset + limit < inventory.length;
  const nextCursor = hasNext ? `${offset + limit}-${fingerprint}` : undefined;
  const page = { offset, limit, total: inventory.length, hasNext, nextCursor };

  const result: SnapshotPage = { notebookID, documents: [], page, conflicts: [], errors: [] };
  const items = inventory.slice(offset, offset + limit);
  const veil = new Veil(kernel);
  const read = (item: Item): Promise<SnapshotDocument | ArchivistError> =>
    snapshotOf(kernel, veil, notebookID, item).catch((error: unknown) => {
      if (isError(error, ...DOCUMENT_ERRORS)) return error;
      throw error;
    });
  (await inParallel(items, read, context)).forEach((outcome, index) => {
    const { id = '', place } = items[index] ?? {};
    if (outcome instanceof ArchivistError)
      return void result.errors.push({ id, type: outcome.type, message: outcome.message });
    result.documents.push(outcome);
    if (place?.endsWith(` (${id})`))
      result.conflicts.push({
        id,
        relativePath: outcome.relativePath,
        message: 'Its name is taken, so the ID was added.',
      });
  });
  return result;
}

async function inventoryUnder(
  { kernel, signal }: Context,
  notebook: string,
  roots: readonly string[],
): Promise<Item[]> {
  const tree = await listTree(kernel, topOf(notebook), { hidden: true, signal });
  const all = flattenTree(tree);
  const places = placeDocuments(
    all.map(({ id, title, path }) => ({ id, title, parent: path.split('/').at(-2) ?? '' })),
  );
  const chosen = new Set(roots.flatMap((root) => (/^\/*$/.test(root) ? all : flattenTree([findRoot(all, root)]))));
  return [...chosen]
    .sort((a, b) => compareText(a.hPath, b.hPath) || compareText(a.id, b.id))
    .map(({ id, hPath }) => ({ id, hPath, place: places.get(id) }));
}

/** By its storage path, its ID or its titles. */
function findRoot(all: readonly TreeDocument[], root: string): TreeDocument {
  const wanted = `/${splitHPath(root).join('/')}`.normalize();
  const [found, ...others] = all.filter(({ id, path, hPath }) =>
    [path, path.slice(0, -3), `/${id}`, hPath.normalize()].includes(wanted),
  );
  if (!found)
    throw new ArchivistError('document_not_found', `This notebook has no document at ${root}. Check the path.`);
  if (others.length === 0) return found;
  const candidates = [found, ...others].map(({ path }) => path);
  throw new ArchivistError('ambiguous_target', `${root} may be ${candidates.join(' or ')}. Give one of those.`, {
    candidates,
  });
}

function offsetOf(cursor: string, fingerprint: string): number {
  const [, offset, made] = /^(\d+)-([0-9a-f]{24})$/.exec(cursor) ?? [];
  if (!offset) throw invalidArguments('That is no cursor. Pass the nextCursor of the page before.');
  if (made === fingerprint) return Number(offset);
  throw new ArchivistError(
    'state_changed',
    'The list of documents has changed since that cursor. Start again without one.',
  );
}

async function snapshotOf(kernel: Kernel, veil: Veil, notebookID: string, item: Item): Promise<SnapshotDocument> {
  const { id } = item;
  const document = await readDocument(kernel, id);
  if (document.notebook !== notebookID)
    throw new ArchivistError('document_not_found', `The document ${id} is not in this notebook.`);
  const title = titleOf(document.root);
  const above = item.place ? [] : await titlesAbove(kernel, document);
  const hPath = item.hPath ?? `/${[...above, title].join('/')}`;
  const place = item.place ?? [...above.map((name) => safeName(name)), nameWithId(title, id)].join('/');
  const storagePath = document.path.slice(`data/${notebookID}`.length);
  const metadata = { hPath, id, notebookID, storagePath, title };
  const content = await standaloneMarkdown(kernel, document.root, veil);
  const metadataHash = hashOf(JSON.stringify(metadata));
  return {
    id,
    title,
    hPath,
    storagePath,
    relativePath: `${place}.md`,
    metadata,
    metadataHash,
    content,
    contentHash: hashOf(content),
  };
}

function titlesAbove(kernel: Kernel, { path }: LiveDocument): Promise<string[]> {
  return inParallel(path.split('/').slice(2, -1), async (id) => (await readBlockAttributes(kernel, id)).title ?? id);
}

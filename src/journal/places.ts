import type { Bytes } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import type { Kernel } from '../kernel/client';
import { indexedIds, placeOfBlock } from '../kernel/documents';
import { readFile } from '../kernel/files';
import { assertUsable, findNotebook } from '../kernel/notebooks';
import { childFolderOf, documentIdAt, folderOf } from '../kernel/paths';
import type { Operation } from './records';

/** Where the files of an operation are now. Documents may have moved since, so they are followed by ID. */
export class Places {
  private readonly folders = new Map<string, Promise<string | undefined>>();

  private constructor(
    private readonly kernel: Kernel,
    /** The documents that the operation wrote, and those of them that exist. */
    private readonly written: ReadonlySet<string>,
    private readonly indexed: ReadonlySet<string>,
  ) {}

  static async of(kernel: Kernel, { steps }: Operation): Promise<Places> {
    const ids = steps.flatMap((step) => (step.kind === 'write' ? (documentIdAt(step.path) ?? []) : []));
    return new Places(kernel, new Set(ids), new Set(await indexedIds(kernel, ids)));
  }

  /** A file, or the place for it to return to. There is no `path` for a document whose parent is gone as well. */
  async find(recorded: string): Promise<{ path?: string; found?: Bytes }> {
    const found = await readFile(this.kernel, recorded);
    const id = documentIdAt(recorded);
    if (!id) return { path: recorded, found };
    const moved = found || !this.indexed.has(id) ? undefined : await this.ofDocument(id);
    const path = found ? recorded : (moved ?? (await this.ofNewcomer(recorded)));
    await this.folder(notebookFolderOf(path ?? recorded));
    return { path, found: moved ? await readFile(this.kernel, moved) : found };
  }

  /** The path that a document has under the parent that it had, wherever that is now. Other files stay put. */
  async ofNewcomer(recorded: string): Promise<string | undefined> {
    const id = documentIdAt(recorded);
    if (!id) return recorded;
    const folder = await this.folder(folderOf(recorded));
    return folder && `${folder}/${id}.sy`;
  }

  private async ofDocument(id: string): Promise<string | undefined> {
    const place = await placeOfBlock(this.kernel, id);
    return place?.id === id ? place.path : undefined;
  }

  private folder(recorded: string): Promise<string | undefined> {
    const folder = this.folders.get(recorded) ?? this.followFolder(recorded);
    this.folders.set(recorded, folder);
    return folder;
  }

  private async followFolder(recorded: string): Promise<string | undefined> {
    const parentId = documentIdAt(`${recorded}.sy`);
    if (!parentId) {
      const notebook = await findNotebook(this.kernel, recorded.slice('data/'.length));
      if (!notebook)
        throw new ArchivistError('notebook_not_found', `The notebook at ${recorded} is gone. Bring it back first.`);
      assertUsable(notebook);
      return recorded;
    }
    const returning = this.written.has(parentId) && !this.indexed.has(parentId);
    const parent = await (returning ? this.ofNewcomer(`${recorded}.sy`) : this.ofDocument(parentId));
    return parent && childFolderOf(parent);
  }
}

function notebookFolderOf(path: string): string {
  return path.split('/', 2).join('/');
}

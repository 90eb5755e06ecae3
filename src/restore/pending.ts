import { type Database, parseDatabase } from '../blocks/database';
import { serializeDocument } from '../blocks/document';
import { blockIds } from '../blocks/ids';
import type { Block } from '../blocks/node';
import { type Bytes, toBytes } from '../common/bytes';
import { tolerate } from '../common/errors';
import { type Step, writeStep } from '../journal/plan';
import type { Kernel } from '../kernel/client';
import { type LiveDocument, placeOfBlock, readDocument } from '../kernel/documents';
import { readFile } from '../kernel/files';
import { databasePath } from '../kernel/paths';

export interface PendingDocument {
  readonly path: string;
  /** Absent for a document that is coming back. */
  readonly live: LiveDocument | undefined;
  root: Block;
}

export interface PendingDatabase {
  readonly id: string;
  readonly bytes: Bytes | undefined;
  /** Absent if its file is gone or damaged. */
  readonly live: Database | undefined;
  /** Replaced, never changed in place, so that being the same object as `live` means that nothing is written. */
  value: Database | undefined;
}

/** The documents and databases as a restore is going to leave them. Each is read when it is first needed. */
export class PendingFiles {
  readonly documents: PendingDocument[] = [];
  private readonly databases = new Map<string, PendingDatabase>();
  private readonly homes = new Map<string, PendingDocument>();

  constructor(private readonly kernel: Kernel) {}

  addDocument(document: PendingDocument): void {
    this.documents.push(document);
    this.homes.clear();
  }

  /** The document that is going to hold a block. Nothing if the block is gone, or is being removed. */
  async homeOf(blockId: string): Promise<PendingDocument | undefined> {
    if (this.homes.size === 0) {
      for (const document of this.documents) for (const id of blockIds(document.root)) this.homes.set(id, document);
    }
    const known = this.homes.get(blockId);
    const place = known ? undefined : await placeOfBlock(this.kernel, blockId);
    if (!place || this.documents.some(({ root }) => root.ID === place.id)) return known;
    const live = await readDocument(this.kernel, place.id);
    const document = { path: live.path, live, root: live.root };
    this.documents.push(document);
    for (const id of blockIds(live.root)) this.homes.set(id, document);
    return this.homes.get(blockId);
  }

  async database(id: string): Promise<PendingDatabase> {
    const known = this.databases.get(id);
    if (known) return known;
    const bytes = await readFile(this.kernel, databasePath(id));
    const live = await Promise.resolve(bytes)
      .then((file) => file && parseDatabase(file))
      .catch(tolerate('document_damaged'));
    const database = { id, bytes, live, value: live };
    this.databases.set(id, database);
    return database;
  }

  changedDatabases(): (PendingDatabase & { value: Database })[] {
    const all = [...this.databases.values()];
    return all.filter(
      (database): database is PendingDatabase & { value: Database } => database.value !== database.live,
    );
  }

  /** Databases go first, so that no editor draws one that is not there yet. */
  steps(): Step[] {
    const documents = this.documents.filter(({ live, root }) => root !== live?.root);
    return [
      ...this.changedDatabases().map(({ id, bytes, value }) =>
        writeStep(databasePath(id), bytes, toBytes(JSON.stringify(value))),
      ),
      ...documents.map(({ path, live, root }) => writeStep(path, live?.bytes, serializeDocument(root))),
    ];
  }
}

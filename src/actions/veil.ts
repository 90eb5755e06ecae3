import {
  boundBlockOf,
  type CellValue,
  type Database,
  databasesOf,
  parseDatabase,
  primaryCells,
  relatedDatabases,
  shownDatabases,
} from '../blocks/database';
import type { Databases } from '../blocks/markdown-database';
import { type Block, mapNodes, type SyNode, walkBlocks } from '../blocks/node';
import { inParallel } from '../common/async';
import { tolerate } from '../common/errors';
import type { Kernel } from '../kernel/client';
import { indexedIds, placeOfBlock, readDocument } from '../kernel/documents';
import { readFile } from '../kernel/files';
import { databasePath } from '../kernel/paths';
import { Areas } from './areas';

/**
 * SiYuan keeps a copy of a block's text in each dynamic reference to it, and in each database row that is bound to it.
 * While a notebook is hidden, this puts the block's ID in the place of a copy that may have come from there.
 * What it gives is for showing, never for writing back. It remembers, so make one for each call.
 */
export class Veil {
  private readonly areas: Areas;
  /** By block: whether its text may be shown. */
  private readonly verdicts = new Map<string, boolean>();

  constructor(private readonly kernel: Kernel) {
    this.areas = new Areas(kernel);
  }

  /** The very same tree, if there is nothing to cover. */
  async tree(root: Block): Promise<Block> {
    if (!this.kernel.access.hidesNotebooks) return root;
    await this.judge(copiedInto(root));
    return mapNodes(root, (node) => {
      const id = copiedBy(node);
      return id && !this.verdicts.get(id) ? { ...node, TextMarkTextContent: id } : node;
    });
  }

  async database(database: Database): Promise<Database> {
    if (!this.kernel.access.hidesNotebooks) return database;
    await this.judge(primaryCells(database).flatMap((cell) => boundBlockOf(cell) ?? []));
    const cover = (cell: CellValue): CellValue => {
      const id = boundBlockOf(cell);
      return id && !this.verdicts.get(id) ? { ...cell, block: { id, content: id } } : cell;
    };
    const keyValues = database.keyValues.map(({ key, values }) => ({ key, values: values?.map(cover) }));
    return { ...database, keyValues };
  }

  /** The databases that a tree shows, and those that their relations lead to, unless only hidden notebooks show them. */
  async databasesFor(root: Block): Promise<Databases> {
    const databases: Databases = new Map();
    const read = async (id: string): Promise<void> => {
      const bytes = await readFile(this.kernel, databasePath(id));
      databases.set(id, bytes && (await this.database(parseDatabase(bytes, `The file ${databasePath(id)}`))));
    };
    for (const id of shownDatabases(root)) await read(id);
    for (const id of [...databases.values()].flatMap((shown) => (shown ? relatedDatabases(shown) : [])))
      if (!databases.has(id) && (await this.mayKnow(id))) await read(id);
    return databases;
  }

  /** Whether SiYuan itself may be left to show a tree. It adds the names of the databases in which a block has a row. */
  async isNeedlessFor(root: Block): Promise<boolean> {
    if (!this.kernel.access.hidesNotebooks) return true;
    const known = await inParallel(databasesOf(root), (id) => this.mayKnow(id));
    return known.every(Boolean) && (await this.tree(root)) === root;
  }

  async mayKnow(databaseId: string): Promise<boolean> {
    const { access } = this.kernel;
    return !access.hidesNotebooks || (await this.areas.holding([databaseId])).some((area) => access.allows(area, 'r'));
  }

  /** A block that is not found may have been anywhere, and one with a dynamic reference of its own passes that text on. */
  private async judge(ids: readonly string[]): Promise<void> {
    const { kernel, verdicts } = this;
    const open = new Set(ids.filter((id) => !verdicts.has(id)));
    for (const id of await indexedIds(kernel, [...open])) {
      const place = verdicts.has(id) ? undefined : await placeOfBlock(kernel, id);
      if (!place || !kernel.access.allows(place.notebook, 'r')) continue;
      if (place.id === id) verdicts.set(id, true);
      else {
        const unreadable = tolerate('encrypted_notebook', 'notebook_closed', 'document_not_found', 'document_damaged');
        const holder = await readDocument(kernel, place.id).catch(unreadable);
        if (!holder) continue;
        walkBlocks(holder.root, (block) => {
          if (open.has(block.ID)) verdicts.set(block.ID, block === holder.root || copiedInto(block).length === 0);
        });
      }
    }
    for (const id of open) if (!verdicts.has(id)) verdicts.set(id, false);
  }
}

function copiedBy(node: SyNode): string | undefined {
  return node.TextMarkBlockRefSubtype === 'd' ? node.TextMarkBlockRefID : undefined;
}

/** The blocks whose text a tree's dynamic references hold. */
function copiedInto(root: SyNode, ids: string[] = []): string[] {
  const id = copiedBy(root);
  if (id) ids.push(id);
  for (const child of root.Children ?? []) copiedInto(child, ids);
  return ids;
}

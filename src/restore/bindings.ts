import { withAttributesOf } from '../blocks/attributes';
import { boundBlockOf, boundDatabases, type CellValue, type Database, primaryCells } from '../blocks/database';
import { DatabaseSide } from '../blocks/database-diff';
import { spliceDatabase } from '../blocks/database-splice';
import { type Block, mapNodes, type SyNode } from '../blocks/node';
import type { PendingDatabase, PendingDocument, PendingFiles } from './pending';

// A row is bound to a block in two places: the row names the block, and the block's `custom-avs` names the database.

/** From a block's ID to its row's primary cell. */
export function boundRows(database: Database | undefined): Map<string, CellValue> {
  const cells = database ? primaryCells(database) : [];
  return new Map(cells.flatMap((cell) => (boundBlockOf(cell) ? [[boundBlockOf(cell) ?? '', cell] as const] : [])));
}

/** Brings back the rows that `past` had for these blocks, and gives the blocks that it had none for. */
export function restoreRows(pending: PendingDatabase, past: Database, blockIds: readonly string[]): string[] {
  const rows = boundRows(past);
  const was = new DatabaseSide(past);
  const present = new Set(pending.value ? primaryCells(pending.value).map(({ blockID }) => blockID) : []);
  const primaryId = past.keyValues.find(({ key }) => key.type === 'block')?.key.id;
  const changes = blockIds
    .flatMap((id) => rows.get(id) ?? [])
    .map(({ blockID: rowId }) =>
      // A row that was only unbound keeps what has been typed into it since.
      present.has(rowId)
        ? ({ status: 'modified', part: 'cell', rowId, columnId: primaryId } as const)
        : ({ status: 'removed', part: 'row', rowId } as const),
    );
  if (pending.value && changes.length > 0) pending.value = spliceDatabase(was, pending.value, changes);
  return blockIds.filter((id) => !rows.has(id));
}

/** SiYuan would delete such a row with its cells. Here it stays, bound to nothing. */
export function unbindRows(pending: PendingDatabase, blockIds: ReadonlySet<string>): void {
  const isLost = (cell: CellValue): boolean => blockIds.has(boundBlockOf(cell) ?? '');
  if (!pending.value || !primaryCells(pending.value).some(isLost)) return;
  pending.value = structuredClone(pending.value);
  for (const cell of primaryCells(pending.value).filter(isLost)) {
    cell.isDetached = true;
    delete cell.block?.id;
  }
}

/** Makes blocks say what the database's rows say. With `all`, also those whose rows have not changed. */
export async function settleBindings(files: PendingFiles, pending: PendingDatabase, all: boolean): Promise<void> {
  const [before, after] = [boundRows(pending.live), boundRows(pending.value)];
  const concerned = [
    ...[...after.keys()].filter((id) => all || !before.has(id)),
    ...[...before.keys()].filter((id) => !after.has(id)),
  ];
  const homes = new Set<PendingDocument>();
  const homeless = new Set<string>();
  for (const id of concerned) {
    const home = await files.homeOf(id);
    if (home) homes.add(home);
    // One that was bound all along may just be in a closed notebook.
    else if (!before.has(id)) homeless.add(id);
  }
  unbindRows(pending, homeless);
  for (const home of homes) home.root = withBindings(home.root, pending.id, new Set(concerned), (id) => after.has(id));
}

/** The tree with these blocks bound to a database, or not. */
export function withBindings(
  root: Block,
  databaseId: string,
  blockIds: ReadonlySet<string>,
  isBound: (id: string) => boolean,
): Block {
  return mapNodes(root, (node): SyNode => {
    if (!node.ID || !blockIds.has(node.ID)) return node;
    const listed = boundDatabases(node);
    if (listed.includes(databaseId) === isBound(node.ID)) return node;
    const ids = isBound(node.ID) ? [...listed, databaseId] : listed.filter((id) => id !== databaseId);
    return withAttributesOf(node, ['custom-avs'], {
      Type: '',
      Properties: ids.length > 0 ? { 'custom-avs': ids.join() } : {},
    });
  });
}

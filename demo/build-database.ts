import type { CellValue, Database } from '../src/blocks/database';
import { newId } from '../src/blocks/ids';
import type { Block } from '../src/blocks/node';
import { block } from './build-blocks';

// Spells out a database as SiYuan stores it. Its first column is the primary one, and the others hold text.

export interface Row {
  id: string;
  cells: string[];
  /** The block that it is bound to. */
  bound?: string;
}

export const row = (...cells: string[]): Row => ({ id: newId(), cells });

/** Gives a function that makes the same database with any rows. */
export function databaseOf(name: string, ...columnNames: string[]): ((...rows: Row[]) => Database) & { id: string } {
  const [id, viewID] = [newId(), newId()];
  const keys = columnNames.map((columnName, index) => ({
    id: newId(),
    name: columnName,
    type: index === 0 ? 'block' : 'text',
  }));
  const cellOf = ({ id: blockID, cells, bound }: Row, index: number): CellValue => {
    const { id: keyID, type } = keys[index]!;
    const value =
      index === 0
        ? { isDetached: !bound, block: { id: bound, content: cells[0] } }
        : { text: { content: cells[index] } };
    return { id: blockID.replace(/-./, `-${'vwxyz'[index]}`), keyID, blockID, type, ...value };
  };
  const withRows = (...rows: Row[]): Database => ({
    spec: 5,
    id,
    name,
    keyValues: keys.map((key, index) => ({ key, values: rows.map((each) => cellOf(each, index)) })),
    viewID,
    views: [
      {
        id: viewID,
        name: 'Table',
        type: 'table',
        pageSize: 50,
        table: { id: viewID, columns: keys.map((key) => ({ id: key.id })) },
        itemIds: rows.map((each) => each.id),
      },
    ],
  });
  return Object.assign(withRows, { id });
}

export const databaseBlock = (id: string): Block =>
  block('NodeAttributeView', { AttributeViewID: id, AttributeViewType: 'table' });

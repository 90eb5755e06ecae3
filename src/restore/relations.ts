import { type Column, type ColumnValues, type Database, primaryCells } from '../blocks/database';
import { DatabaseSide } from '../blocks/database-diff';
import { spliceDatabase } from '../blocks/database-splice';
import { newId } from '../blocks/ids';
import type { Kernel } from '../kernel/client';
import { pastDatabases } from '../versions/databases';
import type { Origin } from '../versions/origin';
import type { PendingDatabase, PendingFiles } from './pending';

function columnOf(database: Database | undefined, columnId: string): ColumnValues | undefined {
  return database?.keyValues.find(({ key }) => key.id === columnId);
}

/** Each link of a relation column, as `<row> <related row>`. */
function linksOf(database: Database | undefined, columnId: string): Set<string> {
  const rows = new Set(database ? primaryCells(database).map(({ blockID }) => blockID) : []);
  const cells = columnOf(database, columnId)?.values ?? [];
  return new Set(
    cells
      .filter(({ blockID }) => rows.has(blockID))
      .flatMap(({ blockID, relation }) => relation?.blockIDs?.map((id) => `${blockID} ${id}`) ?? []),
  );
}

/** A two-way relation is stored in both databases, so the other one has to learn of links that came or went. */
export async function settleRelations(
  kernel: Kernel,
  files: PendingFiles,
  { live, value }: PendingDatabase,
  origin: Origin,
): Promise<void> {
  for (const { key } of live?.keyValues ?? []) {
    const { avID, isTwoWay, backKeyID } = key.relation ?? {};
    const kept = columnOf(value, key.id)?.key.relation;
    if (avID && isTwoWay && backKeyID && !(kept?.isTwoWay && kept.backKeyID === backKeyID))
      releaseBackColumn(await files.database(avID), backKeyID, key.id);
  }
  for (const { key } of value?.keyValues ?? []) {
    const { avID, isTwoWay, backKeyID } = key.relation ?? {};
    if (!avID || !isTwoWay || !backKeyID) continue;
    const other = await files.database(avID);
    const wasTwoWay = columnOf(live, key.id)?.key.relation?.isTwoWay;
    if (!wasTwoWay && value) {
      const relation = { avID: value.id, isTwoWay: true, backKeyID: key.id };
      await returnBackColumn(
        kernel,
        other,
        { id: backKeyID, name: `${value.name ?? ''} ${key.name}`.trim(), type: 'relation', relation },
        origin,
      );
    }
    const [before, after, theirs] = [linksOf(live, key.id), linksOf(value, key.id), linksOf(other.value, backKeyID)];
    const reversed = (link: string): string => link.split(' ').reverse().join(' ');
    const differing = [...before, ...after].filter(
      (link) => before.has(link) !== after.has(link) && after.has(link) !== theirs.has(reversed(link)),
    );
    if (differing.length === 0 || !other.value) continue;

    other.value = structuredClone(other.value);
    const column = columnOf(other.value, backKeyID);
    const rows = new Set(primaryCells(other.value).map(({ blockID }) => blockID));
    for (const link of differing) {
      const [rowId = '', relatedId = ''] = link.split(' ');
      if (!column || !rows.has(relatedId)) continue;
      let cell = column.values?.find(({ blockID }) => blockID === relatedId);
      if (!cell)
        (column.values ??= []).push((cell = { id: newId(), keyID: backKeyID, blockID: relatedId, type: 'relation' }));
      const others = (cell.relation?.blockIDs ?? []).filter((id) => id !== rowId);
      cell.relation = { blockIDs: after.has(link) ? [...others, rowId] : others };
    }
  }
}

/** The other half of a relation that goes becomes a one-way relation, as when SiYuan deletes such a column. */
function releaseBackColumn(other: PendingDatabase, columnId: string, goneId: string): void {
  if (columnOf(other.value, columnId)?.key.relation?.backKeyID !== goneId) return;
  other.value = structuredClone(other.value);
  Object.assign(columnOf(other.value, columnId)?.key.relation ?? {}, { isTwoWay: false, backKeyID: '' });
}

/** The other half of a returning relation: as it last was, or else as `fresh`. Its links are filled in afterwards. */
async function returnBackColumn(kernel: Kernel, other: PendingDatabase, fresh: Column, origin: Origin): Promise<void> {
  const present = columnOf(other.value, fresh.id)?.key;
  if (!other.value || present?.relation?.isTwoWay) return;
  let past = {
    ...other.value,
    keyValues: [...other.value.keyValues.filter(({ key }) => key !== present), { key: present ?? fresh }],
  };
  for await (const { database } of present ? [] : pastDatabases(kernel, other.id, origin)) {
    if (!columnOf(database, fresh.id)) continue;
    past = database;
    break;
  }
  const keyValues = past.keyValues.map((column) =>
    column.key.id === fresh.id ? { key: { ...column.key, relation: fresh.relation } } : column,
  );
  const change = { status: 'removed', part: 'column', columnId: fresh.id } as const;
  other.value = spliceDatabase(new DatabaseSide({ ...past, keyValues }), other.value, [change]);
}

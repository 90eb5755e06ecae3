import { type Database, primaryCells } from '../blocks/database';
import { newId } from '../blocks/ids';
import type { PendingDatabase, PendingFiles } from './pending';

/** Each link of a relation column, as `<row> <related row>`. */
function linksOf(database: Database | undefined, columnId: string): Set<string> {
  const rows = new Set(database ? primaryCells(database).map(({ blockID }) => blockID) : []);
  const cells = database?.keyValues.find(({ key }) => key.id === columnId)?.values ?? [];
  return new Set(
    cells
      .filter(({ blockID }) => rows.has(blockID))
      .flatMap(({ blockID, relation }) => relation?.blockIDs?.map((id) => `${blockID} ${id}`) ?? []),
  );
}

/** A two-way relation is stored in both databases, so the other one has to learn of links that came or went. */
export async function settleRelations(files: PendingFiles, { live, value }: PendingDatabase): Promise<void> {
  for (const { key } of value?.keyValues ?? []) {
    const { avID, isTwoWay, backKeyID } = key.relation ?? {};
    if (!avID || !isTwoWay || !backKeyID) continue;
    const other = await files.database(avID);
    const [before, after, theirs] = [linksOf(live, key.id), linksOf(value, key.id), linksOf(other.value, backKeyID)];
    const reversed = (link: string): string => link.split(' ').reverse().join(' ');
    const differing = [...before, ...after].filter(
      (link) => before.has(link) !== after.has(link) && after.has(link) !== theirs.has(reversed(link)),
    );
    if (differing.length === 0 || !other.value) continue;

    other.value = structuredClone(other.value);
    const column = other.value.keyValues.find((candidate) => candidate.key.id === backKeyID);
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

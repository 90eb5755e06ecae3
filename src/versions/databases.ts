import { type Database, parseDatabase } from '../blocks/database';
import { inParallel } from '../common/async';
import type { Bytes } from '../common/bytes';
import { tolerate } from '../common/errors';
import { type Kernel, tolerateRefusal } from '../kernel/client';
import { readFile } from '../kernel/files';
import { databasePath } from '../kernel/paths';
import { readRepoFile } from '../kernel/repo';
import { listHistoryCopies } from './history-index';
import { type Origin, readCompanion } from './origin';
import { listStatesOf } from './snapshots';

/** A copy that is damaged is as good as none. */
function parsed(reading: Promise<Bytes | undefined>): Promise<Database | undefined> {
  return reading.then((bytes) => bytes && parseDatabase(bytes)).catch(tolerate('document_damaged'));
}

/** Those of the databases that an origin recorded. */
export async function readDatabases(
  kernel: Kernel,
  origin: Origin,
  ids: readonly string[],
): Promise<Map<string, Database>> {
  const found = await inParallel(ids, async (id) => {
    const database = await parsed(readCompanion(kernel, origin, databasePath(id)));
    return database ? [[id, database] as const] : [];
  });
  return new Map(found.flat());
}

export interface PastDatabase {
  database: Database;
  /** When it was copied, unless it is the origin's own. */
  time?: number;
}

/** The past states of a database: the origin's first, then whatever history and snapshots have, newest first. */
export async function* pastDatabases(kernel: Kernel, id: string, origin: Origin): AsyncGenerator<PastDatabase> {
  const path = databasePath(id);
  const own = await parsed(readCompanion(kernel, origin, path));
  if (own) yield { database: own };
  const [copies, states = []] = await Promise.all([
    listHistoryCopies(kernel),
    listStatesOf(kernel, path).catch(tolerateRefusal()),
  ]);
  const others = [
    ...copies
      .filter((copy) => copy.path === path)
      .map(({ time, location }) => ({ time, read: () => readFile(kernel, location) })),
    ...states.map(({ updated, fileID }) => ({
      time: updated,
      read: () => readRepoFile(kernel, fileID).catch(tolerateRefusal()),
    })),
  ];
  for (const { time, read } of others.sort((a, b) => b.time - a.time)) {
    const database = await parsed(read());
    if (database) yield { database, time };
  }
}

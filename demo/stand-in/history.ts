import { shownDatabases } from '../../src/blocks/database';
import { parseDocument } from '../../src/blocks/document';
import { timestamp } from '../../src/blocks/ids';
import { databasePath, documentIdAt } from '../../src/kernel/paths';
import type { Routes, Workspace } from './workspace';

/** Copies files as SiYuan's file history does: into one folder for each second and kind of operation. */
export function copyToHistory({ disk }: Workspace, path: string, operation: string, time = Date.now()): void {
  const folder = `${timestamp(new Date(time)).replace(/^(....)(..)(..)/, '$1-$2-$3-')}-${operation}`;
  const shown = documentIdAt(path)
    ? disk.under(path).flatMap(([, { bytes }]) => shownDatabases(parseDocument(bytes)))
    : [];
  for (const [found, { bytes }] of [path, ...shown.map(databasePath)].flatMap((part) => disk.under(part)))
    disk.put(found.replace(/^data/, `history/${folder}`), bytes, time);
}

export const historyRoutes: Routes = {
  'history/createDocHistory': (workspace, { id }) => copyToHistory(workspace, workspace.pathOf(id), 'update'),
  'history/rollbackAttributeViewHistory': ({ disk }, { historyPath }) => {
    for (const [path, { bytes }] of disk.existing(historyPath))
      disk.put(`data/storage/av/${path.split('/').at(-1)}`, bytes);
  },
};

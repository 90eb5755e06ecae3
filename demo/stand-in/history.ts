import { shownDatabases } from '../../src/blocks/database';
import { parseDocument } from '../../src/blocks/document';
import { timestamp } from '../../src/blocks/ids';
import { databasePath, documentIdAt } from '../../src/kernel/paths';
import type { Routes, Workspace } from './workspace';

const PAGE_SIZE = 32;

/** Copies files as SiYuan's file history does: into one folder for each second and kind of operation. */
export function copyToHistory({ disk }: Workspace, path: string, operation: string, time = Date.now()): void {
  const folder = `${timestamp(new Date(time)).replace(/^(....)(..)(..)/, '$1-$2-$3-')}-${operation}`;
  const shown = documentIdAt(path)
    ? disk.under(path).flatMap(([, { bytes }]) => shownDatabases(parseDocument(bytes)))
    : [];
  for (const [found, { bytes }] of [path, ...shown.map(databasePath)].flatMap((part) => disk.under(part)))
    disk.put(found.replace(/^data/, `history/${folder}`), bytes, time);
}

function copiesOf({ disk }: Workspace, documentId: string): { path: string; second: string }[] {
  const copies = disk.under('history').filter(([path]) => path.endsWith(`/${documentId}.sy`));
  return copies
    .sort(([, a], [, b]) => b.modified - a.modified)
    .map(([path, file]) => ({ path, second: String(Math.floor(file.modified / 1000)) }));
}

export function pageOf<Item>(items: Item[], page: number): [Item[], { pageCount: number; totalCount: number }] {
  return [
    items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    { pageCount: Math.ceil(items.length / PAGE_SIZE), totalCount: items.length },
  ];
}

export const historyRoutes: Routes = {
  'history/createDocHistory': (workspace, { id }) => copyToHistory(workspace, workspace.pathOf(id), 'update'),
  'history/searchHistory': (workspace, { query, page }) => {
    const [histories, counts] = pageOf([...new Set(copiesOf(workspace, query).map(({ second }) => second))], page);
    return { histories, ...counts };
  },
  'history/getHistoryItems': (workspace, { query, created }) => ({
    items: copiesOf(workspace, query).filter(({ second }) => second === created),
  }),
  'history/rollbackAttributeViewHistory': ({ disk }, { historyPath }) => {
    for (const [path, { bytes }] of disk.existing(historyPath))
      disk.put(`data/storage/av/${path.split('/').at(-1)}`, bytes);
  },
};

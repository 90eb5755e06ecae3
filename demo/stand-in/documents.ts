import { attribute } from '../../src/blocks/attributes';
import { newId } from '../../src/blocks/ids';
import { childFolderOf } from '../../src/kernel/paths';
import { copyToHistory } from './history';
import type { Routes, Workspace } from './workspace';

function setClosed(workspace: Workspace, id: string, closed: boolean): void {
  workspace.disk.put(`data/${id}/.siyuan/conf.json`, JSON.stringify({ ...workspace.notebook(id), closed }));
  if (closed) workspace.unindexDocuments(`data/${id}`);
  else workspace.indexDocuments(`data/${id}`);
}

/** A document's file and, if it has children, their folder. */
function subtreeOf(workspace: Workspace, id: string): string[] {
  const path = workspace.pathOf(id);
  return [path, childFolderOf(path)].filter((part) => workspace.disk.under(part).length > 0);
}

export const documentRoutes: Routes = {
  'notebook/lsNotebooks': (workspace) => ({
    notebooks: workspace.disk
      .list('data')
      .flatMap(({ name: id }) => (workspace.notebook(id) ? [{ id, ...workspace.notebook(id) }] : [])),
  }),
  'notebook/createNotebook': ({ disk }, { name }) => {
    const id = newId();
    disk.put(`data/${id}/.siyuan/conf.json`, JSON.stringify({ name, closed: false }));
    return { notebook: { id, name } };
  },
  'notebook/closeNotebook': (workspace, { notebook }) => setClosed(workspace, notebook, true),
  'notebook/openNotebook': (workspace, { notebook }) => setClosed(workspace, notebook, false),

  'filetree/upsertIndexes': (workspace, { paths }) =>
    paths.forEach((path: string) => workspace.indexDocuments(`data${path}`)),
  'filetree/removeIndexes': (workspace, { paths }) =>
    paths.forEach((path: string) => workspace.unindexDocuments(`data${path}`)),
  'filetree/getPathByID': (workspace, { id }) => {
    const [, notebook, ...rest] = workspace.pathOf(id).split('/');
    return { notebook, path: `/${rest.join('/')}` };
  },
  'filetree/moveDocsByID': (workspace, { fromIDs, toID }) => {
    const folder = workspace.notebook(toID) ? `data/${toID}` : childFolderOf(workspace.pathOf(toID));
    for (const part of fromIDs.flatMap((id: string) => subtreeOf(workspace, id))) {
      workspace.disk.move(part, `${folder}/${part.split('/').at(-1)}`);
    }
    workspace.indexDocuments(folder);
  },
  'filetree/removeDocByID': (workspace, { id }) => {
    for (const part of subtreeOf(workspace, id)) {
      copyToHistory(workspace, part, 'delete');
      workspace.unindexDocuments(part);
      workspace.disk.remove(part);
    }
  },

  'block/checkBlocksExist': ({ index }, { ids }) => Object.fromEntries(ids.map((id: string) => [id, index.has(id)])),
  'attr/getBlockAttrs': (workspace, { id }) => {
    const root = workspace.document(id);
    return Object.fromEntries(Object.keys(root.Properties ?? {}).map((name) => [name, attribute(root, name)]));
  },
};

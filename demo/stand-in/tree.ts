import { attribute } from '../../src/blocks/attributes';
import { parseDocument, titleOf } from '../../src/blocks/document';
import { childFolderOf, documentIdAt } from '../../src/kernel/paths';
import { folderUnder } from '../../src/kernel/tree';
import { Refused } from './disk';
import type { Routes, Workspace } from './workspace';

function documentsIn({ disk }: Workspace, folder: string, showHidden = false) {
  return disk
    .list(folder)
    .map(({ name }) => `${folder}/${name}`)
    .filter(documentIdAt)
    .map((path) => ({ path, root: parseDocument(disk.get(path)?.bytes ?? new Uint8Array()) }))
    .filter(({ root }) => showHidden || attribute(root, 'custom-hidden') !== 'true');
}

export const treeRoutes: Routes = {
  'filetree/getHPathByID': (workspace, { id }) => {
    const ids = childFolderOf(workspace.pathOf(id)).split('/').slice(2);
    return ids.map((each) => `/${titleOf(workspace.document(each))}`).join('');
  },
  // Always in custom order, which is SiYuan's default.
  'filetree/listDocsByPath': (workspace, { notebook, path, showHidden }) => {
    if (workspace.notebook(notebook)?.closed !== false) throw new Refused(-1, 'notebook not found');
    const ranks = JSON.parse(workspace.disk.text(`data/${notebook}/.siyuan/sort.json`) ?? '{}');
    const files = documentsIn(workspace, folderUnder({ notebook, path }), showHidden).map(({ path: file, root }) => ({
      id: root.ID,
      name: titleOf(root),
      icon: attribute(root, 'icon'),
      name1: attribute(root, 'name'),
      alias: attribute(root, 'alias'),
      sort: ranks[root.ID] ?? 0,
      subFileCount: documentsIn(workspace, childFolderOf(file)).length,
    }));
    return { files: files.sort((a, b) => a.sort - b.sort || b.id.slice(0, 14).localeCompare(a.id.slice(0, 14))) };
  },
};

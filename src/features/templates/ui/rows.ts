import { nameOf } from '../paths';

export interface Row {
  path: string;
  name: string;
  depth: number;
  isFolder: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** The order of a file tree: at each level, folders first. */
export function byFolderAndName(a: string, b: string): number {
  const [left, right] = [a.split('/'), b.split('/')];
  const depth = left.findIndex((name, index) => name !== right[index]);
  const [one = '', other = ''] = [left[depth], right[depth]];
  const foldersFirst = Number(depth < right.length - 1) - Number(depth < left.length - 1);
  return foldersFirst || collator.compare(nameOf(one), nameOf(other)) || (one < other ? -1 : 1);
}

/** The visible rows of the tree that holds these sorted paths. */
export function rowsOf(paths: readonly string[], isOpen: (folder: string) => boolean): Row[] {
  const rows = new Map<string, Row>();
  for (const template of paths) {
    const names = template.split('/');
    for (const [depth, name] of names.entries()) {
      const path = names.slice(0, depth + 1).join('/');
      const isFolder = path !== template;
      rows.set(path, { path, name: isFolder ? name : nameOf(name), depth, isFolder });
      if (isFolder && !isOpen(path)) break;
    }
  }
  return [...rows.values()];
}

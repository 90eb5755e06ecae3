import { parseDatabase, shownDatabases } from '../../blocks/database';
import { type Block, childOfType, type SyNode } from '../../blocks/node';
import { inParallel } from '../../common/async';
import { append } from '../../common/collections';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { databasePath } from '../../kernel/paths';
import { assetsOfDatabase, assetsOfDocument } from '../../references/links';
import { plainNameOf } from './names';

// What one document shows.

/** The assets of a document and of the databases that it shows. Embedded blocks are not followed. */
export async function assetsShownBy(kernel: Kernel, root: Block): Promise<string[]> {
  const ofDatabases = await inParallel(shownDatabases(root), async (id) => {
    const file = await readFile(kernel, databasePath(id));
    return file ? assetsOfDatabase(parseDatabase(file, `The database ${id}`)) : [];
  });
  return [...new Set([...assetsOfDocument(root), ...ofDatabases.flat()])];
}

/** The nodes that hold the addresses of a tree's images, in order. */
export function imageAddressNodes(node: SyNode): SyNode[] {
  const address = node.Type === 'NodeImage' ? childOfType(node, 'NodeLinkDest') : undefined;
  return address ? [address] : (node.Children ?? []).flatMap(imageAddressNodes);
}

/** For each of `expected`, the index of its match in `actual`. Each occurrence matches one, first come first served. */
export function matchImages(expected: readonly string[], actual: readonly string[]): (number | undefined)[] {
  const waiting = new Map<string, number[]>();
  for (let index = actual.length - 1; index >= 0; index--) append(waiting, plainNameOf(actual[index] ?? ''), index);
  return expected.map((address) => waiting.get(plainNameOf(address))?.pop());
}

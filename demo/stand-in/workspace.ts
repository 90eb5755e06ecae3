import { parseDocument } from '../../src/blocks/document';
import { blockIds } from '../../src/blocks/ids';
import type { Block } from '../../src/blocks/node';
import { documentIdAt } from '../../src/kernel/paths';
import { Disk, Refused } from './disk';

/** What a route gets: the JSON body, or the fields of a form. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Routes = Record<string, (workspace: Workspace, args: any) => unknown>;

/** An answer that is sent as it is, not in the kernel's envelope. */
export class Raw {
  constructor(
    readonly body: Uint8Array | string,
    readonly status = 200,
  ) {}
}

/** The stand-in's state: the files, and the kernel's index of block IDs, which changes only when it is told to. */
export class Workspace {
  readonly disk = new Disk();
  /** From a block's ID to its document's path. */
  readonly index = new Map<string, string>();
  repoKey = '';
  readOnly = false;
  /** Sends to the windows on a channel, and says how many there are. */
  broadcast: (channel: string, message: string) => number = () => 0;

  indexDocuments(path: string): void {
    for (const [found, { bytes }] of this.disk.under(path)) {
      if (!documentIdAt(found) || this.notebook(found.split('/')[1] ?? '')?.closed !== false) continue;
      try {
        for (const id of blockIds(parseDocument(bytes))) this.index.set(id, found);
      } catch {
        // The kernel passes over a file that it cannot load, and says nothing.
      }
    }
  }

  unindexDocuments(path: string): void {
    const folder = `${path.replace(/\/$/, '')}/`;
    for (const [id, home] of this.index) if (home === path || home.startsWith(folder)) this.index.delete(id);
  }

  pathOf(id: string): string {
    const path = this.index.get(id);
    if (!path || !this.disk.get(path)) throw new Refused(-1, 'tree not found');
    return path;
  }

  document(id: string): Block {
    return parseDocument(this.disk.get(this.pathOf(id))?.bytes ?? new Uint8Array());
  }

  notebook(id: string): { name: string; closed: boolean } | undefined {
    const conf = this.disk.text(`data/${id}/.siyuan/conf.json`);
    return conf === undefined ? undefined : JSON.parse(conf);
  }
}

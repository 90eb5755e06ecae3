import type * as FileSystem from 'node:fs';
import type * as Path from 'node:path';
import { type Bytes, randomHex } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import { type Chunks, type FileState, type Folder, OWN_FOLDER } from './folder';

export interface NodeModules {
  fs: typeof FileSystem;
  paths: typeof Path;
}

const READ_SIZE = 2 ** 24;
const LOCK = `${OWN_FOLDER}/lock`;
const UNFINISHED = `${OWN_FOLDER}/unfinished`;
const LEADS_ELSEWHERE = /(^|\/)\.{0,2}(\/|$)|[\\:\0]/;

/** The locks that this process holds. Its ID alone does not say, since a window keeps that when it reloads. */
const held = new Set<string>();

export class DiskFolder implements Folder {
  /** Subfolders that were seen to be real ones, and no links. */
  private readonly checked = new Set<string>();

  constructor(
    private readonly node: NodeModules,
    readonly path: string,
  ) {
    attempt(path, () => assertOutsideData(node, path));
  }

  stat(path: string): FileState | 'other' | undefined {
    return attempt(this.path, () => {
      const file = this.locate(path);
      const way = this.wayTo(path);
      if (way !== 'open') return way === 'blocked' ? 'other' : undefined;
      const stats = this.node.fs.lstatSync(file, { throwIfNoEntry: false });
      return stats && (stats.isFile() ? { size: stats.size, modified: Math.round(stats.mtimeMs) } : 'other');
    });
  }

  *read(path: string): Iterable<Bytes> {
    const { fs } = this.node;
    const file = attempt(this.path, () => fs.openSync(this.locate(path), 'r'));
    try {
      for (let left = fs.fstatSync(file).size; left > 0;) {
        const chunk = new Uint8Array(Math.min(left, READ_SIZE));
        const size = attempt(this.path, () => fs.readSync(file, chunk));
        if (size === 0) break;
        left -= size;
        yield chunk.subarray(0, size);
      }
    } finally {
      fs.closeSync(file);
    }
  }

  async write(path: string, content: Chunks, modified?: number): Promise<void> {
    const file = this.locate(path);
    for (const needed of [UNFINISHED, path]) this.makeWayTo(needed);
    await writeWhole(this.node, this.locate(UNFINISHED), file, content, modified);
  }

  remove(path: string): void {
    const { fs } = this.node;
    if (typeof this.stat(path) !== 'object') return;
    attempt(this.path, () => fs.unlinkSync(this.locate(path)));
    for (let folder = parentOf(path); folder !== ''; folder = parentOf(folder)) {
      try {
        fs.rmdirSync(this.locate(folder));
      } catch {
        return; // It holds something else.
      }
      this.checked.delete(folder);
    }
  }

  lock(): () => void {
    const { fs } = this.node;
    const file = this.locate(LOCK);
    this.makeWayTo(LOCK);
    const key = fs.realpathSync.native(this.path);
    attempt(this.path, () => {
      const owner = this.stat(LOCK) ? Number(fs.readFileSync(file, 'utf8')) : 0;
      if (held.has(key) || (owner > 0 && owner !== process.pid && isRunning(owner))) {
        const message = `Another export is writing to ${this.path}. Wait for it, or if there is none, remove ${file}.`;
        throw new ArchivistError('workspace_busy', message);
      }
      for (const leftover of [file, this.locate(UNFINISHED)]) fs.rmSync(leftover, { force: true });
      fs.writeFileSync(file, String(process.pid), { flag: 'wx' });
    });
    held.add(key);
    return () => {
      held.delete(key);
      this.remove(LOCK);
    };
  }

  private locate(path: string): string {
    if (LEADS_ELSEWHERE.test(path))
      throw new ArchivistError('local_file_error', `"${path}" is not a path inside ${this.path}.`);
    return `${this.path}/${path}`;
  }

  /** The state of the folders above a file. A link among them could lead anywhere, so it blocks the way. */
  private wayTo(path: string): 'open' | 'absent' | 'blocked' {
    const folder = parentOf(path);
    if (folder === '' || this.checked.has(folder)) return 'open';
    const above = this.wayTo(folder);
    if (above !== 'open') return above;
    const stats = this.node.fs.lstatSync(this.locate(folder), { throwIfNoEntry: false });
    if (!stats) return 'absent';
    if (!stats.isDirectory() || isWorkspaceData(this.node, this.locate(folder))) return 'blocked';
    this.checked.add(folder);
    return 'open';
  }

  private makeWayTo(path: string): void {
    attempt(this.path, () => {
      const way = this.wayTo(path);
      if (way === 'blocked') throw new Error(`something that is no plain folder is in the way of ${path}`);
      if (way === 'absent') this.node.fs.mkdirSync(this.locate(parentOf(path)), { recursive: true });
    });
  }
}

/** Writes a new file beside its place first. Gives its size. */
export async function createWhole(node: NodeModules, file: string, content: Chunks): Promise<number> {
  const { fs, paths } = node;
  const folder = paths.dirname(file);
  attempt(file, () => {
    assertOutsideData(node, folder);
    if (fs.lstatSync(file, { throwIfNoEntry: false })) throw new Error('it exists already. Choose another name');
    fs.mkdirSync(folder, { recursive: true });
  });
  await writeWhole(node, paths.join(folder, `.archivist-${randomHex(8)}`), file, content);
  return fs.statSync(file).size;
}

async function writeWhole(
  { fs }: NodeModules,
  draft: string,
  file: string,
  content: Chunks,
  modified?: number,
): Promise<void> {
  const handle = attempt(file, () => fs.openSync(draft, 'wx'));
  try {
    try {
      for await (const chunk of content) attempt(file, () => fs.writeFileSync(handle, chunk));
      if (modified !== undefined) attempt(file, () => fs.futimesSync(handle, modified / 1000, modified / 1000));
    } finally {
      fs.closeSync(handle);
    }
    attempt(file, () => fs.renameSync(draft, file));
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Where a full path leads. What does not exist yet is taken as it is spelled. */
export function realPath(node: NodeModules, path: string): string {
  const { fs, paths } = node;
  const parent = paths.dirname(path);
  if (fs.existsSync(path)) return attempt(path, () => fs.realpathSync.native(path));
  return parent === path ? path : paths.join(realPath(node, parent), paths.basename(path));
}

/** Files put there behind SiYuan's back can damage its sync. It is known by its look, as a container has other paths. */
function assertOutsideData(node: NodeModules, path: string): void {
  const { paths } = node;
  const lineage = (start: string): string[] =>
    paths.dirname(start) === start ? [start] : [start, ...lineage(paths.dirname(start))];
  const data = [path, realPath(node, path)].flatMap(lineage).find((folder) => isWorkspaceData(node, folder));
  if (data) {
    const message = `${path} is inside ${data}, where SiYuan keeps its notes. Choose a folder outside it.`;
    throw new ArchivistError('invalid_arguments', message);
  }
}

function isWorkspaceData({ fs, paths }: NodeModules, folder: string): boolean {
  return paths.basename(folder).toLowerCase() === 'data' && fs.existsSync(paths.join(folder, '../conf/conf.json'));
}

function isRunning(processId: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

function attempt<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof ArchivistError) throw error;
    throw new ArchivistError('local_file_error', `Cannot export to ${path}: ${(error as Error).message}.`);
  }
}

import { append } from '../../common/collections';
import { ArchivistError } from '../../common/errors';
import { folderOf } from '../../kernel/paths';
import { type Chunks, type FileState, type Folder, OWN_FOLDER } from '../../local/folder';
import { hashChunks, hashOf, MANIFEST, type Manifest, readManifest, writeManifest } from './manifest';
import { compareText } from './names';
import type { Pace } from './pace';

export interface Output {
  path: string;
  /** Stands for all that the content was made from. Empty if that may change unnoticed. */
  key: string;
  hash: string;
  content: () => Chunks;
  modified: number;
}

export interface Conflict {
  path: string;
  /** `foreign` is something that no export wrote, in the place of a file. Only verifying gives `missing`. */
  reason: 'edited' | 'foreign' | 'missing';
}

export interface Tally {
  written: number;
  removed: number;
  unchanged: number;
  conflicts: Conflict[];
}

/** A folder in which an export replaces and removes only the very bytes that it wrote there before. */
export class ManagedFolder {
  /** By path: what a file was made from, and how it was left. With these a run need not read the files that are current. */
  receipts = new Map<string, string>();
  hasNewReceipts = false;

  private readonly tally: Tally = { written: 0, removed: 0, unchanged: 0, conflicts: [] };
  /** The hash of each of our files. */
  private files = new Map<string, string>();
  /** Other hashes that they may have, after a run that was cut off. */
  private readonly intended = new Map<string, string[]>();
  private documents = new Map<string, string>();
  private manifestIsCurrent = false;
  private intents = 0;

  private constructor(
    private readonly folder: Folder,
    private readonly source: string,
    private readonly pace: Pace,
  ) {}

  /** Runs `work` on the folder, with other exports kept out. */
  static async using<Result>(
    folder: Folder,
    source: string,
    pace: Pace,
    work: (managed: ManagedFolder) => Promise<Result>,
  ): Promise<Result> {
    const unlock = folder.lock();
    try {
      const managed = new ManagedFolder(folder, source, pace);
      await managed.load();
      return await work(managed);
    } finally {
      unlock();
    }
  }

  /** Where the last run put a document. */
  pathOf(documentId: string): string | undefined {
    return this.documents.get(documentId);
  }

  /**
   * Removes our files, but for those at or under these paths. Do it before writing, since a new name may
   * differ from an old one only in case.
   */
  async keepOnly(paths: Iterable<string>): Promise<void> {
    const wanted = new Set(paths);
    const isWanted = (path: string): boolean => wanted.has(path) || (path.includes('/') && isWanted(folderOf(path)));
    for (const path of this.files.keys()) {
      if (isWanted(path)) continue;
      await this.pace.step(0);
      const hashes = this.hashesOf(path);
      const found = await inspect(this.folder, path, hashes);
      if (found !== undefined && !hashes.includes(found)) this.refuse(path);
      else {
        this.folder.remove(path);
        this.files.delete(path);
        this.intended.delete(path);
        this.manifestIsCurrent = false;
        if (found) this.tally.removed++;
      }
    }
  }

  trust(receipts: Map<string, string>): void {
    for (const path of receipts.keys()) if (!this.files.has(path) || this.intended.has(path)) receipts.delete(path);
    this.receipts = receipts;
  }

  /** Whether a file needs no work, going by the receipts of an earlier run. If so, it counts as done. */
  isCurrent(path: string, key: string): boolean {
    const receipt = this.receipts.get(path);
    if (!receipt || receipt !== receiptOf(key, this.files.get(path) ?? '', this.folder.stat(path))) return false;
    this.tally.unchanged++;
    this.pace.advance(1);
    return true;
  }

  async put(outputs: readonly Output[]): Promise<void> {
    const due: [Output, ReturnType<Folder['stat']>][] = [];
    for (const output of outputs) {
      const { path, key, hash } = output;
      const state = this.folder.stat(path);
      const found = state && (await inspect(this.folder, path, [hash, ...this.hashesOf(path)]));
      if (found === hash) {
        // An equal file that is not ours serves as well, and stays the user's.
        if (this.files.has(path)) this.accept(path, hash, receiptOf(key, hash, state));
        this.tally.unchanged++;
      } else if (found === undefined || this.hashesOf(path).includes(found)) due.push([output, state]);
      else this.refuse(path);
    }
    this.pace.advance(outputs.length - due.length);
    if (due.length === 0) return;

    // Said beforehand, so that the next run knows these files for ours if this one is cut off.
    const files = new Map(due.map(([{ path, hash }]) => [path, hash]));
    await writeManifest(this.folder, intentPath(this.intents++), { source: this.source, documents: new Map(), files });
    for (const [{ path, key, hash, content, modified }, state] of due) {
      await this.pace.step();
      if (state && receiptOf(hash, hash, state) !== receiptOf(hash, hash, this.folder.stat(path))) this.refuse(path);
      else {
        await this.folder.write(path, content(), modified);
        this.accept(path, hash, receiptOf(key, hash, this.folder.stat(path)));
        this.tally.written++;
      }
    }
  }

  /** Writes the manifest, if it changed. Files of ours that this run left alone stay in it. */
  async finish(documents: Manifest['documents']): Promise<Tally> {
    const { folder, source, files } = this;
    for (const path of this.intended.keys()) {
      const hashes = this.hashesOf(path);
      const found = await inspect(folder, path, hashes);
      if (found && hashes.includes(found)) files.set(path, found);
    }
    if (!this.manifestIsCurrent || this.intents > 0 || !sameEntries(this.documents, documents))
      await writeManifest(folder, MANIFEST, { source, documents, files });
    while (this.intents > 0) folder.remove(intentPath(--this.intents));
    this.tally.conflicts.sort((a, b) => compareText(a.path, b.path));
    return this.tally;
  }

  private async load(): Promise<void> {
    const listed = await this.readOwn(MANIFEST);
    if (listed) [this.files, this.documents, this.manifestIsCurrent] = [listed.files, listed.documents, true];
    for (let intent; (intent = await this.readOwn(intentPath(this.intents))); this.intents++) {
      for (const [path, hash] of intent.files) {
        if (this.files.has(path)) append(this.intended, path, hash);
        else this.files.set(path, hash);
      }
    }
  }

  private async readOwn(path: string): Promise<Manifest | undefined> {
    const manifest = await readManifest(this.folder, path);
    if (manifest) assertHolds(this.folder, manifest, this.source);
    return manifest;
  }

  private hashesOf(path: string): string[] {
    const hash = this.files.get(path);
    return hash ? [hash, ...(this.intended.get(path) ?? [])] : [];
  }

  private accept(path: string, hash: string, receipt: string): void {
    this.manifestIsCurrent &&= hash === this.files.get(path);
    this.files.set(path, hash);
    this.intended.delete(path);
    if (!receipt || receipt === this.receipts.get(path)) return;
    this.receipts.set(path, receipt);
    this.hasNewReceipts = true;
  }

  private refuse(path: string): void {
    this.tally.conflicts.push({ path, reason: this.files.has(path) ? 'edited' : 'foreign' });
  }
}

/** Reads every file of the manifest, and changes nothing. */
export async function verifyFolder(folder: Folder, source: string, pace: Pace): Promise<Tally> {
  const manifest = await readManifest(folder, MANIFEST);
  if (!manifest || folder.stat(intentPath(0))) {
    const message = `${folder.path ?? ''} holds no finished mirror. Update the mirror first.`;
    throw new ArchivistError('local_file_error', message);
  }
  assertHolds(folder, manifest, source);
  const { files } = manifest;
  const conflicts: Conflict[] = [];
  pace.expect(files.size);
  for (const [path, hash] of files) {
    await pace.step();
    const found = await inspect(folder, path, [hash]);
    if (found !== hash) conflicts.push({ path, reason: found === undefined ? 'missing' : 'edited' });
  }
  return { written: 0, removed: 0, unchanged: files.size - conflicts.length, conflicts };
}

/** The hash of what is at a path. What is no plain file has one that equals no other. */
async function inspect(folder: Folder, path: string, expected: readonly string[]): Promise<string | undefined> {
  const state = folder.stat(path);
  if (typeof state !== 'object') return state;
  const hash = await hashChunks(folder.read(path));
  if (expected.includes(hash) || !path.endsWith('.md')) return hash;
  // Git and some editors change line ends or add a BOM, which is nobody's edit.
  const decoder = new TextDecoder();
  let text = '';
  for (const chunk of folder.read(path)) text += decoder.decode(chunk, { stream: true });
  return hashOf(text.replaceAll('\r\n', '\n'));
}

function assertHolds(folder: Folder, manifest: Manifest, source: string): void {
  if (manifest.source === source) return;
  const message = `${folder.path ?? ''} holds the export of something else (${manifest.source}). Choose another folder.`;
  throw new ArchivistError('invalid_arguments', message);
}

function intentPath(index: number): string {
  return `${OWN_FOLDER}/writing-${index}.json`;
}

function receiptOf(key: string, hash: string, state: FileState | 'other' | undefined): string {
  return key && typeof state === 'object' ? [key, hash.slice(-16), state.size, state.modified].join(' ') : '';
}

function sameEntries(a: ReadonlyMap<string, string>, b: ReadonlyMap<string, string>): boolean {
  return a.size === b.size && [...a.keys()].every((key) => a.get(key) === b.get(key));
}

export interface StoredFile {
  bytes: Uint8Array;
  /** Milliseconds since 1970. */
  modified: number;
}

export interface DiskEntry {
  name: string;
  isDir: boolean;
  modified: number;
}

/** The kernel's answer to a call that it refuses. */
export class Refused extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

/** A workspace folder in memory. A folder exists while it holds a file. */
export class Disk {
  private readonly files = new Map<string, StoredFile>();

  get(path: string): StoredFile | undefined {
    return this.files.get(normalize(path));
  }

  text(path: string): string | undefined {
    const file = this.get(path);
    return file && Buffer.from(file.bytes).toString();
  }

  put(path: string, content: Uint8Array | string, modified = Date.now()): void {
    this.files.set(normalize(path), { bytes: Buffer.from(content), modified });
  }

  /** The file at a path, or every file under it. */
  under(path: string): [string, StoredFile][] {
    const start = normalize(path);
    const file = this.files.get(start);
    return file ? [[start, file]] : [...this.files].filter(([other]) => other.startsWith(`${start}/`));
  }

  list(folder: string): DiskEntry[] {
    const entries = new Map<string, DiskEntry>();
    for (const [path, { modified }] of this.under(folder)) {
      const [name = '', deeper] = path.slice(normalize(folder).length + 1).split('/');
      entries.set(name, { name, isDir: deeper !== undefined, modified });
    }
    return [...entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  remove(path: string): void {
    for (const [found] of this.existing(path)) this.files.delete(found);
  }

  move(from: string, to: string): void {
    const moving = this.existing(from);
    if (this.under(to).length > 0) throw new Refused(409, 'path already exists');
    this.remove(from);
    for (const [path, file] of moving) this.files.set(normalize(to) + path.slice(normalize(from).length), file);
  }

  existing(path: string): [string, StoredFile][] {
    const found = this.under(path);
    if (found.length === 0) throw new Refused(404, 'path does not exist');
    return found;
  }
}

function normalize(path: string): string {
  const segments = path.trim().split('/').filter(Boolean);
  if (segments.includes('..')) throw new Refused(403, 'path is outside the workspace');
  return segments.join('/');
}

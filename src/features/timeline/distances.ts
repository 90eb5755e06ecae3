import * as z from 'zod/mini';

import type { Job } from '../../common/async';
import { isError } from '../../common/errors';
import { readCache, writeCache } from '../../kernel/cache';
import type { Kernel } from '../../kernel/client';
import { compareStates } from '../../restore/compare';
import { type PastDocument, readVersion } from '../../versions/read';
import { isNamed, type Version } from '../../versions/version';

export interface TimelineRow {
  version: Version;
  /** How many blocks differ from the version before. Absent until measured, and for the first version. */
  changes?: number;
  /** The two versions whose distance would tell that, while it is not known. */
  unmeasured?: [older: Version, newer: Version];
  unreadable?: true;
}

const known = z.object({ distances: z.record(z.string(), z.number()), absent: z.array(z.string()) });

/** How far neighbouring versions of a document are apart. Versions never change, so each pair is compared once. */
export class Distances {
  /** Not stored: the cause may be mended. */
  private readonly unreadable = new Set<string>();
  /** Neighbouring pairs share a version. */
  private last: PastDocument | undefined;

  private constructor(
    private readonly kernel: Kernel,
    private readonly documentId: string,
    private readonly distances: Map<string, number>,
    /** Workspace versions that do not hold this document. */
    private readonly absent: Set<string>,
  ) {}

  static async open(kernel: Kernel, documentId: string): Promise<Distances> {
    const cached = await readCache(kernel, `distances/${documentId}`, known);
    return new Distances(kernel, documentId, new Map(Object.entries(cached?.distances ?? {})), new Set(cached?.absent));
  }

  save(): Promise<void> {
    const value = { distances: Object.fromEntries(this.distances), absent: [...this.absent] };
    return writeCache(this.kernel, `distances/${this.documentId}`, value);
  }

  /** The versions, newest first, as far as they are known to differ. Of neighbours with equal content, only names stay. */
  rows(versions: readonly Version[]): TimelineRow[] {
    const runs: TimelineRow[][] = [];
    let older: Version | undefined;
    for (const version of versions.toReversed()) {
      // A legacy node may be for any document, and has to be seen to be linked.
      if (this.absent.has(version.tag) && version.scope !== 'legacy') continue;
      if (this.unreadable.has(version.tag) || this.absent.has(version.tag)) {
        runs.push([{ version, unreadable: true }]);
        continue;
      }
      const changes = this.distances.get(pairKey(older ?? version, version));
      const row: TimelineRow =
        changes === undefined ? { version, unmeasured: [older ?? version, version] } : { version };
      if (older) row.changes = changes;
      const run = runs.at(-1);
      if (row.changes === 0 && run && !run[0]?.unreadable) run.push(row);
      else runs.push([row]);
      older = version;
    }
    return runs.flatMap(collapse).reverse();
  }

  /** Finding that a version is unreadable makes new neighbours, hence the rounds. */
  async measureAll(versions: readonly Version[], { signal, onProgress }: Job): Promise<TimelineRow[]> {
    const rows = this.rows(versions);
    const pairs = rows.flatMap((row) => (row.unmeasured ? [row.unmeasured] : []));
    if (pairs.length === 0) return rows;
    for (const [index, pair] of pairs.entries()) {
      signal?.throwIfAborted();
      await this.measure(pair);
      onProgress?.(index + 1, pairs.length);
    }
    await this.save();
    return this.measureAll(versions, { signal, onProgress });
  }

  async measure([older, newer]: readonly [Version, Version]): Promise<void> {
    const [later, past] = [await this.read(newer), await this.read(older)];
    if (!past || !later) return;
    const { changes } = await compareStates(past, later.root, later.databases);
    this.distances.set(pairKey(older, newer), changes.length);
  }

  private async read({ tag }: Version): Promise<PastDocument | undefined> {
    try {
      if (this.last?.version.tag !== tag) this.last = await readVersion(this.kernel, this.documentId, tag);
      return this.last;
    } catch (error) {
      if (isError(error, 'not_in_version')) this.absent.add(tag);
      else if (isError(error, 'kernel_unreachable', 'unauthorized')) throw error;
      else this.unreadable.add(tag);
      return undefined;
    }
  }
}

function pairKey(older: Version, newer: Version): string {
  return `${older.tag} ${newer.tag}`;
}

/** `run` is oldest first. What stays takes over the distance from the version before the run. */
function collapse(run: readonly TimelineRow[]): TimelineRow[] {
  const named = run.filter((row) => isNamed(row.version));
  const [first, ...rest] = named.length > 0 ? named : [run.find((row) => row.version.source === 'operation') ?? run[0]];
  return first ? [{ ...run[0], version: first.version }, ...rest.flatMap((row) => row ?? [])] : [];
}

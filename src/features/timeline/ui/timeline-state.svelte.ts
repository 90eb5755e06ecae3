import type { Warning } from '../../../journal/plan';
import type { Kernel } from '../../../kernel/client';
import { locateDocument } from '../../../kernel/documents';
import { listVersions, type Timeline } from '../../../versions/list';
import { Distances, type TimelineRow } from '../distances';

/** One document's timeline while the dock shows it. Distances are measured only for the rows on screen. */
export class TimelineState {
  rows = $state.raw<TimelineRow[]>([]);
  warnings = $state.raw<Warning[]>([]);
  loading = $state(true);
  error = $state.raw<unknown>();

  private versions: Timeline['versions'] = [];
  private distances: Distances | undefined;
  private readonly onScreen: string[] = [];
  private measuring = false;
  private generation = 0;

  constructor(
    private readonly kernel: Kernel,
    readonly documentId: string,
  ) {}

  async load(): Promise<void> {
    const generation = ++this.generation;
    const isFirst = this.versions.length === 0;
    const show = ({ versions, warnings }: Timeline): void => {
      if (generation !== this.generation) return;
      this.versions = versions;
      this.warnings = warnings;
      this.rows = this.distances?.rows(versions) ?? [];
    };
    this.loading = true;
    try {
      const opening = Promise.all([
        this.distances ?? Distances.open(this.kernel, this.documentId),
        locateDocument(this.kernel, this.documentId),
      ]).then(([distances]) => (this.distances = distances));
      // A list that is already shown is replaced whole, or rows would vanish and return.
      const [timeline] = await Promise.all([
        listVersions(this.kernel, this.documentId, isFirst ? show : undefined),
        opening,
      ]);
      if (generation === this.generation) this.error = undefined;
      show(timeline);
    } catch (error) {
      if (generation === this.generation) this.error = error;
    }
    if (generation !== this.generation) return;
    this.loading = false;
    void this.measure();
  }

  /** Notes that a row is on screen, until the returned function is called. */
  watch(tag: string): () => void {
    this.onScreen.push(tag);
    queueMicrotask(() => void this.measure());
    return () => void this.onScreen.splice(this.onScreen.indexOf(tag), 1);
  }

  private async measure(): Promise<void> {
    const { distances } = this;
    const next = (): TimelineRow['unmeasured'] =>
      this.loading
        ? undefined
        : this.rows.find((row) => row.unmeasured && this.onScreen.includes(row.version.tag))?.unmeasured;
    if (this.measuring || !distances || !next()) return;
    this.measuring = true;
    try {
      for (let pair = next(); pair; pair = next()) {
        await distances.measure(pair);
        this.rows = distances.rows(this.versions);
      }
      await distances.save();
    } catch (error) {
      this.error = error;
    }
    this.measuring = false;
    if (!this.error) void this.measure();
  }
}

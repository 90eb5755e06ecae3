import { SvelteSet } from 'svelte/reactivity';
import type { Context } from '../../../actions/action';
import type { Job } from '../../../common/async';
import type { Outcome } from '../../../journal/commit';
import { assetPathsOf } from '../../../references/spelling';
import { type Audit, auditWorkspace } from '../../../references/usage';
import type { Host } from '../../../ui/host';
import { perform } from '../../../ui/perform';
import { findDuplicates } from '../duplicates';
import {
  COMPARISONS,
  type Filter,
  type Item,
  itemsOf,
  matcher,
  NO_ITEMS,
  type Order,
  ordersOf,
  type Tab,
} from './items';

/** A scan lists the whole workspace, which should not happen between two words. */
const TYPING_LULL = 2000;

/** Work under way, as `Progress` shows it. */
export class Activity implements Job {
  done = $state(0);
  total = $state(0);

  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  readonly cancel = (): void => this.controller.abort();
  readonly onProgress = (done: number, total: number): void => {
    this.done = done;
    this.total = total;
  };
}

/** The audit that the panel shows, and what the user has chosen to see of it. */
export class AuditState {
  audit = $state.raw<Audit>();
  error = $state.raw<unknown>();
  scanning = $state.raw<Activity>();
  writing = $state.raw<Activity>();

  tab = $state<Tab>('all');
  order = $state<Order>('size');
  filter = $state<Filter>({ query: '' });
  /** The path of the file whose details are open. */
  openPath = $state<string>();
  readonly ticks = new SvelteSet<string>();

  /** The address of a link whose file is to be opened after the next scan. */
  private sought: string | undefined;
  /** Looked for only once they are asked for, since that reads files. */
  private duplicatePaths = $state.raw<string[][]>();

  readonly items = $derived(this.audit ? itemsOf(this.audit) : NO_ITEMS);
  readonly byPath = $derived(this.items.byPath);
  readonly open = $derived(this.byPath.get(this.openPath ?? ''));
  readonly duplicates = $derived(
    this.duplicatePaths
      ?.map((paths) => paths.flatMap((path) => this.byPath.get(path) ?? []))
      .filter((group) => group.length > 1),
  );
  readonly tabs: Record<Tab, Item[] | undefined> = $derived({
    all: this.items.files,
    unused: this.items.files.filter(({ state }) => state === 'unused'),
    missing: this.items.missing,
    duplicates: this.duplicates?.flat(),
    kept: this.items.files.filter(({ state }) => state === 'kept'),
  });
  private readonly sorted = $derived(this.tabs[this.tab]?.toSorted(COMPARISONS[this.order]) ?? []);

  /** What is listed: one group, or one for each set of identical files. */
  readonly groups: Item[][] = $derived.by(() => {
    const matches = matcher(this.filter);
    if (this.tab !== 'duplicates') return [this.sorted.filter(matches)];
    const groups = (this.duplicates ?? []).filter((group) => group.some(matches));
    return groups.sort(([a], [b]) => (a && b ? COMPARISONS[this.order](a, b) : 0));
  });
  readonly shown = $derived(this.groups.flat());
  /** Only what is listed counts, so that a search never hides a file that a button would act on. */
  readonly ticked = $derived(this.ticks.size === 0 ? [] : this.shown.filter(({ path }) => this.ticks.has(path)));
  /** What the user has been told could not be read. */
  readonly despite = $derived(this.audit?.unreadable.map(({ path }) => path) ?? []);

  constructor(private readonly host: Host) {}

  get context(): Context {
    return this.host.context;
  }

  /** Scans now, and again after each operation and each pause in editing. Gives the function that stops. */
  watch(): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refresh = (): void => void this.refresh();
    const stops = [
      this.host.on('recorded', refresh),
      this.host.on('edited', () => {
        clearTimeout(timer);
        timer = setTimeout(refresh, TYPING_LULL);
      }),
    ];
    refresh();
    return () => {
      for (const stop of stops) stop();
      clearTimeout(timer);
      this.scanning?.cancel();
      this.scanning = undefined;
    };
  }

  /** A newer call replaces one that is still running. */
  async refresh(): Promise<void> {
    const { kernel } = this.context;
    this.scanning?.cancel();
    const activity = (this.scanning = new Activity());
    const isCurrent = (): boolean => this.scanning === activity;
    try {
      const audit = await auditWorkspace(kernel, activity);
      if (!isCurrent()) return;
      [this.audit, this.error] = [audit, undefined];
      this.reveal();
      if (this.tab !== 'duplicates' && !this.duplicatePaths) return;
      const groups = await findDuplicates(kernel, audit, activity);
      if (isCurrent()) this.duplicatePaths = groups.map((group) => group.map(({ path }) => path));
    } catch (error) {
      if (isCurrent()) this.error = error;
    } finally {
      if (isCurrent()) this.scanning = undefined;
    }
  }

  showTab(tab: Tab): void {
    if ((tab === 'missing') !== (this.tab === 'missing')) [this.order] = ordersOf(tab);
    // Beside the unused files, the Remove button of one that is in use would be a trap.
    if (!this.tabs[tab]?.some(({ path }) => path === this.openPath)) this.openPath = undefined;
    this.tab = tab;
    this.ticks.clear();
    if (this.error || !this.tabs[tab]) void this.refresh();
  }

  /** Opens the file that a link leads to, whether or not it exists. */
  seek(address: string | undefined): void {
    this.sought = address;
    if (address && this.audit) void this.refresh();
  }

  private reveal(): void {
    if (!this.sought) return;
    const paths = assetPathsOf(this.sought);
    this.sought = undefined;
    const all = [...this.byPath.values()];
    const [item] = paths.flatMap(
      (path) => this.byPath.get(path) ?? all.find(({ asset }) => asset?.linkPath === path) ?? [],
    );
    if (!item) return;
    this.showTab(item.asset ? 'all' : 'missing');
    this.filter = { query: item.name };
    this.openPath = item.path;
  }

  /** Runs a write with progress, and says how it went. The journal's `recorded` event then refreshes the panel. */
  async write<Result extends object>(
    run: (context: Context) => Promise<Outcome<Result>>,
    describe: (result: Result) => string,
  ): Promise<Outcome<Result> | undefined> {
    const { signal, onProgress } = (this.writing = new Activity());
    const outcome = await perform(this.host, run({ ...this.context, signal, onProgress }), describe);
    this.writing = undefined;
    if (outcome) this.ticks.clear();
    // A refusal means that the panel was out of date.
    else void this.refresh();
    return outcome;
  }
}

import type { PageInfo } from '../../actions/paging';
import type { AppAction } from '../app-contract';
import { call } from './connection';

const PAGE_SIZE = 100;

/** The pages of a paged action, as far as they have been asked for. */
export class Pages<Page extends PageInfo> {
  all = $state.raw<Page[]>([]);
  error = $state.raw<unknown>();
  loading = $state(false);

  private generation = 0;

  constructor(
    private readonly action: AppAction,
    private readonly args: () => object,
  ) {}

  /** Always from the first page, since a change to the workspace shifts every later one. */
  async load(count = this.all.length): Promise<void> {
    const generation = ++this.generation;
    const pages: Page[] = [];
    let error: unknown;
    this.loading = true;
    try {
      do pages.push(await call<Page>(this.action, { ...this.args(), page: pages.length + 1, pageSize: PAGE_SIZE }));
      while (pages.length < count && pages.at(-1)?.hasMore);
    } catch (cause) {
      error = cause;
    }
    if (generation !== this.generation) return;
    this.all = pages;
    this.error = error;
    this.loading = false;
  }
}

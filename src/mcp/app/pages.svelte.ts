import type { PageInfo } from '../../actions/paging';
import { Task } from '../../ui/task.svelte';
import type { AppAction } from '../app-contract';
import { call } from './connection';

const PAGE_SIZE = 100;

/** The pages of a paged action, as far as they have been asked for. */
export class Pages<Page extends PageInfo> extends Task<Page[]> {
  readonly all = $derived(this.error ? [] : (this.value ?? []));

  constructor(
    private readonly action: AppAction,
    private readonly args: () => object,
  ) {
    super();
  }

  /** Always from the first page, since a change to the workspace shifts every later one. */
  load(count = this.all.length): Promise<void> {
    return this.run(async () => {
      const pages: Page[] = [];
      do pages.push(await call<Page>(this.action, { ...this.args(), page: pages.length + 1, pageSize: PAGE_SIZE }));
      while (pages.length < count && pages.at(-1)?.hasMore);
      return pages;
    });
  }
}

<!-- @component The listed files, as rows or as thumbnails. Arrow keys move, Space ticks, and Shift ticks a range. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { until } from '../../../common/async';
  import { formatSize } from '../../../ui/sizes';
  import { sizeOf } from '../names';
  import AssetEntry from './AssetEntry.svelte';
  import type { AuditState } from './audit-state.svelte';
  import type { Item } from './items';
  import { t } from './strings';

  interface Line {
    items: Item[];
    /** The set of identical files that starts on this line. */
    heads?: Item[];
  }

  const TILE_WIDTH = 150;

  const {
    panel,
    tiles,
    onopen,
  }: { panel: AuditState; tiles: boolean; onopen: (item: Item, byKey: boolean) => unknown } = $props();

  let width = $state(0);
  let element: HTMLElement;
  let list = $state.raw<VListHandle>();
  let lastTicked: string | undefined;

  const notebookNames = $derived(new Map(panel.audit?.index.notebooks.map(({ id, name }) => [id, name])));
  const columns = $derived(tiles ? Math.max(1, Math.floor(width / TILE_WIDTH)) : 1);
  const lines = $derived(
    panel.groups.flatMap((group) =>
      Array.from({ length: Math.ceil(group.length / columns) }, (_, index): Line => ({
        items: group.slice(index * columns, (index + 1) * columns),
        heads: index === 0 && panel.tab === 'duplicates' ? group : undefined,
      })),
    ),
  );

  function toggle(item: Item, asRange: boolean): void {
    const { shown, ticks } = panel;
    const here = shown.indexOf(item);
    const anchor = asRange ? shown.findIndex(({ path }) => path === lastTicked) : -1;
    const range = anchor < 0 ? [item] : shown.slice(Math.min(anchor, here), Math.max(anchor, here) + 1);
    const change = ticks.has(item.path) ? 'delete' : 'add';
    for (const { path } of range) ticks[change](path);
    lastTicked = item.path;
  }

  async function onkeydown(event: KeyboardEvent, item: Item): Promise<void> {
    const sideways = tiles ? { ArrowLeft: -1, ArrowRight: 1 } : {};
    const steps: Partial<Record<string, number>> = {
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -Infinity,
      End: Infinity,
      ...sideways,
    };
    const step = steps[event.key];
    if (step === undefined && event.key !== ' ') return;
    event.preventDefault();
    if (step === undefined) return toggle(item, event.shiftKey);
    const next = panel.shown[Math.max(0, Math.min(panel.shown.indexOf(item) + step, panel.shown.length - 1))] ?? item;
    if (panel.open) panel.openPath = next.path;
    await focus(next.path);
  }

  export async function focus(path: string): Promise<void> {
    const line = lines.findIndex(({ items }) => items.some((item) => item.path === path));
    if (line < 0) return;
    list?.scrollToIndex(line, { align: 'nearest' });
    await tick();
    // A line that was off screen can take the focus only once the list has measured it.
    await until(() => {
      const button = element.querySelector<HTMLElement>(`[data-path="${CSS.escape(path)}"]`);
      button?.focus({ preventScroll: true });
      return button === document.activeElement;
    }, 500);
  }
</script>

<div class="archivist-fill" bind:this={element} bind:clientWidth={width}>
  {#key `${panel.tab} ${panel.order} ${tiles} ${JSON.stringify(panel.filter)}`}
    <VList
      bind:this={list}
      data={lines}
      getKey={(line: Line) => line.items[0]?.path ?? ''}
      role="group"
      aria-label={t(`tab.${panel.tab}`)}
    >
      {#snippet children({ items, heads }: Line)}
        {#if heads}
          <div class="heading archivist-muted">
            {t('identical', { count: heads.length, size: formatSize(sizeOf(heads.slice(1))) })}
          </div>
        {/if}
        <div class={{ tiles }} style:--columns={columns}>
          {#each items as item (item.path)}
            <AssetEntry
              {item}
              {notebookNames}
              tile={tiles}
              ticked={panel.ticks.has(item.path)}
              open={item.path === panel.openPath}
              ontick={(asRange: boolean) => toggle(item, asRange)}
              onopen={(event: MouseEvent) => onopen(item, event.detail === 0)}
              onkeydown={(event: KeyboardEvent) => onkeydown(event, item)}
            />
          {/each}
        </div>
      {/snippet}
    </VList>
  {/key}
</div>

<style>
  .heading {
    padding: 12px 12px 4px;
  }

  .tiles {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    padding: 0 6px;
  }
</style>

<script lang="ts">
  import { tick, untrack } from 'svelte';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import IconButton from '../../../ui/IconButton.svelte';
  import Interrupted from '../../../ui/Interrupted.svelte';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { onVisibility } from '../../../ui/visibility';
  import AssetDetails from './AssetDetails.svelte';
  import AssetList from './AssetList.svelte';
  import { type Activity, AuditState } from './audit-state.svelte';
  import BulkActions from './BulkActions.svelte';
  import { type Item, ordersOf, TABS } from './items';
  import Overview from './Overview.svelte';
  import { t } from './strings';

  const { data }: { data: { address?: string } } = $props();

  const host = useHost();
  const panel = new AuditState(host);

  let visible = $state(false);
  let tiles = $state(false);
  let list = $state.raw<{ focus: (path: string) => Promise<void> }>();
  let details = $state.raw<{ focus: () => void }>();

  /** Tab would reach the details only after every file of the list. */
  async function open({ path }: Item, byKey: boolean): Promise<void> {
    panel.openPath = path;
    await tick();
    if (byKey) details?.focus();
  }

  function close({ path }: Item): void {
    panel.openPath = undefined;
    void list?.focus(path);
  }

  $effect(() => {
    if (visible) return untrack(() => panel.watch());
  });
  $effect(() => {
    const { address } = data;
    untrack(() => panel.seek(address));
  });
</script>

{#snippet progress(label: string, { done, total, cancel }: Activity)}
  <Progress {label} {done} {total} oncancel={cancel} />
{/snippet}

<div
  class={['archivist archivist-panel archivist-assets', { detailed: panel.open }]}
  {@attach onVisibility((seen) => (visible = seen))}
>
  <Interrupted />
  {#if panel.audit}
    <Overview {panel} audit={panel.audit} />
    <div class="archivist-toolbar">
      <div class="tabs" role="group" aria-label={t('show')}>
        {#each TABS as tab (tab)}
          <button
            type="button"
            class="archivist-link-button"
            aria-pressed={panel.tab === tab}
            onclick={() => panel.showTab(tab)}
          >
            {t(`tab.${tab}`)}
            <span class="archivist-muted">{panel.tabs[tab]?.length.toLocaleString()}</span>
          </button>
        {/each}
      </div>
      <div class="finding">
        <input
          class="b3-text-field"
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          bind:value={panel.filter.query}
        />
        <select class="b3-select" aria-label={t('sort')} bind:value={panel.order}>
          {#each ordersOf(panel.tab) as order (order)}<option value={order}>{t(`order.${order}`)}</option>{/each}
        </select>
        <IconButton icon="LayoutGrid" label={t('thumbnails')} aria-pressed={tiles} onclick={() => (tiles = !tiles)} />
      </div>
    </div>
  {/if}
  <div class="body archivist-fill">
    <div class="files archivist-fill">
      {#if panel.error}
        <Failure error={panel.error} onretry={() => panel.refresh()} />
      {:else if !panel.audit || !panel.tabs[panel.tab]}
        {#if panel.scanning}{@render progress(t(panel.audit ? 'comparing' : 'scanning'), panel.scanning)}{/if}
      {:else if panel.shown.length > 0}
        <BulkActions {panel} />
        <AssetList bind:this={list} {panel} {tiles} onopen={open} />
      {:else if panel.tabs[panel.tab]?.length}
        <Placeholder icon="Search" text={t('noMatch')}>
          <button type="button" class="b3-button b3-button--outline" onclick={() => (panel.filter = { query: '' })}>
            {t('clearFilters')}
          </button>
        </Placeholder>
      {:else}
        <Placeholder icon="Image" text={t(`empty.${panel.tab}`)} />
      {/if}
    </div>
    {#if panel.open}
      {#key panel.openPath}<AssetDetails bind:this={details} {panel} item={panel.open} onclose={close} />{/key}
    {/if}
  </div>
  {#if panel.writing}<div class="writing">{@render progress(t('writing'), panel.writing)}</div>{/if}
</div>

<style>
  .archivist-assets {
    position: relative;
  }

  .tabs,
  .finding {
    display: flex;
    align-items: center;
    gap: 2px 6px;
  }

  .tabs {
    flex: 100 1 auto;
    flex-wrap: wrap;
    gap: 2px;
  }

  .tabs button {
    padding: 4px 8px;
    color: inherit;
    font-size: inherit;
  }

  .tabs [aria-pressed='true'] {
    background: var(--b3-theme-primary-lightest);
    box-shadow: inset 0 -2px var(--b3-theme-primary);
  }

  .finding {
    flex: 1 1 400px;
    min-width: 0;
  }

  .finding input {
    flex: 1;
    min-width: 0;
  }

  .body,
  .files {
    display: flex;
  }

  .files {
    flex-direction: column;
  }

  /* The details lie over these, so Tab must not stop at them. */
  @container (width < 720px) {
    .detailed > :global(:not(.body, .writing)),
    .detailed .files,
    .detailed .files :global(.archivist-asset) {
      visibility: hidden;
    }
  }

  .writing {
    position: absolute;
    z-index: 2;
    inset: auto 0 0;
  }

  .writing > :global(*) {
    flex-direction: row;
    justify-content: center;
    padding: 8px 12px;
    border-top: 1px solid var(--b3-border-color);
    background: var(--b3-theme-surface);
  }
</style>

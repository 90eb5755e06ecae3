<script lang="ts">
  import Interrupted from '../../../ui/Interrupted.svelte';
  import { onVisibility } from '../../../ui/visibility';
  import Activity from './Activity.svelte';
  import Bin from './Bin.svelte';
  import RecentChanges from './RecentChanges.svelte';
  import { type RecoveryPage, t } from './strings';

  const PAGES: readonly RecoveryPage[] = ['bin', 'recent', 'activity'];

  const { data }: { data: { page?: RecoveryPage } } = $props();

  let page = $derived(data.page ?? 'bin');
  let visible = $state(false);
  let since = $state('7');
</script>

<div class="archivist archivist-panel archivist-recovery" {@attach onVisibility((seen) => (visible = seen))}>
  <div class="pages" role="group" aria-label={t('recovery')}>
    {#each PAGES as name (name)}
      <button type="button" data-page={name} aria-pressed={page === name} onclick={() => (page = name)}>
        {t(`page.${name}`)}
      </button>
    {/each}
  </div>
  {#if visible}
    <Interrupted />
    {#if page === 'bin'}<Bin />{:else if page === 'recent'}<RecentChanges bind:since />{:else}<Activity />{/if}
  {/if}
</div>

<style>
  .archivist-recovery {
    background: var(--b3-theme-background);
  }

  .pages {
    display: flex;
    flex: none;
    overflow-x: auto;
    padding: 0 8px;
    border-bottom: 1px solid var(--b3-border-color);
  }

  button {
    padding: 10px 12px 8px;
    border: 0;
    border-bottom: 2px solid transparent;
    background: none;
    color: var(--b3-theme-on-surface);
    font: inherit;
    white-space: nowrap;
    cursor: pointer;
  }

  [aria-pressed='true'] {
    border-bottom-color: var(--b3-theme-primary);
    color: inherit;
    font-weight: 600;
  }
</style>

<!-- @component The tick for all, and what can be done with the ticked files. -->
<script lang="ts">
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import Icon from '../../../ui/Icon.svelte';
  import { formatSize } from '../../../ui/sizes';
  import { sizeOf } from '../names';
  import type { AuditState } from './audit-state.svelte';
  import { followedBy, keep, merge, mergeNote, recover, removalNote, remove } from './commands';
  import type { Item } from './items';
  import { t } from './strings';

  const { panel }: { panel: AuditState } = $props();

  const { ticked, shown, tab, ticks } = $derived(panel);
  const some = $derived(ticked.length > 0);
  const counted = $derived(some ? ticked : shown);
  const unused = $derived(ticked.filter(({ state }) => state === 'unused'));
  const allKept = $derived(tab === 'kept' || (some && ticked.every(({ state }) => state === 'kept')));
  const busy = $derived(panel.writing !== undefined);

  function tickAll(): void {
    if (ticked.length === shown.length) ticks.clear();
    else for (const { path } of shown) ticks.add(path);
  }

  /** Ticked files go into the first of their set that is not ticked. With no ticks, all go into the first. */
  function mergeable(): Item[][] {
    const isTicked = ({ path }: Item): boolean => !some || ticks.has(path);
    return panel.groups
      .map((group) => [...group.filter((item) => !isTicked(item)).slice(0, 1), ...group.filter(isTicked)])
      .filter((group) => group.length > 1);
  }

  function note(): string {
    const spared = ticked.length - unused.length;
    return followedBy(removalNote(panel, unused), spared > 0 && t('spared', { count: spared }));
  }
</script>

<div class="archivist-toolbar archivist-bulk">
  <label class="fn__flex-1">
    <input
      type="checkbox"
      aria-label={t('tickAll')}
      checked={ticked.length === shown.length}
      indeterminate={some && ticked.length < shown.length}
      onchange={tickAll}
    />
    <span class="archivist-muted">
      {t(some ? 'ticked' : 'files', { count: counted.length })}{tab === 'missing'
        ? ''
        : ` · ${formatSize(sizeOf(counted))}`}
    </span>
  </label>
  {#if tab === 'missing'}
    <button type="button" class="b3-button" disabled={busy} onclick={() => recover(panel, counted)}>
      <Icon name="Undo" />{t(some ? 'recoverTicked' : 'recoverAll')}
    </button>
  {:else if tab === 'duplicates'}
    <ConfirmButton
      class="b3-button"
      disabled={busy}
      note={() => mergeNote(panel, mergeable())}
      onconfirm={() => merge(panel, mergeable())}
    >
      <Icon name="Copy" />{t(some ? 'mergeTicked' : 'mergeAll')}
    </ConfirmButton>
  {:else}
    <button
      type="button"
      class="b3-button b3-button--outline"
      disabled={busy || !some}
      onclick={() => keep(panel, ticked, !allKept)}
    >
      <Icon name="Pin" />{t(allKept ? 'stopKeeping' : 'keep')}
    </button>
    {#if tab !== 'kept'}
      <ConfirmButton
        class="b3-button b3-button--outline"
        disabled={busy || unused.length === 0}
        {note}
        onconfirm={() => remove(panel, unused)}
      >
        <Icon name="Trashcan" />{t('remove')}
      </ConfirmButton>
    {/if}
  {/if}
</div>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 10px;
    min-width: max-content;
  }
</style>

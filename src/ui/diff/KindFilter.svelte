<script lang="ts">
  import type { SvelteSet } from 'svelte/reactivity';
  import { t } from '../i18n';
  import { type ChangeRow, type Kind, KINDS } from './rows';

  const { changes, hidden }: { changes: readonly ChangeRow[]; hidden: SvelteSet<Kind> } = $props();

  const counts = $derived(KINDS.map((kind) => ({ kind, count: changes.filter((row) => row.kind === kind).length })));
</script>

<div role="group" aria-label={t('filterByKind')}>
  {#each counts.filter(({ count }) => count > 0) as { kind, count } (kind)}
    <button
      type="button"
      class="archivist-badge"
      data-status={kind}
      aria-pressed={!hidden.has(kind)}
      onclick={() => hidden.delete(kind) || hidden.add(kind)}
    >
      {t(`kind.${kind}`)}
      <b>{count.toLocaleString()}</b>
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }

  button {
    padding: 3px 10px;
    border: 0;
    border-radius: 12px;
    font-family: inherit;
    cursor: pointer;
  }

  [aria-pressed='false'] {
    background: none;
    box-shadow: inset 0 0 0 1px var(--b3-border-color);
    color: var(--b3-theme-on-surface);
    text-decoration: line-through;
  }
</style>

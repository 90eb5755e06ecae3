<!-- @component Where the space goes, as one bar. Each entry of its legend narrows the list to that share. -->
<script lang="ts">
  import { formatSize } from '../../../ui/sizes';
  import { t } from './strings';

  interface Props {
    label: string;
    shares: [key: string, bytes: number][];
    nameOf: (key: string) => string;
    chosen: string | undefined;
  }

  const COLOURS = ['#4c7fe0', '#e0913a', '#3da582', '#b566c8', '#d45f6a', '#8b919b'];

  let { label, shares, nameOf, chosen = $bindable() }: Props = $props();

  let expanded = $state(false);
  const colourOf = (index: number): string | undefined => COLOURS[Math.min(index, COLOURS.length - 1)];
  const hidden = $derived(expanded ? 0 : Math.max(shares.length - COLOURS.length, 0));

  // Its legend entry is the only way to switch a filter off.
  $effect(() => {
    if (chosen && !shares.some(([key]) => key === chosen)) chosen = undefined;
  });
</script>

<div class="space" role="group" aria-label={label}>
  <div class="bar" aria-hidden="true">
    {#each shares as [key, bytes], index (key)}
      <span
        style:flex-grow={bytes}
        style:background={colourOf(index)}
        style:opacity={chosen && chosen !== key ? 0.25 : 1}
      ></span>
    {/each}
  </div>
  <div class="legend">
    <span class="archivist-muted" aria-hidden="true">{label}</span>
    {#each shares.slice(0, shares.length - hidden) as [key, bytes], index (key)}
      <button
        type="button"
        class="archivist-link-button"
        aria-pressed={chosen === key}
        onclick={() => (chosen = chosen === key ? undefined : key)}
      >
        <i style:background={colourOf(index)}></i>
        <span class="fn__ellipsis">{nameOf(key)}</span>
        <span class="archivist-muted">{formatSize(bytes)}</span>
      </button>
    {/each}
    {#if hidden > 0}
      <button type="button" class="archivist-link-button" onclick={() => (expanded = true)}>
        {t('more', { count: hidden })}
      </button>
    {/if}
  </div>
</div>

<style>
  .space {
    flex: 1 1 320px;
    min-width: 0;
  }

  .bar {
    display: flex;
    gap: 2px;
    height: 8px;
    margin-bottom: 4px;
    overflow: hidden;
    border-radius: 4px;
  }

  .bar span {
    flex-basis: 2px;
  }

  .legend {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 2px;
    max-height: 72px;
    overflow: auto;
  }

  button {
    display: flex;
    align-items: center;
    gap: 5px;
    max-width: 220px;
    min-height: 24px;
    color: inherit;
    font-size: 12px;
    white-space: nowrap;
  }

  button[aria-pressed='true'] {
    background: var(--b3-theme-primary-lightest);
    font-weight: 600;
  }

  i {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 2px;
  }
</style>

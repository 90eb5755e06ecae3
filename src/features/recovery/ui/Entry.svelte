<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from '../../../ui/Icon.svelte';

  interface Props {
    icon: string;
    title: string;
    facts: (string | false | undefined)[];
    /** With this, the whole row is a button. */
    onopen?: () => void;
    selected?: boolean;
    children?: Snippet;
  }

  const { icon, title, facts, onopen, selected, children }: Props = $props();
</script>

{#snippet content()}
  <Icon name={icon} />
  <span class="archivist-fill">
    <span class="fn__ellipsis" {title}>{title}</span>
    <span class="archivist-muted fn__ellipsis">{facts.filter(Boolean).join(' · ')}</span>
  </span>
{/snippet}

{#if onopen}
  <button type="button" class="archivist-entry" aria-current={selected} onclick={onopen}>{@render content()}</button>
{:else}
  <div class="archivist-entry">{@render content()}{@render children?.()}</div>
{/if}

<style>
  .archivist-entry {
    display: flex;
    align-items: center;
    gap: 10px;
    box-sizing: border-box;
    width: calc(100% - 12px);
    margin: 1px 6px;
    padding: 6px 10px;
    border: 0;
    border-radius: var(--b3-border-radius);
    background: none;
    color: inherit;
    font: inherit;
    text-align: start;
  }

  button.archivist-entry {
    cursor: pointer;
  }

  .archivist-entry:hover,
  .archivist-entry[aria-current='true'] {
    background: var(--b3-list-hover);
  }

  .archivist-entry > :global(svg) {
    color: var(--b3-theme-on-surface);
  }
</style>

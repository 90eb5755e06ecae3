<!-- @component What a view shows in place of its content: that it is empty, or why it failed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  interface Props {
    icon: string;
    text: string;
    hint?: string;
    /** Buttons for what to do next. */
    children?: Snippet;
  }

  const { icon, text, hint, children }: Props = $props();
</script>

<div class="archivist-placeholder" role="status">
  <Icon name={icon} />
  <p>{text}</p>
  {#if hint}<p class="archivist-muted">{hint}</p>{/if}
  {@render children?.()}
</div>

<style>
  .archivist-placeholder {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 10px;
    max-width: 420px;
    margin: 0 auto;
    padding: 48px 20px;
    text-align: center;
    overflow-wrap: anywhere;
  }

  .archivist-placeholder > :global(svg) {
    width: 32px;
    height: 32px;
    color: var(--b3-theme-on-surface-light);
  }

  p {
    margin: 0;
  }
</style>

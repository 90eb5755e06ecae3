<!-- @component One setting: its name and what it does, with its control beside them. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, hint, badge, children }: { label: string; hint?: string; badge?: string; children: Snippet } =
    $props();
</script>

<label>
  <span class="archivist-fill">
    {label}
    {#if badge}<span class="archivist-badge" data-status="modified">{badge}</span>{/if}
    {#if hint}<span class="archivist-muted">{hint}</span>{/if}
  </span>
  {@render children()}
</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 16px;
    padding: 6px 0;
    overflow-wrap: anywhere;
  }

  label > :global(:is(input, select)) {
    flex: none;
  }

  .archivist-muted {
    display: block;
  }
</style>

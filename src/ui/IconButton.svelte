<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon from './Icon.svelte';

  const { icon, label, ...attributes }: { icon: string; label: string } & HTMLButtonAttributes = $props();
</script>

<button type="button" class="archivist-icon-button ariaLabel" aria-label={label} data-position="north" {...attributes}>
  <Icon name={icon} />
</button>

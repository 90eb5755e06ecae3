<script lang="ts">
  const { label, onclick }: { label: string; onclick: () => void } = $props();
</script>

<button type="button" class="archivist-link-button archivist-muted" {onclick}>⋯ {label}</button>

<script lang="ts">
  const { name }: { name: string } = $props();
</script>

<svg class="archivist-icon" aria-hidden="true"><use href="#icon{name}" /></svg>

<script lang="ts">
  import Placeholder from '../../ui/Placeholder.svelte';
  import Progress from '../../ui/Progress.svelte';
  import { describeError } from '../../ui/wording';
  import type { Opening } from '../app-contract';
  import Changes from './Changes.svelte';
  import Nodes from './Nodes.svelte';

  const { opening }: { opening: Promise<Opening> } = $props();

  /** Where the user has gone since the App opened. */
  let view = $state.raw<{ tag?: string }>();
</script>

<main class="archivist archivist-panel">
  {#await opening}
    <Progress />
  {:then opened}
    {const tag = $derived((view ?? opened).tag)}
    {#if opened.documentId && tag}
      <Changes documentId={opened.documentId} {tag} onback={() => (view = {})} />
    {:else}
      <Nodes
        documentId={opened.documentId}
        scope={opened.scope}
        onopen={(chosen: string) => (view = { tag: chosen })}
      />
    {/if}
  {:catch error}
    <Placeholder icon="TriangleAlert" text={describeError(error)} />
  {/await}
</main>

<style>
  /* One height for every view, so that the conversation around the App does not jump. */
  main.archivist-panel {
    height: 420px;
  }
</style>

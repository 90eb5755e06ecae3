<script lang="ts">
  import type { Piece } from '../../blocks/words';
  import Formula from './Formula.svelte';
  import Picture from './Picture.svelte';
  import { safeStyle } from './safe';

  const TAGS = { removed: 'del', added: 'ins', reformatted: 'mark' } as const;

  const { pieces }: { pieces: readonly Piece[] } = $props();
</script>

<!-- White space counts in here, so none is written between the tags. -->
<!-- prettier-ignore -->
{#snippet run({ text, format }: Piece)}{#if format.marks.includes('img')}<Picture source={format.target ?? ''} alt={text} />{:else if format.marks.includes('inline-math')}<Formula tex={text} />{:else}<span
  data-type={format.marks.join(' ') || undefined}
  style={safeStyle(format.attributes?.style)}
  title={format.memo ?? format.target}>{text}</span>{/if}{/snippet}

{#each pieces as piece, index (index)}
  {#if piece.edit === 'same'}
    {@render run(piece)}
  {:else}
    <svelte:element this={TAGS[piece.edit]} class="archivist-edit">{@render run(piece)}</svelte:element>
  {/if}
{/each}

<style>
  /* Struck, underlined or dotted as well as coloured. */
  .archivist-edit {
    border-radius: 2px;
    box-decoration-break: clone;
    white-space: break-spaces;
  }

  del {
    background: var(--b3-card-error-background);
    color: var(--b3-card-error-color);
    text-decoration: line-through;
  }

  ins {
    background: var(--b3-card-success-background);
    color: var(--b3-card-success-color);
    text-decoration: underline;
    text-underline-offset: 3px;
  }

  mark {
    background: var(--b3-card-warning-background);
    color: inherit;
    text-decoration: underline dotted;
    text-underline-offset: 3px;
  }

  del :global(img) {
    outline: 3px dashed var(--b3-card-error-color);
    opacity: 0.6;
  }

  ins :global(img) {
    outline: 3px solid var(--b3-card-success-color);
  }
</style>

<script lang="ts">
  import { detailsOf } from '../../blocks/details';
  import type { Block } from '../../blocks/node';
  import More from '../blocks/More.svelte';
  import { t } from '../i18n';
  import { describeDetail } from './describe';

  const { old, current }: { old: Block; current: Block } = $props();

  let limit = $state(8);
  // The title is drawn above, with its words marked.
  const details = $derived(
    detailsOf(old, current).filter(
      ({ kind, name }) => old.Type !== 'NodeDocument' || kind !== 'attribute' || name !== 'title',
    ),
  );
</script>

{#if details.length > 0}
  <ul class="archivist-details">
    {#each details.slice(0, limit).map(describeDetail) as detail, index (index)}
      <li><span class="archivist-muted">{detail.label}</span> <del>{detail.old}</del> → <ins>{detail.current}</ins></li>
    {/each}
    {#if details.length > limit}
      <li><More label={t('moreDetails', { count: details.length - limit })} onclick={() => (limit *= 8)} /></li>
    {/if}
  </ul>
{/if}

<style>
  ul {
    margin: 0;
    padding: 2px 12px 6px;
    font-size: 12px;
    list-style: none;
    overflow-wrap: anywhere;
    user-select: text;
  }

  span {
    margin-right: 4px;
  }

  del {
    color: var(--b3-card-error-color);
  }

  ins {
    color: var(--b3-card-success-color);
    text-decoration: none;
  }
</style>

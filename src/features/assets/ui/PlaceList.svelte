<!-- @component Places that use a file, each leading to its block. For a change, also how the link will read. -->
<script lang="ts">
  import type { Notebook } from '../../../kernel/notebooks';
  import { useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import type { Place } from '../places';
  import type { LinkChange } from '../rewrite';
  import { t } from './strings';

  const AT_A_TIME = 50;

  const { places, notebooks = [] }: { places: (Place | LinkChange)[]; notebooks?: Notebook[] } = $props();

  const host = useHost();
  let limit = $state(AT_A_TIME);
</script>

{#snippet words(place: Place | LinkChange, notebook?: Notebook)}
  <Icon name={place.type === 'database' ? 'Database' : place.type === 'document' ? 'File' : 'Folder'} />
  <span class="words">
    <span class="fn__ellipsis">{place.title}</span>
    {#if 'after' in place}
      <del data-status="removed">{place.before}</del>
      <ins data-status="added">{place.after}</ins>
    {:else}
      {const where = $derived(notebook && (notebook.closed ? t('closed', { name: notebook.name }) : notebook.name))}
      <span class="archivist-muted fn__ellipsis">{where ?? t(`source.${place.type}`)} · {t(`kind.${place.kind}`)}</span>
    {/if}
  </span>
{/snippet}

<ul class="archivist-places">
  {#each places.slice(0, limit) as place, index (index)}
    {const { blockId } = $derived(place)}
    {const notebook = $derived(notebooks.find(({ id }) => id === place.notebook))}
    <li>
      {#if blockId && notebook?.closed === false}
        <button type="button" class="archivist-link-button" onclick={() => host.showBlock(blockId)}>
          {@render words(place, notebook)}
        </button>
      {:else}
        <div>{@render words(place, notebook)}</div>
      {/if}
    </li>
  {/each}
</ul>
{#if places.length > limit}
  <button type="button" class="b3-button b3-button--text" onclick={() => (limit *= 4)}>
    {t('more', { count: places.length - limit })}
  </button>
{/if}

<style>
  ul {
    margin: 0 -6px;
    padding: 0;
    list-style: none;
  }

  li > * {
    display: flex;
    align-items: center;
    gap: 8px;
    box-sizing: border-box;
    width: 100%;
    padding: 4px 6px;
    color: inherit;
    font: inherit;
    text-align: left;
  }

  .words {
    display: grid;
    min-width: 0;
  }

  del,
  ins {
    color: var(--archivist-ink);
    font-size: 12px;
    overflow-wrap: anywhere;
  }

  ins {
    text-decoration: none;
  }
</style>

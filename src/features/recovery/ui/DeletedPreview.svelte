<script lang="ts">
  import { VList } from 'virtua/svelte';
  import { type Entry, indexSide } from '../../../blocks/entry';
  import { listNotebooks } from '../../../kernel/notebooks';
  import { notebookOfDocument } from '../../../kernel/paths';
  import Rendered from '../../../ui/blocks/Rendered.svelte';
  import { useHost } from '../../../ui/host';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { describeError } from '../../../ui/wording';
  import { type DeletedDocument, readDeleted, withDescendants } from '../../../versions/deleted';
  import type { BinDescriber } from '../bin';
  import RestoreDeleted from './RestoreDeleted.svelte';
  import { t } from './strings';

  const { document, describer }: { document: DeletedDocument; describer: BinDescriber } = $props();

  /** Enough to recognise a subtree by. */
  const MOST_OFFERED = 100;

  const { kernel } = useHost().context;
  let notebook = $state('');
  let shownId = $state<string>();
  const family = $derived(withDescendants(document));
  const home = $derived(notebookOfDocument(document.remains[0].path));
  const shown = $derived(family.find(({ id }) => id === shownId) ?? document);
</script>

<div class="archivist-panel">
  <div class="archivist-toolbar">
    <span class="archivist-fill">
      {#await describer.describeAll(family.slice(0, MOST_OFFERED)) then members}
        {#if members.length > 1}
          <select
            class="b3-select"
            aria-label={t('previewed')}
            value={shown.id}
            onchange={(event) => (shownId = event.currentTarget.value)}
          >
            {#each members as { id, hPath } (id)}<option value={id}>{hPath}</option>{/each}
          </select>
        {:else}
          <span class="archivist-muted fn__ellipsis">{members[0]?.hPath}</span>
        {/if}
      {/await}
    </span>
    {#await listNotebooks(kernel) then notebooks}
      <select class="b3-select" aria-label={t('destination')} bind:value={notebook}>
        <option value="">{t(notebooks.some(({ id }) => id === home) ? 'whereItWas' : 'notebookGone')}</option>
        {#each notebooks.filter(({ closed, encrypted }) => !closed && !encrypted) as { id, name } (id)}<option
            value={id}
          >
            {name}
          </option>{/each}
      </select>
    {/await}
    <RestoreDeleted id={document.id} notebook={notebook || undefined} primary />
  </div>
  {#await readDeleted(kernel, shown)}
    <Progress />
  {:then copy}
    {#if copy}
      {const { root } = $derived(indexSide(copy.root))}
      <div class="archivist-fill">
        <VList data={[root, ...root.children]} tabindex={0} role="group" aria-label={t('previewed')}>
          {#snippet children(entry: Entry)}<div class="block"><Rendered {entry} leaves={60} /></div>{/snippet}
        </VList>
      </div>
    {:else}
      <Placeholder icon="TriangleAlert" text={t('unreadable')} />
    {/if}
  {:catch error}
    <Placeholder icon="TriangleAlert" text={describeError(error)} />
  {/await}
</div>

<style>
  select {
    max-width: 100%;
  }

  .archivist-toolbar > span {
    flex-basis: 160px;
  }

  .block {
    padding: 0 16px;
  }
</style>

<script lang="ts">
  import { untrack } from 'svelte';
  import { VList } from 'virtua/svelte';
  import { formatMoment } from '../../../ui/dates';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import { Task } from '../../../ui/task.svelte';
  import TaskBar from '../../../ui/TaskBar.svelte';
  import { type DeletedDocument, listDeleted } from '../../../versions/deleted';
  import { BinDescriber } from '../bin';
  import DeletedPreview from './DeletedPreview.svelte';
  import Entry from './Entry.svelte';
  import { t } from './strings';

  const host = useHost();
  const { kernel } = host.context;
  const bin = new Task<DeletedDocument[]>();
  const load = (): void => void bin.run((job, onPartial) => listDeleted(kernel, { ...job, onPartial }));

  let selectedId = $state<string>();
  const documents = $derived(bin.value ?? []);
  const describer = $derived(new BinDescriber(kernel, documents));
  const selected = $derived(documents.find(({ id }) => id === selectedId) ?? documents[0]);

  $effect(() => {
    untrack(load);
    const stops = [host.on('recorded', load), host.on('removed', load), bin.cancel];
    return () => stops.forEach((stop) => stop());
  });
</script>

{#snippet row(document: DeletedDocument, title: string, more: (string | false)[])}
  <Entry
    icon="File"
    {title}
    facts={[formatMoment(document.remains[0].time), ...more]}
    selected={document === selected}
    onopen={() => (selectedId = document.id)}
  />
{/snippet}

{#if bin.error}
  <Failure error={bin.error} onretry={load} />
{:else if selected}
  <div class="archivist-bin archivist-fill">
    <div class="list">
      <VList data={documents} getKey={({ id }: DeletedDocument) => id} role="group" aria-label={t('page.bin')}>
        {#snippet children(document: DeletedDocument)}
          {#await describer.describe(document)}
            {@render row(document, '…', [])}
          {:then { title, descendants: count }}
            {@render row(document, title, [count > 0 && t('descendants', { count })])}
          {:catch}
            {@render row(document, document.id, [])}
          {/await}
        {/snippet}
      </VList>
    </div>
    {#key selected.id}<DeletedPreview document={selected} {describer} />{/key}
  </div>
{:else if !bin.running}
  <Placeholder icon="Trashcan" text={t('binEmpty')} hint={t('binEmptyHint')} />
{/if}
<TaskBar task={bin} label={t('searchingSnapshots')} />

<style>
  .archivist-bin {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(240px, 1fr) minmax(0, 2.5fr);
  }

  .list {
    padding-top: 4px;
    border-right: 1px solid var(--b3-border-color);
  }

  @container (width < 600px) {
    .archivist-bin {
      grid-template: minmax(0, 1fr) minmax(0, 2fr) / minmax(0, 1fr);
    }

    .list {
      border-right: 0;
      border-bottom: 1px solid var(--b3-border-color);
    }
  }
</style>

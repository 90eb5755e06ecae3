<script lang="ts">
  import { untrack } from 'svelte';
  import { VList } from 'virtua/svelte';
  import Failure from '../../../ui/Failure.svelte';
  import { painted } from '../../../ui/frames';
  import { useHost } from '../../../ui/host';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import { Task } from '../../../ui/task.svelte';
  import TaskBar from '../../../ui/TaskBar.svelte';
  import { type DeletedDocument, listDeleted } from '../../../versions/deleted';
  import { BinDescriber, copyTitles } from '../bin';
  import BinRow from './BinRow.svelte';
  import DeletedPreview from './DeletedPreview.svelte';
  import { t } from './strings';

  const host = useHost();
  const { kernel } = host.context;
  const titles = copyTitles(kernel);
  const bin = new Task<DeletedDocument[]>();
  const load = (): void => void bin.run((job, onPartial) => listDeleted(kernel, { ...job, onPartial }));

  let selectedId = $state<string>();
  const documents = $derived(bin.value ?? []);
  const describer = $derived(new BinDescriber(kernel, documents, titles));
  const selected = $derived(documents.find(({ id }) => id === selectedId) ?? documents[0]);

  $effect(() => {
    untrack(load);
    const stops = [host.on('recorded', load), host.on('removed', load), bin.cancel];
    return () => stops.forEach((stop) => stop());
  });
</script>

{#if bin.error}
  <Failure error={bin.error} onretry={load} />
{:else if selected}
  <div class="archivist-bin archivist-fill">
    <div class="list">
      <VList data={documents} getKey={({ id }: DeletedDocument) => id} role="group" aria-label={t('page.bin')}>
        {#snippet children(document: DeletedDocument)}
          <BinRow {document} {describer} selected={document === selected} onopen={() => (selectedId = document.id)} />
        {/snippet}
      </VList>
    </div>
    {#await painted() then}
      {#key selected.id}<DeletedPreview document={selected} {describer} />{/key}
    {/await}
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

<script lang="ts">
  import { untrack } from 'svelte';
  import { VList } from 'virtua/svelte';
  import { type ListedOperation, listOperations, summarizeOperations } from '../../../journal/operations';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import { Task } from '../../../ui/task.svelte';
  import TaskBar from '../../../ui/TaskBar.svelte';
  import { FIRST_SCREEN } from '../bin';
  import OperationRow from './OperationRow.svelte';
  import { t } from './strings';
  import TrashBar from './TrashBar.svelte';

  const host = useHost();
  const { kernel } = host.context;
  const operations = new Task<ListedOperation[]>();
  let agentsOnly = $state(false);

  function load(): void {
    void operations.run(async () => {
      const listed = await listOperations(kernel);
      if (agentsOnly) return (await summarizeOperations(kernel, listed)).filter(({ by }) => by === 'agent');
      return [...(await summarizeOperations(kernel, listed.slice(0, FIRST_SCREEN))), ...listed.slice(FIRST_SCREEN)];
    });
  }

  $effect(() => {
    untrack(load);
    return host.on('recorded', load);
  });
</script>

<div class="archivist-toolbar">
  <label class="archivist-fill">
    <input type="checkbox" bind:checked={agentsOnly} onchange={load} />{t('agentsOnly')}
  </label>
  <TrashBar ready={operations.value !== undefined} />
</div>
{#if operations.error}
  <Failure error={operations.error} onretry={load} />
{:else if operations.value?.length}
  <div class="archivist-fill">
    <VList
      data={operations.value}
      getKey={({ operationId, state }: ListedOperation) => operationId + state}
      tabindex={0}
      role="group"
      aria-label={t('page.activity')}
    >
      {#snippet children(listed: ListedOperation)}<OperationRow {listed} />{/snippet}
    </VList>
  </div>
{:else if operations.value}
  <Placeholder icon="History" text={t('noActivity')} />
{/if}
<TaskBar task={operations} label={t('page.activity')} />

<style>
  label {
    display: flex;
    flex-basis: 160px;
    align-items: center;
    gap: 8px;
  }
</style>

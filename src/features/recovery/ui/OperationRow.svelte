<script lang="ts">
  import { untrack } from 'svelte';
  import { tagBefore, timeOfOperation } from '../../../journal/layout';
  import { type ListedOperation, type OperationSummary, summarizeOperations } from '../../../journal/operations';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { formatMoment } from '../../../ui/dates';
  import { useHost } from '../../../ui/host';
  import { describeCaller, describeOperation } from '../../../ui/operations';
  import { showError, undo } from '../../../ui/perform';
  import Entry from './Entry.svelte';
  import { t } from './strings';

  /** The list gives each state of an operation a row of its own. */
  const { listed }: { listed: ListedOperation | OperationSummary } = $props();

  const ICONS = { panel: 'Archivist', cli: 'Terminal', agent: 'Sparkles' };

  const host = useHost();
  const given = untrack(() => listed);
  const { operationId, state: stage } = given;
  let operation = $state.raw('summary' in given ? given : undefined);
  if (!('summary' in given))
    summarizeOperations(host.context.kernel, [given]).then(([found]) => (operation = found), showError);
</script>

<Entry
  icon={ICONS[operation?.by ?? 'panel']}
  title={operation ? describeOperation(operation) : '…'}
  facts={[
    formatMoment(timeOfOperation(operationId)),
    operation && describeCaller(operation),
    stage !== 'done' && t(`state.${stage}`),
  ]}
>
  {#if operation}
    {const { editedIds: [documentId] = [], undoable } = $derived(operation)}
    {const what = $derived(describeOperation(operation))}
    {#if documentId}
      <button
        type="button"
        class="archivist-link-button archivist-muted"
        onclick={() => host.showComparison(documentId, tagBefore(documentId, operationId))}
      >
        {t('showChanges')}
      </button>
    {/if}
    {#if undoable}
      <ConfirmButton
        class="b3-button b3-button--outline"
        note={() => t('undoNote', { what })}
        onconfirm={() => undo(host, operationId)}
      >
        {t('undo')}
      </ConfirmButton>
    {/if}
  {/if}
</Entry>

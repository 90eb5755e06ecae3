<script lang="ts">
  import { type OperationSummary, summarizeOperations } from '../../../journal/operations';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import { actionName, describeCaller, describeOperation } from '../../../ui/operations';
  import { perform } from '../../../ui/perform';
  import { splitTag } from '../../../versions/version';
  import { deleteNode, linkNode } from '../actions';
  import type { TimelineRow } from '../distances';
  import RenameDialog from './RenameDialog.svelte';
  import { t } from './strings';
  import VersionItem from './VersionItem.svelte';

  interface Props {
    row: TimelineRow;
    documentId: string;
    selected: boolean;
    onopen: () => void;
  }

  const { row, documentId, selected, onopen }: Props = $props();

  const host = useHost();
  const { tag, source, scope } = $derived(row.version);
  const size = $derived(
    row.unreadable
      ? t('unreadable')
      : row.changes === undefined
        ? ''
        : row.changes === 0
          ? t('same')
          : t('changes', { count: row.changes }),
  );

  let operation = $state.raw<OperationSummary>();
  $effect(() => {
    const operationId = source === 'operation' ? splitTag(tag)?.rest : undefined;
    // Without its record the row still has its kind.
    if (operationId)
      summarizeOperations(host.context.kernel, [{ operationId, state: 'done' }]).then(
        ([found]) => (operation = found),
        () => undefined,
      );
  });
  const title = $derived(operation?.action ? t('beforeAction', { action: actionName(operation) }) : undefined);
  const cause = $derived(
    operation && {
      description: describeOperation(operation),
      caller: operation.by && operation.by !== 'panel' ? describeCaller(operation) : undefined,
      byAgent: operation.by === 'agent',
    },
  );

  function link(owner: string | undefined): void {
    void perform(host, linkNode.run(host.context, { tag, documentId: owner }), ({ node }) =>
      t('linked', { name: node.name }),
    );
  }

  function remove(deleted: string): Promise<unknown> {
    return perform(host, deleteNode.run(host.context, { tag, documentId }), () => t('deleted', { name: deleted }));
  }
</script>

<VersionItem version={row.version} {title} {size} {cause} {selected} {onopen}>
  {#snippet actions(name: string)}
    {#if scope === 'legacy'}
      <IconButton icon="Link" label={t('linkHere')} onclick={() => link(documentId)} />
      <IconButton icon="Workspace" label={t('makeGlobal')} onclick={() => link(undefined)} />
    {:else}
      <IconButton
        icon="Edit"
        label={t('rename')}
        onclick={() => host.showDialog(t('rename'), RenameDialog, { tag, documentId, name })}
      />
    {/if}
    <ConfirmButton
      class="archivist-icon-button ariaLabel"
      data-position="north"
      aria-label={t('delete')}
      note={() => t(scope === 'document' ? 'deleteNote' : 'deleteGlobalNote', { name })}
      onconfirm={() => remove(name)}
    >
      <Icon name="Trashcan" />
    </ConfirmButton>
  {/snippet}
</VersionItem>

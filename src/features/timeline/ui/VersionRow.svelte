<script lang="ts">
  import { type OperationSummary, summarizeOperations } from '../../../journal/operations';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { formatMoment, formatTime } from '../../../ui/dates';
  import { useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import { actionName, describeCaller, describeOperation } from '../../../ui/operations';
  import { perform } from '../../../ui/perform';
  import { type Source, splitTag } from '../../../versions/version';
  import { deleteNode, linkNode } from '../actions';
  import type { TimelineRow } from '../distances';
  import RenameDialog from './RenameDialog.svelte';
  import { kindOf, t } from './strings';

  interface Props {
    row: TimelineRow;
    documentId: string;
    selected: boolean;
    onopen: () => void;
  }

  const ICONS: Record<Source, string> = {
    named: 'Bookmark',
    sisyphus: 'Bookmark',
    tagged: 'Tag',
    snapshot: 'Camera',
    history: 'History',
    operation: 'Undo',
  };

  const { row, documentId, selected, onopen }: Props = $props();

  const host = useHost();
  const { tag, name, source, scope, created } = $derived(row.version);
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
  const title = $derived(
    name ?? (operation?.action ? t('beforeAction', { action: actionName(operation) }) : kindOf(row.version)),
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

<div class={['archivist-version', { selected, named: name !== undefined }]}>
  <button
    type="button"
    class="open"
    aria-current={selected}
    title={[formatMoment(created), operation && describeOperation(operation)].filter(Boolean).join('\n')}
    onclick={onopen}
  >
    <Icon
      name={operation?.by === 'agent'
        ? 'Sparkles'
        : scope === 'global' && source !== 'tagged'
          ? 'Workspace'
          : ICONS[source]}
    />
    <span class="name fn__ellipsis">{title}</span>
    <span class="facts archivist-muted fn__ellipsis">
      {[
        formatTime(created),
        size,
        name !== undefined && kindOf(row.version),
        operation?.by && operation.by !== 'panel' && describeCaller(operation),
      ]
        .filter(Boolean)
        .join(' · ')}
    </span>
  </button>
  {#if name !== undefined}
    <div class="actions">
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
        class="archivist-icon-button"
        aria-label={t('delete')}
        note={() => t(scope === 'document' ? 'deleteNote' : 'deleteGlobalNote', { name })}
        onconfirm={() => remove(name)}
      >
        <Icon name="Trashcan" />
      </ConfirmButton>
    </div>
  {/if}
</div>

<style>
  .archivist-version {
    display: flex;
    align-items: center;
    margin: 1px 6px;
    border-radius: var(--b3-border-radius);
  }

  .archivist-version:hover,
  .selected {
    background: var(--b3-list-hover);
  }

  .open {
    display: grid;
    flex: 1;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 0 8px;
    min-width: 0;
    padding: 4px 6px;
    border: 0;
    border-radius: inherit;
    background: none;
    color: var(--b3-theme-on-surface);
    font: inherit;
    text-align: start;
    cursor: pointer;
  }

  .named .open {
    color: var(--b3-theme-primary);
  }

  .name {
    color: var(--b3-theme-on-background);
  }

  .named .name {
    font-weight: 600;
  }

  .facts {
    grid-column: 2;
  }

  .actions {
    display: flex;
    padding-right: 2px;
  }

  @media (hover: hover) {
    .archivist-version:not(:hover, :has(:focus-visible), :has(.actions:focus-within)) .actions {
      width: 0;
      opacity: 0;
      overflow: hidden;
    }
  }
</style>

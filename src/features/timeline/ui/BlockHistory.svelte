<script lang="ts">
  import { untrack } from 'svelte';
  import { VList } from 'virtua/svelte';
  import Rendered from '../../../ui/blocks/Rendered.svelte';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { formatMoment } from '../../../ui/dates';
  import Details from '../../../ui/diff/Details.svelte';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import IconButton from '../../../ui/IconButton.svelte';
  import { perform } from '../../../ui/perform';
  import { Task } from '../../../ui/task.svelte';
  import TaskBar from '../../../ui/TaskBar.svelte';
  import { onVisibility } from '../../../ui/visibility';
  import { withWarnings } from '../../../ui/wording';
  import { restoreBlockState } from '../actions';
  import { type BlockState, readBlockHistory } from '../block-history';
  import { kindOf, t } from './strings';

  const { data }: { data: { id: string } } = $props();

  const host = useHost();
  const { id } = $derived(data);
  const history = new Task<BlockState[]>();
  // The tab is reused for the next block, and must not show the last one's states meanwhile.
  const states = $derived(history.value?.filter(({ entry }) => entry.block.ID === id) ?? []);
  let visible = $state(false);

  const load = (): void => void history.run((job) => readBlockHistory(host.context.kernel, id, job));

  $effect(() => {
    if (!visible || !id) return;
    untrack(load);
    const stop = host.on('recorded', load);
    return () => {
      stop();
      history.cancel();
    };
  });

  function labelOf({ tag, source, name, created }: BlockState): string {
    return tag && source
      ? `${formatMoment(created)} · ${name ?? kindOf({ tag, source, created })}`
      : t('sinceLastVersion');
  }
</script>

{#snippet card(state: BlockState, index: number)}
  {const { documentId, tag, entry } = $derived(state)}
  {const earlier = $derived(states[index + 1]?.entry.block)}
  <article>
    <div class="heading">
      {#if state.current}<span class="archivist-badge" data-status="moved">{t('currentState')}</span>{/if}
      <span class="archivist-muted archivist-fill fn__ellipsis">{labelOf(state)} · {state.title}</span>
      {#if tag && !state.current}
        <ConfirmButton
          class="b3-button b3-button--outline"
          note={async () =>
            withWarnings(
              t('restoreStateNote', { time: formatMoment(state.created) }),
              (await restoreBlockState.preview(host.context, { id, documentId, tag })).warnings,
            )}
          onconfirm={() =>
            perform(host, restoreBlockState.run(host.context, { id, documentId, tag }), () => t('restoredState'))}
        >
          {t('restore')}
        </ConfirmButton>
      {/if}
    </div>
    <Rendered {entry} marking={earlier && { old: earlier, current: entry.block, shown: 'current' }} />
    {#if earlier}<Details old={earlier} current={entry.block} />{/if}
  </article>
{/snippet}

<div class="archivist archivist-panel archivist-block-history" {@attach onVisibility((seen) => (visible = seen))}>
  <div class="archivist-toolbar">
    <b class="archivist-fill">{history.value ? t('states', { count: states.length }) : t('blockHistory')}</b>
    {#if states[0]?.current}<IconButton
        icon="Focus"
        label={t('showInEditor')}
        onclick={() => host.showBlock(id)}
      />{/if}
    <IconButton icon="Refresh" label={t('refresh')} onclick={load} />
  </div>
  {#if history.error}
    <Failure error={history.error} onretry={load} />
  {:else}
    <div class="archivist-fill">
      <VList
        data={states}
        getKey={(state: BlockState) => state.tag ?? 'now'}
        tabindex={0}
        role="group"
        aria-label={t('blockHistory')}
      >
        {#snippet children(state: BlockState, index: number)}<div class="row">
            {@render card(state, index)}
          </div>{/snippet}
      </VList>
    </div>
  {/if}
  <TaskBar task={history} label={t('searchingVersions')} />
</div>

<style>
  .archivist-block-history {
    background: var(--b3-theme-background);
  }

  .row {
    padding: 8px 12px 0;
  }

  article {
    overflow: hidden;
    border: 1px solid var(--b3-border-color);
    border-radius: var(--b3-border-radius);
  }

  .heading {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 28px;
    padding: 4px 6px 4px 10px;
    background: var(--b3-theme-surface);
  }
</style>

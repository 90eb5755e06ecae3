<script lang="ts">
  import { untrack } from 'svelte';
  import { afterEdits } from '../../../ui/events';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import IconButton from '../../../ui/IconButton.svelte';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { describeWarning } from '../../../ui/wording';
  import { isNamed } from '../../../versions/version';
  import type { TimelineRow } from '../distances';
  import { kindOf, labelOf, t } from './strings';
  import { TimelineState } from './timeline-state.svelte';
  import VersionDays from './VersionDays.svelte';
  import VersionRow from './VersionRow.svelte';

  /** SiYuan announces neither its file history nor its snapshots. */
  const REFRESH_INTERVAL = 60_000;
  /** Some edits make a history entry. It is looked for once the editing has stopped. */
  const EDITING_LULL = 2000;

  const { documentId }: { documentId: string } = $props();

  const host = useHost();
  const timeline = new TimelineState(
    host.context.kernel,
    untrack(() => documentId),
  );
  const load = (): void => void timeline.load();

  let search = $state('');
  let namedOnly = $state(false);
  let openTag = $state<string>();

  const rows = $derived.by(() => {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = ({ version }: TimelineRow): boolean =>
      (!namedOnly || isNamed(version)) &&
      words.every((word) => `${labelOf(version)} ${kindOf(version)}`.toLowerCase().includes(word));
    return timeline.rows.filter(matches);
  });

  function open(tag: string): void {
    openTag = tag;
    host.showComparison(documentId, tag);
  }

  load();
  $effect(() => host.on('recorded', load));
  $effect(() => {
    const timer = setInterval(load, REFRESH_INTERVAL);
    const stop = afterEdits(host, documentId, EDITING_LULL, load);
    return () => {
      clearInterval(timer);
      stop();
    };
  });
</script>

<div class="filters">
  <input
    class="b3-text-field archivist-fill"
    type="search"
    placeholder={t('search')}
    aria-label={t('search')}
    bind:value={search}
  />
  <IconButton
    icon="Bookmark"
    label={t('namedOnly')}
    aria-pressed={namedOnly}
    onclick={() => (namedOnly = !namedOnly)}
  />
  <IconButton icon="Refresh" label={t('refresh')} aria-busy={timeline.loading} onclick={load} />
</div>
{#each timeline.warnings as warning, index (index)}
  <div class="archivist-banner"><span>{describeWarning(warning)}</span></div>
{/each}
{#if timeline.error}
  <Failure error={timeline.error} onretry={load} />
{:else if rows.length > 0}
  <VersionDays {rows}>
    {#snippet children(row: TimelineRow)}
      {const { tag } = $derived(row.version)}
      <div {@attach () => timeline.watch(tag)}>
        <VersionRow {row} {documentId} selected={tag === openTag} onopen={() => open(tag)} />
      </div>
    {/snippet}
  </VersionDays>
{:else if timeline.loading}
  <Progress />
{:else if timeline.rows.length > 0}
  <Placeholder icon="Search" text={t('noMatch')} />
{:else}
  <Placeholder icon="Archivist" text={t('noVersions')} hint={t('noVersionsHint')} />
{/if}

<style>
  .filters {
    display: flex;
    align-items: center;
    gap: 2px;
    padding: 6px 8px 6px 12px;
  }

  input {
    margin-right: 4px;
  }
</style>

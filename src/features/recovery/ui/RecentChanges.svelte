<script lang="ts">
  import { untrack } from 'svelte';
  import { VList } from 'virtua/svelte';
  import { formatMoment } from '../../../ui/dates';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import IconButton from '../../../ui/IconButton.svelte';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import { Task } from '../../../ui/task.svelte';
  import TaskBar from '../../../ui/TaskBar.svelte';
  import { listNamed } from '../../../versions/named';
  import { newestFirst } from '../../../versions/version';
  import type { ChangedDocument } from '../changed';
  import { findLosses, type Losses } from '../losses';
  import { DAY, resolveSince } from '../since';
  import Entry from './Entry.svelte';
  import RestoreDeleted from './RestoreDeleted.svelte';
  import { t } from './strings';

  interface Row {
    group: keyof Losses;
    icon: string;
    title: string;
    facts: (string | false)[];
    open?: () => void;
    deletedId?: string;
  }

  const DAYS = [1, 7, 30];

  /** A number of days, a date, or a workspace version's tag. */
  let { since = $bindable() }: { since: string } = $props();

  const host = useHost();
  const { kernel } = host.context;
  const losses = new Task<Partial<Losses>>();

  function load(): void {
    void losses.run(async (job, show) => {
      const moment = await resolveSince(kernel, /^\d+$/.test(since) ? Date.now() - Number(since) * DAY : since);
      return findLosses(kernel, moment, {
        ...job,
        onDeleted: (deletedDocuments) => show({ ...losses.value, deletedDocuments }),
      });
    });
  }

  $effect(() => {
    if (since) untrack(load);
    const stops = [host.on('recorded', load), losses.cancel];
    return () => stops.forEach((stop) => stop());
  });

  function choose(next: string): void {
    if (!next) return;
    losses.value = undefined;
    since = next;
  }

  const opener =
    ({ id, tag }: ChangedDocument) =>
    () =>
      tag ? host.showComparison(id, tag) : host.showBlock(id);

  const rows = $derived.by((): Row[] => {
    const {
      deletedDocuments = [],
      textLosses = [],
      brokenReferences = [],
      missingAssets = [],
      changedDocuments = [],
    } = losses.value ?? {};
    return [
      ...deletedDocuments.map(({ id, title, hPath, deleted, descendants: count }): Row => ({
        group: 'deletedDocuments',
        icon: 'Trashcan',
        title,
        facts: [formatMoment(deleted), hPath, count > 0 && t('descendants', { count })],
        deletedId: id,
      })),
      ...textLosses.map((loss): Row => ({
        group: 'textLosses',
        icon: 'TriangleAlert',
        title: loss.title,
        facts: [t('characters', { count: loss.characters })],
        open: opener(loss),
      })),
      ...brokenReferences.map(({ id, title, targets }): Row => ({
        group: 'brokenReferences',
        icon: 'Link',
        title,
        facts: [t('targets', { count: targets.length })],
        open: () => host.showBlock(id),
      })),
      ...missingAssets.map(({ path, documentIds: [id], documentIds: { length: count } }): Row => ({
        group: 'missingAssets',
        icon: 'Image',
        title: path,
        facts: [t('usedIn', { count })],
        open: id ? () => host.showBlock(id) : undefined,
      })),
      ...changedDocuments.map((document): Row => ({
        group: 'changedDocuments',
        icon: 'File',
        title: document.title,
        facts: [document.changes ? t('changes', { count: document.changes }) : t('noBaseline')],
        open: opener(document),
      })),
    ];
  });
  const isDate = $derived(/^\d{4}-\d\d-\d\dT/.test(since));
</script>

<div class="archivist-toolbar">
  {#await listNamed(kernel, undefined, []).catch(() => []) then versions}
    <select
      class="b3-select"
      aria-label={t('since')}
      value={isDate ? '' : since}
      onchange={(event) => choose(event.currentTarget.value)}
    >
      {#each DAYS as count (count)}<option value={String(count)}>{t('lastDays', { count })}</option>{/each}
      {#each versions.sort(newestFirst) as { tag, name } (tag)}<option value={tag}>
          {t('sinceVersion', { name })}
        </option>{/each}
      {#if isDate}<option value="">{t('sinceTime')}</option>{/if}
    </select>
  {/await}
  <input
    class="b3-text-field"
    type="datetime-local"
    aria-label={t('sinceTime')}
    value={isDate ? since : ''}
    onchange={(event) => choose(event.currentTarget.value)}
  />
  <span class="archivist-fill"></span>
  <IconButton icon="Refresh" label={t('refresh')} onclick={load} />
</div>
{#if losses.error}
  <Failure error={losses.error} onretry={load} />
{:else if rows.length > 0}
  <div class="archivist-fill">
    <VList data={rows} role="group" aria-label={t('page.recent')}>
      {#snippet children({ group, open, deletedId, ...words }: Row, index: number)}
        {#if group !== rows[index - 1]?.group}<div class="group archivist-muted">{t(`group.${group}`)}</div>{/if}
        <Entry {...words} onopen={open}>
          {#if deletedId}{#key deletedId}<RestoreDeleted id={deletedId} />{/key}{/if}
        </Entry>
      {/snippet}
    </VList>
  </div>
{:else if losses.value?.changedDocuments}
  <Placeholder icon="Check" text={t('nothingChanged')} />
{/if}
<TaskBar task={losses} label={t('comparing')} />

<style>
  select {
    max-width: 100%;
  }

  .group {
    padding: 14px 16px 4px;
    font-weight: 600;
  }
</style>

<!-- @component Versions under the days on which they were made. Only the rows on screen are drawn. -->
<script lang="ts" generics="Row extends { version: Version }">
  import type { Snippet } from 'svelte';
  import { VList } from 'virtua/svelte';
  import { dayOf, formatDay } from '../../../ui/dates';
  import type { Version } from '../../../versions/version';
  import { t } from './strings';

  const { rows, children: showRow }: { rows: Row[]; children: Snippet<[Row]> } = $props();
</script>

<div class="archivist-fill">
  <VList data={rows} getKey={(row: Row) => row.version.tag} role="group" aria-label={t('versions')}>
    {#snippet children(row: Row, index: number)}
      {#if dayOf(row.version.created) !== dayOf(rows[index - 1]?.version.created ?? 0)}
        <div class="day archivist-muted">{formatDay(row.version.created)}</div>
      {/if}
      {@render showRow(row)}
    {/snippet}
  </VList>
</div>

<style>
  .day {
    padding: 10px 12px 2px;
    font-weight: 600;
  }
</style>

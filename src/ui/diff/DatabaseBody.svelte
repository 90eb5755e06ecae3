<script lang="ts">
  import type { DatabaseChange } from '../../blocks/database-diff';
  import { type ChangedValue, valuesOf } from '../../blocks/database-words';
  import { PLAIN } from '../../blocks/inline';
  import { diffRuns, type Piece, unchanged } from '../../blocks/words';
  import Inline from '../blocks/Inline.svelte';
  import { piecesFor, type Shown } from '../blocks/marking';
  import More from '../blocks/More.svelte';
  import { t } from '../i18n';
  import type { Layout } from './rows';

  const { change, layout }: { change: DatabaseChange; layout: Layout } = $props();

  let limit = $state(12);
  const values = $derived(valuesOf(change));
  const sides: Shown[] = $derived(layout === 'split' ? ['old', 'current'] : ['both']);
  /** A row's labels are the user's column names, and the others' are ours. */
  const labelOf = ({ label }: ChangedValue): string =>
    (change.rowId ? undefined : t.maybe(`databaseField.${label}`)) ?? label;

  function piecesOf({ old = '', current = '', prose }: ChangedValue): Piece[] {
    const [was, now] = [
      { text: old, format: PLAIN },
      { text: current, format: PLAIN },
    ];
    if (prose || !old || !current) return diffRuns([was], [now]);
    const gap = layout === 'split' ? [] : unchanged([{ text: ' → ', format: PLAIN }]);
    return [{ ...was, edit: 'removed' }, ...gap, { ...now, edit: 'added' }];
  }
</script>

{#if values.length > 0}
  <table class="archivist-rendered">
    <tbody>
      {#each values.slice(0, limit) as value, index (index)}
        {const pieces = $derived(piecesOf(value))}
        <tr>
          <th class="archivist-muted" scope="row">{labelOf(value)}</th>
          {#each sides as shown (shown)}<td><Inline pieces={piecesFor(pieces, shown)} /></td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if values.length > limit}<More
      label={t('moreDetails', { count: values.length - limit })}
      onclick={() => (limit *= 8)}
    />{/if}
{:else}
  <p class="archivist-muted">{t(`databaseOther.${change.part}`)}</p>
{/if}

<style>
  table {
    width: 100%;
    margin: 4px 0;
    border-spacing: 12px 4px;
    table-layout: fixed;
    overflow-wrap: anywhere;
    user-select: text;
  }

  th {
    width: 22%;
    font-weight: normal;
    text-align: start;
  }

  p {
    margin: 8px 12px;
  }
</style>

<script lang="ts">
  import { type Cell, sameCell } from '../../blocks/content';
  import { alignTables, type Pair } from '../../blocks/tables';
  import { diffRuns, type Piece, unchanged } from '../../blocks/words';
  import { t } from '../i18n';
  import Inline from './Inline.svelte';
  import { foldUnchanged, piecesFor, type Shown } from './marking';
  import More from './More.svelte';

  interface Props {
    /** With nothing to mark, both are the same rows. */
    old: Cell[][];
    current: Cell[][];
    shown: Shown;
  }

  const ROWS_AT_A_TIME = 40;
  const FOLD_ABOVE = 12;

  const { old, current, shown }: Props = $props();

  let limit = $state(ROWS_AT_A_TIME);
  let unfolded = $state(false);

  const isChanged = (cell: Pair<Cell>): boolean => cell.old !== cell.current && !sameCell(cell.old, cell.current);
  const sideOf = (cell: Pair<Cell>): Cell | undefined => (shown === 'both' ? (cell.current ?? cell.old) : cell[shown]);

  const rows = $derived.by(() => {
    if (old === current) return current.map((row) => row.map((cell) => ({ old: cell, current: cell })));
    const aligned = alignTables(old, current).filter((row) => row.some(sideOf));
    return unfolded || aligned.length <= FOLD_ABOVE ? aligned : foldUnchanged(aligned, (row) => row.some(isChanged), 1);
  });

  function piecesOf(cell: Pair<Cell>): Piece[] {
    if (!isChanged(cell)) return unchanged(cell.current?.runs ?? []);
    return piecesFor(diffRuns(cell.old?.runs ?? [], cell.current?.runs ?? []), shown);
  }

  function statusOf(cell: Pair<Cell>): string | undefined {
    if (!isChanged(cell)) return undefined;
    return cell.old && cell.current ? 'modified' : cell.old ? 'removed' : 'added';
  }
</script>

<div class="scroller">
  <table>
    <tbody>
      {#each rows.slice(0, limit) as row, index (index)}
        <tr>
          {#if typeof row === 'number'}
            <td colspan={Math.max(old[0]?.length ?? 1, current[0]?.length ?? 1)}>
              <More label={t('unchangedRows', { count: row })} onclick={() => (unfolded = true)} />
            </td>
          {:else}
            {#each row as cell, column (column)}
              {const attributes = $derived(sideOf(cell)?.attributes)}
              <!-- A cell that another one spans is kept, hidden by its class. -->
              {#if attributes && attributes.class !== 'fn__none'}
                <svelte:element
                  this={index === 0 ? 'th' : 'td'}
                  colspan={Number(attributes.colspan ?? 1)}
                  rowspan={Number(attributes.rowspan ?? 1)}
                  data-status={statusOf(cell)}
                >
                  <Inline pieces={piecesOf(cell)} />
                </svelte:element>
              {/if}
            {/each}
          {/if}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
{#if rows.length > limit}
  <More label={t('moreRows', { count: rows.length - limit })} onclick={() => (limit *= 4)} />
{/if}

<style>
  .scroller {
    overflow-x: auto;
  }

  .scroller table th {
    background: var(--b3-theme-surface);
    font-weight: 600;
    text-align: start;
  }

  [data-status] {
    box-shadow: inset 0 0 0 100vmax color-mix(in srgb, var(--archivist-tint) 50%, transparent);
  }
</style>

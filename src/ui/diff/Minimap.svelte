<script lang="ts">
  import type { ChangeRow } from './rows';

  interface Props {
    changes: readonly ChangeRow[];
    /** How many blocks the current side has. */
    length: number;
    focused: ChangeRow | undefined;
    onpick: (row: ChangeRow) => void;
  }

  /** A fixed number of marks, however long the document. */
  const SLOTS = 100;

  const { changes, length, focused, onpick }: Props = $props();

  const slotOf = (row: ChangeRow): number => Math.min(SLOTS - 1, Math.floor((row.change.position / length) * SLOTS));
  const marks = $derived(new Map(changes.toReversed().map((row) => [slotOf(row), row])));
</script>

<!-- For the pointer. The keyboard has next and previous. -->
<div class="archivist-minimap" aria-hidden="true">
  {#each marks as [slot, row] (slot)}
    <button
      type="button"
      tabindex="-1"
      aria-hidden="true"
      class={{ focused: focused && slotOf(focused) === slot }}
      data-status={row.kind}
      style:top="{(100 * slot) / SLOTS}%"
      onclick={() => onpick(row)}
    ></button>
  {/each}
</div>

<style>
  .archivist-minimap {
    position: relative;
    flex: none;
    width: 14px;
    border-left: 1px solid var(--b3-border-color);
  }

  button {
    position: absolute;
    left: 3px;
    width: 8px;
    height: max(4px, 0.8%);
    padding: 0;
    border: 0;
    border-radius: 2px;
    background: var(--archivist-ink);
    opacity: 0.6;
    cursor: pointer;
  }

  .focused,
  button:hover {
    left: 1px;
    width: 12px;
    opacity: 1;
  }
</style>

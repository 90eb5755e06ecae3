<script lang="ts">
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { painted } from '../../../ui/frames';
  import { useHost } from '../../../ui/host';
  import { overlays } from '../../../ui/overlay-state.svelte';
  import { formatSize } from '../../../ui/sizes';
  import { Task } from '../../../ui/task.svelte';
  import { DAY } from '../since';
  import { emptyTrash, measureTrash, type TrashContents } from '../trash';
  import { t } from './strings';

  /** Measuring walks the whole trash, so the list goes first. */
  const { ready }: { ready: boolean } = $props();

  const AGES = [90, 30, 7, 0];

  const host = useHost();
  const { kernel } = host.context;
  const trash = new Task<TrashContents>();
  const measure = (): void => void trash.run(() => measureTrash(kernel));

  let days = $state(30);
  /** Fixed at the first click, so that the second removes just what the note counted. */
  let before = 0;

  $effect(() => {
    if (ready) void painted().then(measure);
    return host.on('recorded', measure);
  });

  async function note(): Promise<string> {
    before = Date.now() - days * DAY;
    const { operations: count, bytes } = await measureTrash(kernel, before);
    return t('emptyNote', { count, size: formatSize(bytes) });
  }

  async function empty(): Promise<void> {
    overlays.show({ text: t('emptied', { count: await emptyTrash(kernel, before) }) });
  }
</script>

<div>
  {#if trash.value}<span class="archivist-muted">{t('trashSize', { size: formatSize(trash.value.bytes) })}</span>{/if}
  <select class="b3-select" aria-label={t('emptyWhat')} bind:value={days}>
    {#each AGES as count (count)}<option value={count}>
        {count > 0 ? t('olderThan', { count }) : t('everything')}
      </option>{/each}
  </select>
  <ConfirmButton class="b3-button b3-button--outline" disabled={!trash.value?.operations} {note} onconfirm={empty}>
    {t('empty')}
  </ConfirmButton>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 8px;
  }
</style>

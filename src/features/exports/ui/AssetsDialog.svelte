<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { VList } from 'virtua/svelte';
  import type { Desk } from './desk';
  import ExportForm from './ExportForm.svelte';
  import { t } from './strings';
  import { assetsTask } from './tasks';

  const ROW_HEIGHT = 28;
  const ROWS_SHOWN = 9;

  const { desk, paths, close }: { desk: Desk; paths: string[]; close: () => void } = $props();

  const skipped = new SvelteSet<string>();
  const chosen = $derived(paths.filter((path) => !skipped.has(path)));

  function choose(some: string[], wanted: boolean): void {
    for (const path of some) skipped[wanted ? 'delete' : 'add'](path);
  }
</script>

<ExportForm
  {desk}
  {close}
  purpose="assets"
  submitLabel={t('makeZip')}
  task={chosen.length > 0 ? assetsTask(chosen) : undefined}
>
  <div>
    <label style:height="{ROW_HEIGHT}px">
      <input
        type="checkbox"
        checked={chosen.length === paths.length}
        indeterminate={chosen.length > 0 && chosen.length < paths.length}
        onchange={(event) => choose(paths, event.currentTarget.checked)}
      />
      <b>{t('chosen', { count: chosen.length, total: paths.length })}</b>
    </label>
    <VList
      data={paths}
      getKey={(path: string) => path}
      style="height: {Math.min(paths.length, ROWS_SHOWN) * ROW_HEIGHT}px"
    >
      {#snippet children(path: string)}
        <label style:height="{ROW_HEIGHT}px" title={path}>
          <input
            type="checkbox"
            checked={!skipped.has(path)}
            onchange={(event) => choose([path], event.currentTarget.checked)}
          />
          <span>{path.replace(/^.*?assets\//, '')}</span>
        </label>
      {/snippet}
    </VList>
  </div>
</ExportForm>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 0 4px;
  }

  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>

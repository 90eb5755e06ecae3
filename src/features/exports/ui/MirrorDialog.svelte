<script lang="ts">
  import { untrack } from 'svelte';
  import type { Notebook } from '../../../kernel/notebooks';
  import type { Desk } from './desk';
  import ExportForm from './ExportForm.svelte';
  import { t } from './strings';
  import { mirrorTask, verifyTask } from './tasks';

  interface Props {
    desk: Desk;
    notebooks: Notebook[];
    initial: Notebook;
    close: () => void;
  }

  const { desk, notebooks, initial, close }: Props = $props();

  let notebook = $state.raw(untrack(() => initial));
  let verify = $state(false);
</script>

<ExportForm
  {desk}
  {close}
  purpose="mirror {notebook.id}"
  submitLabel={t(verify ? 'verify' : 'update')}
  task={verify ? verifyTask(notebook.id) : mirrorTask(notebook)}
>
  <p class="archivist-muted">{t(desk.pickFolder ? 'aboutMirror' : 'aboutMirrorZip')}</p>
  <label class="notebook">
    {t('notebook')}
    <select class="b3-select fn__block" bind:value={notebook}>
      {#each notebooks as choice (choice.id)}<option value={choice}>{choice.name}</option>{/each}
    </select>
  </label>
  {#snippet options()}
    <label class="verify"><input type="checkbox" bind:checked={verify} />{t('onlyVerify')}</label>
  {/snippet}
</ExportForm>

<style>
  .notebook {
    display: grid;
    gap: 4px;
  }

  .verify {
    display: flex;
    align-items: center;
    gap: 8px;
  }
</style>

<script lang="ts">
  import PathDialog from './PathDialog.svelte';
  import { type Starter, STARTERS } from './starters';
  import { t } from './strings';

  interface Props {
    path: string;
    create: (path: string, text: string) => Promise<unknown>;
    close: () => void;
  }

  const { path, create, close }: Props = $props();

  let starter = $state<Starter>('blank');
</script>

<PathDialog {path} submitLabel={t('create')} submit={(chosen: string) => create(chosen, STARTERS[starter]())} {close}>
  <label>
    <span class="archivist-muted">{t('startFrom')}</span>
    <select class="b3-select fn__block" bind:value={starter}>
      {#each Object.keys(STARTERS) as Starter[] as key (key)}<option value={key}>{t(`starter.${key}`)}</option>{/each}
    </select>
  </label>
</PathDialog>

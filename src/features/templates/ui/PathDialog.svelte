<!-- @component Asks for a name and a folder, and for whatever else its children ask. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Form from '../../../ui/Form.svelte';
  import { useHost } from '../../../ui/host';
  import { nameOf } from '../paths';
  import { listPaths } from '../store';
  import { Latest } from './latest.svelte';
  import { rowsOf } from './rows';
  import { t } from './strings';

  interface Props {
    /** What the fields begin with. */
    path: string;
    submitLabel: string;
    disabled?: boolean;
    submit: (path: string) => Promise<unknown>;
    close: () => void;
    children?: Snippet;
  }

  const { path, submitLabel, disabled = false, submit, close, children }: Props = $props();

  const id = $props.id();
  const { kernel } = useHost().context;
  const rows = new Latest(() => async () => rowsOf(await listPaths(kernel), () => true));

  let name = $derived(nameOf(path));
  let folder = $derived(path.split('/').slice(0, -1).join('/'));
  const chosen = $derived(`${folder.trim()}/${name}`.replace(/^[\\/]+/, ''));
</script>

<Form {submitLabel} disabled={disabled || name.trim() === ''} submit={() => submit(chosen)} {close}>
  <label>
    <span class="archivist-muted">{t('name')}</span>
    <input class="b3-text-field fn__block" type="text" bind:value={name} />
  </label>
  <label>
    <span class="archivist-muted">{t('folder')}</span>
    <input class="b3-text-field fn__block" type="text" list={id} placeholder={t('folderHint')} bind:value={folder} />
  </label>
  <datalist {id}>
    {#each rows.value?.filter((row) => row.isFolder) ?? [] as row (row.path)}<option value={row.path}></option>{/each}
  </datalist>
  {@render children?.()}
</Form>

<script lang="ts">
  import { type OpenDocument, useHost } from '../../../ui/host';
  import { announce } from '../../../ui/perform';
  import { saveDocAsTemplate } from '../actions';
  import { nameOf } from '../paths';
  import DocumentChooser from './DocumentChooser.svelte';
  import PathDialog from './PathDialog.svelte';
  import { t, worded } from './strings';

  interface Props {
    source: OpenDocument | undefined;
    onsaved?: (path: string) => void;
    close: () => void;
  }

  const { source, onsaved, close }: Props = $props();

  const host = useHost();
  let chosen = $derived(source);

  async function submit(name: string): Promise<void> {
    const outcome = await worded(saveDocAsTemplate.run(host.context, { id: chosen?.id ?? '', name }));
    announce(host, outcome, t('created', { name: nameOf(outcome.relativePath) }));
    onsaved?.(outcome.relativePath);
  }
</script>

<PathDialog
  path={chosen?.title.replace(/[\\/:*?"<>|]/g, '-') ?? ''}
  submitLabel={t('save')}
  disabled={!chosen}
  {submit}
  {close}
>
  <div>
    <span class="archivist-muted">{t('document')}</span>
    <DocumentChooser label={t('document')} bind:chosen />
  </div>
</PathDialog>

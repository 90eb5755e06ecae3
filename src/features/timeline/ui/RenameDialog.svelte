<script lang="ts">
  import Form from '../../../ui/Form.svelte';
  import { useHost } from '../../../ui/host';
  import { announce } from '../../../ui/perform';
  import { renameNode } from '../actions';
  import { t } from './strings';

  interface Props {
    tag: string;
    documentId: string;
    name: string;
    close: () => void;
  }

  const { tag, documentId, name: oldName, close }: Props = $props();

  const host = useHost();
  let name = $derived(oldName);

  async function submit(): Promise<void> {
    if (name !== oldName)
      announce(host, await renameNode.run(host.context, { tag, documentId, name }), t('renamed', { name }));
  }
</script>

<Form submitLabel={t('rename')} disabled={name.trim() === ''} {submit} {close}>
  <input class="b3-text-field fn__block" type="text" maxlength="1000" aria-label={t('name')} bind:value={name} />
</Form>

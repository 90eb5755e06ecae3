<script lang="ts">
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { useHost } from '../../../ui/host';
  import { perform } from '../../../ui/perform';
  import { withWarnings } from '../../../ui/wording';
  import { restoreDeleted } from '../actions';
  import { t } from './strings';

  const { id, notebook, primary = false }: { id: string; notebook?: string; primary?: boolean } = $props();

  const host = useHost();

  async function note(): Promise<string> {
    const { plan, warnings } = await restoreDeleted.preview(host.context, { id, notebook });
    const { documents } = plan.result;
    return withWarnings(
      t('restoreNote', { title: documents[0]?.title ?? '', count: documents.length, others: documents.length - 1 }),
      warnings,
    );
  }

  const restore = (): Promise<unknown> =>
    perform(host, restoreDeleted.run(host.context, { id, notebook }), ({ documents }) =>
      t('restored', { count: documents.length }),
    );
</script>

<ConfirmButton class={['b3-button', { 'b3-button--outline': !primary }]} {note} onconfirm={restore}>
  {t('restore')}
</ConfirmButton>

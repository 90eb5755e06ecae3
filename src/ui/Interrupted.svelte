<!-- @component Offers the way back from each operation that a crash cut off. Every panel shows it at its top. -->
<script lang="ts">
  import { findInterrupted, type OperationSummary } from '../journal/operations';
  import ConfirmButton from './ConfirmButton.svelte';
  import { useHost } from './host';
  import { t } from './i18n';
  import Icon from './Icon.svelte';
  import { undo } from './perform';

  const host = useHost();

  let operations = $state.raw<OperationSummary[]>([]);

  function look(): void {
    // If the kernel is down, the panel below says so.
    findInterrupted(host.context.kernel).then(
      (found) => (operations = found),
      () => undefined,
    );
  }

  look();
  $effect(() => host.on('recorded', look));
</script>

{#each operations as { operationId, subject, summary } (operationId)}
  <div class="archivist-banner" role="alert">
    <Icon name="TriangleAlert" />
    <span>{t('interrupted', { subject: subject ?? summary })}</span>
    <ConfirmButton
      class="b3-button b3-button--outline"
      note={() => t('rollBackNote')}
      onconfirm={() => undo(host, operationId)}
    >
      {t('rollBack')}
    </ConfirmButton>
  </div>
{/each}

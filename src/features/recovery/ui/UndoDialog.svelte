<script lang="ts">
  import type { OperationSummary } from '../../../journal/operations';
  import { formatMoment } from '../../../ui/dates';
  import Form from '../../../ui/Form.svelte';
  import { useHost } from '../../../ui/host';
  import { describeCaller, describeOperation } from '../../../ui/operations';
  import { undo } from '../../../ui/perform';
  import { t } from './strings';

  const { operation, close }: { operation: OperationSummary; close: () => void } = $props();

  const host = useHost();
</script>

<Form submitLabel={t('undo')} submit={() => undo(host, operation.operationId)} {close}>
  <p class="ft__breakword">{describeOperation(operation)}</p>
  <p class="archivist-muted">{formatMoment(operation.created)} · {describeCaller(operation)}</p>
</Form>

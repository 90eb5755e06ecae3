<script lang="ts">
  import { EXTRACTION_FOLDER } from '../extract';
  import type { Desk } from './desk';
  import ExportForm from './ExportForm.svelte';
  import { t } from './strings';
  import { extractTask } from './tasks';

  const { desk, id, title, close }: { desk: Desk; id: string; title: string; close: () => void } = $props();
</script>

<ExportForm
  {desk}
  {close}
  purpose="extract"
  defaultFolder={EXTRACTION_FOLDER}
  submitLabel={t('extractShort')}
  task={extractTask(id)}
>
  <p>{t('aboutExtract', { title })}</p>
</ExportForm>

<script lang="ts">
  import { t } from './i18n';
  import Placeholder from './Placeholder.svelte';
  import { describeError } from './wording';

  const { error, onretry }: { error: unknown; onretry: () => void } = $props();
</script>

<Placeholder icon="TriangleAlert" text={describeError(error)}>
  <button type="button" class="b3-button b3-button--outline" onclick={onretry}>{t('retry')}</button>
</Placeholder>

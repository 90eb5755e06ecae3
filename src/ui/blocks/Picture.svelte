<script lang="ts">
  import { useHost } from '../host';
  import { t } from '../i18n';
  import { mediaUrl } from './safe';

  const { source, alt }: { source: string; alt: string } = $props();

  const host = useHost();
  const url = $derived(mediaUrl(source, host.context.kernel.url));
  let failedUrl = $state<string>();
</script>

{#if url && url !== failedUrl}
  <img src={url} {alt} title={source} loading="lazy" referrerpolicy="no-referrer" onerror={() => (failedUrl = url)} />
{:else}
  <span class="archivist-badge">{t('missingImage', { source })}</span>
{/if}

<style>
  img {
    max-width: min(100%, 420px);
    max-height: 240px;
    vertical-align: middle;
  }

  span {
    white-space: normal;
  }
</style>

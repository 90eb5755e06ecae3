<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import type { Bytes } from '../../common/bytes';
  import type { AssetChange } from '../../restore/changes';
  import { t } from '../i18n';
  import { formatSize } from '../sizes';

  const { change }: { change: AssetChange } = $props();

  const isImage = $derived(/\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i.test(change.path));

  /** From the bytes that were compared, since the browser may have either file cached under its address. */
  function show(bytes: Bytes): Attachment<HTMLImageElement> {
    return (image) => {
      const url = URL.createObjectURL(new Blob([bytes], { type: /\.svg$/i.test(change.path) ? 'image/svg+xml' : '' }));
      image.src = url;
      return () => URL.revokeObjectURL(url);
    };
  }
</script>

{#snippet side(label: string, bytes: Bytes | undefined)}
  <figure>
    {#if bytes && isImage}<img alt={label} {@attach show(bytes)} />{/if}
    <figcaption class="archivist-muted">{label} · {bytes ? formatSize(bytes.length) : t('fileGone')}</figcaption>
  </figure>
{/snippet}

<div>{@render side(t('before'), change.was)}{@render side(t('after'), change.now)}</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: end;
  }

  figure {
    margin: 8px 12px;
  }

  img {
    max-width: 100%;
    max-height: 220px;
  }
</style>

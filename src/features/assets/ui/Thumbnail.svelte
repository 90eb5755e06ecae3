<!-- @component A file's picture, or a sign for its type. With `full`, the whole image or a player. -->
<script lang="ts">
  import { webdavRoute } from '../../../kernel/webdav';
  import { useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import { partsOf } from '../names';
  import type { Item } from './items';

  const { item, full = false }: { item: Item; full?: boolean } = $props();

  const { kernel } = useHost().context;

  const url = $derived.by(() => {
    const { path, asset, updated } = item;
    if (!asset) return undefined;
    const route = webdavRoute(`data/${path}`);
    // SiYuan's own route misses some notebooks' folders, and refuses a name with two dots in a row.
    if (path !== asset.linkPath || path.includes('..')) return kernel.url + route;
    return `${kernel.url}${route.slice('/webdav/data'.length)}?t=${updated}${full ? '' : '&style=thumb'}`;
  });
  let failedUrl = $state<string>();
  const type = $derived(url === failedUrl ? undefined : item.type);
  const onerror = (): unknown => (failedUrl = url);
</script>

<span class={['thumbnail', { full }]}>
  {#if type === 'image'}
    <img src={url} alt="" loading="lazy" decoding="async" {onerror} />
  {:else if full && (type === 'video' || type === 'audio')}
    <svelte:element this={type} src={url} controls preload="metadata" aria-label={item.name} {onerror} />
  {:else}
    <Icon name={item.asset ? 'File' : 'TriangleAlert'} />
    <span class="archivist-muted">{partsOf(item.name).extension.slice(1).toUpperCase()}</span>
  {/if}
</span>

<style>
  .thumbnail {
    display: flex;
    flex: none;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 4px;
    width: var(--thumbnail-width, 100%);
    height: var(--thumbnail-height);
    overflow: hidden;
    border-radius: var(--b3-border-radius);
    background: var(--b3-theme-surface);
    color: var(--b3-theme-on-surface);
  }

  .thumbnail > span {
    display: var(--thumbnail-label, block);
  }

  img {
    width: 100%;
    height: 100%;
    object-fit: cover;
  }

  .full {
    min-height: 72px;
  }

  .full > :global(:is(img, video)) {
    width: 100%;
    height: auto;
    max-height: 220px;
    object-fit: scale-down;
  }
</style>

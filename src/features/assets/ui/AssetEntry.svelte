<script lang="ts">
  import { folderOf } from '../../../kernel/paths';
  import { currentLanguage } from '../../../ui/i18n';
  import { formatSize } from '../../../ui/sizes';
  import type { Item } from './items';
  import { t } from './strings';
  import Thumbnail from './Thumbnail.svelte';

  interface Props {
    item: Item;
    notebookNames: ReadonlyMap<string, string>;
    tile: boolean;
    ticked: boolean;
    open: boolean;
    ontick: (asRange: boolean) => void;
    onopen: (event: MouseEvent) => unknown;
    onkeydown: (event: KeyboardEvent) => unknown;
  }

  const STATUSES = { unused: 'modified', missing: 'removed', kept: 'moved' };

  const { item, notebookNames, tile, ticked, open, ontick, onopen, onkeydown }: Props = $props();

  const whereabouts = $derived.by(() => {
    const [first] = item.places;
    const folder = folderOf(item.path).replace(/^[^/]+/, (top) => notebookNames.get(top) ?? top);
    const uses =
      first &&
      (item.places.length > 1 ? t('andMore', { title: first.title, count: item.places.length - 1 }) : first.title);
    return [folder !== 'assets' && `${folder}/`, uses].filter(Boolean).join(' · ');
  });
</script>

<div class={['archivist-asset', { tile, open }]}>
  <input
    type="checkbox"
    checked={ticked}
    aria-label={t('tick', { name: item.name })}
    onclick={(event) => ontick(event.shiftKey)}
    {onkeydown}
  />
  <button type="button" data-path={item.path} aria-current={open} title={item.path} onclick={onopen} {onkeydown}>
    <Thumbnail {item} />
    <span class="words">
      <span class="fn__ellipsis">{item.name}</span>
      {#if !tile && whereabouts}<span class="archivist-muted fn__ellipsis">{whereabouts}</span>{/if}
    </span>
    {#if item.state !== 'used'}
      <span class="archivist-badge" data-status={STATUSES[item.state]}>{t(`state.${item.state}`)}</span>
    {/if}
    {#if item.asset}
      <span class="date archivist-muted">{new Date(item.updated * 1000).toLocaleDateString(currentLanguage())}</span>
      <span class="size archivist-muted">{formatSize(item.size)}</span>
    {/if}
  </button>
</div>

<style>
  .archivist-asset {
    --thumbnail-width: 34px;
    --thumbnail-height: 34px;
    --thumbnail-label: none;
    position: relative;
    display: flex;
    align-items: center;
    gap: 4px;
    padding-left: 12px;
  }

  .archivist-asset:hover {
    background: var(--b3-list-hover);
  }

  .archivist-asset.open {
    background: var(--b3-theme-primary-lightest);
  }

  button {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 10px;
    min-width: 0;
    height: 46px;
    padding: 0 12px 0 6px;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
    cursor: pointer;
  }

  .words {
    display: grid;
    flex: 1;
    min-width: 0;
    line-height: 1.3;
  }

  .date,
  .size {
    flex: none;
    min-width: 62px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .tile {
    --thumbnail-width: 100%;
    --thumbnail-height: 110px;
    --thumbnail-label: block;
    padding: 0;
    border-radius: var(--b3-border-radius);
  }

  .tile button {
    flex-direction: column;
    align-items: stretch;
    gap: 2px;
    height: 164px;
    padding: 6px;
    font-size: 12px;
  }

  .tile .words {
    flex: none;
    margin-top: 3px;
  }

  .tile input,
  .tile .archivist-badge {
    position: absolute;
    top: 12px;
  }

  .tile input {
    left: 12px;
  }

  .tile .archivist-badge {
    right: 12px;
  }

  .tile .size {
    text-align: left;
  }

  .tile .date {
    display: none;
  }

  @container (width < 560px) {
    .date {
      display: none;
    }
  }
</style>

<!-- @component The templates in their folders. It is one stop for Tab, and the arrow keys move within it. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { VList, type VListHandle } from 'virtua/svelte';
  import Icon from '../../../ui/Icon.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import type { Library } from './library.svelte';
  import { type Row, rowsOf } from './rows';
  import { t } from './strings';

  interface Props {
    library: Library;
    paths: readonly string[];
    selected: string | undefined;
    isUnsaved: (path: string) => boolean;
    onselect: (path: string) => void;
    onrename: (folder: string) => void;
  }

  const { library, paths, selected, isUnsaved, onselect, onrename }: Props = $props();

  const closed = new SvelteSet<string>();
  const isOpen = (folder: string): boolean => library.searching || !closed.has(folder);
  const rows = $derived(rowsOf(paths, isOpen));

  let list = $state.raw<VListHandle>();
  let cursor = $derived(selected);
  /** Set by the keyboard, whose next row may not be drawn yet. */
  let toFocus = $state<string>();
  const at = $derived(
    Math.max(
      0,
      rows.findIndex(({ path }) => path === cursor),
    ),
  );

  $effect(() => list?.scrollToIndex(at, { align: 'nearest' }));

  function press({ path, isFolder }: Row): void {
    cursor = path;
    if (!isFolder) onselect(path);
    else if (!closed.delete(path)) closed.add(path);
  }

  function onkeydown(event: KeyboardEvent, row: Row, index: number): void {
    const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (next !== undefined) toFocus = cursor = (rows[next] ?? row).path;
    else if (row.isFolder && event.key === (isOpen(row.path) ? 'ArrowLeft' : 'ArrowRight')) press(row);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function takeFocus(button: HTMLElement, path: string): void {
    if (toFocus !== path) return;
    button.focus({ preventScroll: true });
    toFocus = undefined;
  }
</script>

<VList
  bind:this={list}
  data={rows}
  getKey={(row: Row) => row.path}
  keepMounted={[at]}
  role="group"
  aria-label={t('templates')}
>
  {#snippet children(row: Row, index: number)}
    {const tabindex = $derived(index === at ? 0 : -1)}
    <div class={['archivist-template', { selected: row.path === selected }]}>
      <button
        type="button"
        class="open"
        style:padding-left="{6 + 16 * row.depth}px"
        title={row.path}
        {tabindex}
        aria-current={row.path === selected}
        aria-expanded={row.isFolder ? isOpen(row.path) : undefined}
        onclick={() => press(row)}
        onkeydown={(event) => onkeydown(event, row, index)}
        {@attach (button: HTMLElement) => takeFocus(button, row.path)}
      >
        <Icon name={!row.isFolder ? 'File' : isOpen(row.path) ? 'Down' : 'Right'} />
        <span class="fn__ellipsis name">{row.name}</span>
        {#if row.depth === 0 && library.isPackaged(row.path)}
          <span class="archivist-badge" data-status="moved">{t('marketplace')}</span>
        {:else if isUnsaved(row.path)}
          <span class="archivist-badge" data-status="modified">{t('unsaved')}</span>
        {/if}
      </button>
      {#if row.isFolder}
        <span class="more">
          <IconButton icon="Edit" label={t('renameFolder')} {tabindex} onclick={() => onrename(row.path)} />
        </span>
      {/if}
    </div>
  {/snippet}
</VList>

<style>
  .archivist-template {
    display: flex;
    margin: 0 6px;
    border-radius: var(--b3-border-radius);
  }

  .archivist-template:hover,
  .selected {
    background: var(--b3-list-hover);
  }

  .open {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 6px;
    min-width: 0;
    height: 28px;
    border: 0;
    border-radius: inherit;
    background: none;
    color: var(--b3-theme-on-surface);
    font: inherit;
    cursor: pointer;
  }

  .name {
    color: var(--b3-theme-on-background);
  }

  .more {
    display: flex;
    align-items: center;
  }

  @media (hover: hover) {
    .archivist-template:not(:hover, :focus-within) .more {
      opacity: 0;
    }
  }
</style>

<!-- @component How a version looks in a list. It needs no kernel, so the MCP App shows it too. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatMoment, formatTime } from '../../../ui/dates';
  import Icon from '../../../ui/Icon.svelte';
  import type { Source, Version } from '../../../versions/version';
  import { kindOf } from './strings';

  interface Props {
    version: Version;
    title?: string;
    /** How far it is from its neighbour, in words. */
    size?: string;
    /** The operation that it was saved before. */
    cause?: { description: string; caller?: string; byAgent: boolean };
    selected?: boolean;
    /** Absent where there is nothing to compare it with. */
    onopen?: () => void;
    actions?: Snippet<[name: string]>;
  }

  const ICONS: Record<Source, string> = {
    named: 'Bookmark',
    sisyphus: 'Bookmark',
    tagged: 'Tag',
    snapshot: 'Camera',
    history: 'History',
    operation: 'Undo',
  };

  const { version, title, size, cause, selected = false, onopen, actions }: Props = $props();

  const { name, source, scope, created } = $derived(version);
</script>

<div class={['archivist-version', { selected, named: name !== undefined }]}>
  <button
    type="button"
    class="open"
    aria-current={selected}
    title={[formatMoment(created), cause?.description].filter(Boolean).join('\n')}
    disabled={!onopen}
    onclick={onopen}
  >
    <Icon
      name={cause?.byAgent ? 'Sparkles' : scope === 'global' && source !== 'tagged' ? 'Workspace' : ICONS[source]}
    />
    <span class="name fn__ellipsis">{name ?? title ?? kindOf(version)}</span>
    <span class="facts archivist-muted fn__ellipsis">
      {[formatTime(created), size, name !== undefined && kindOf(version), cause?.caller].filter(Boolean).join(' · ')}
    </span>
  </button>
  {#if actions && name !== undefined}
    <div class="actions">{@render actions(name)}</div>
  {/if}
</div>

<style>
  .archivist-version {
    display: flex;
    align-items: center;
    margin: 1px 6px;
    border-radius: var(--b3-border-radius);
  }

  .archivist-version:hover,
  .selected {
    background: var(--b3-list-hover);
  }

  .open {
    display: grid;
    flex: 1;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 0 8px;
    min-width: 0;
    padding: 4px 6px;
    border: 0;
    border-radius: inherit;
    background: none;
    color: var(--b3-theme-on-surface);
    font: inherit;
    text-align: start;
    cursor: pointer;
  }

  .open:disabled {
    cursor: default;
  }

  .named .open {
    color: var(--b3-theme-primary);
  }

  .name {
    color: var(--b3-theme-on-background);
  }

  .named .name {
    font-weight: 600;
  }

  .facts {
    grid-column: 2;
  }

  .actions {
    display: flex;
    padding-right: 2px;
  }

  @media (hover: hover) {
    .archivist-version:not(:hover, :has(:focus-visible), :has(.actions:focus-within)) .actions {
      width: 0;
      opacity: 0;
      overflow: hidden;
    }
  }
</style>

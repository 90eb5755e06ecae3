<script lang="ts">
  import { contentOf } from '../../blocks/content';
  import type { Change } from '../../blocks/diff';
  import { isContainer } from '../../blocks/node';
  import Rendered from '../blocks/Rendered.svelte';
  import { t } from '../i18n';
  import { wrappedCount } from './describe';
  import Details from './Details.svelte';
  import type { Layout } from './rows';

  const { change, layout }: { change: Change; layout: Layout } = $props();

  /** What a container holds is not part of its own change, so a glimpse will do. */
  const GLIMPSE = 2;

  const { status, old, current } = $derived(change);

  /** Whether both states can be drawn as one. A formula, a tick or another type needs its own picture. */
  function interleaves({ old, current }: Change): boolean {
    if (!old || !current) return false;
    if (!old.parent) return true;
    const sameLook =
      JSON.stringify(contentOf(old.block).settings) === JSON.stringify(contentOf(current.block).settings);
    if (old.block.Type !== current.block.Type || old.block.Type === 'NodeMathBlock') return false;
    return sameLook || !isContainer(old.block);
  }
</script>

{#if status === 'moved' && current}
  <Rendered entry={current} leaves={GLIMPSE} />
{:else if old && current}
  {const pair = $derived({ old: old.block, current: current.block })}
  {const leaves = $derived(old.twin ? GLIMPSE : undefined)}
  {#if layout === 'unified' && interleaves(change)}
    <Rendered entry={current} marking={{ ...pair, shown: 'both' }} {leaves} />
  {:else}
    <div class={layout}>
      <div class="side" data-status="removed" data-sign="−" role="group" aria-label={t('before')}>
        <Rendered entry={old} marking={{ ...pair, shown: 'old' }} {leaves} />
      </div>
      <div class="side" data-status="added" data-sign="+" role="group" aria-label={t('after')}>
        <Rendered entry={current} marking={{ ...pair, shown: 'current' }} {leaves} />
      </div>
    </div>
  {/if}
  <Details {...pair} />
{:else}
  {const entry = $derived(old ?? current)}
  <div class={layout}>
    <div class={['side', { whole: wrappedCount(change) === 0, right: !old }]} data-sign={old ? '−' : '+'}>
      {#if entry}<Rendered {entry} />{/if}
    </div>
  </div>
{/if}

<style>
  .split {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }

  .split > :is(.side + .side, .right) {
    grid-column: 2;
    border-left: 1px solid var(--b3-border-color);
  }

  .side {
    position: relative;
    padding-left: 14px;
  }

  .side::before {
    content: attr(data-sign);
    position: absolute;
    top: 11px;
    left: 9px;
    color: var(--archivist-ink);
    font-weight: 600;
  }

  .whole {
    background: color-mix(in srgb, var(--archivist-tint) 30%, transparent);
  }
</style>

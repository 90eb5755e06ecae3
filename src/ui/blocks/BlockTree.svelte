<script lang="ts">
  import { contentOf } from '../../blocks/content';
  import { type Block, childBlocks, isContainer, ORDERED_LIST, roleOf } from '../../blocks/node';
  import Icon from '../Icon.svelte';
  import Leaf from './Leaf.svelte';
  import type { Marking } from './marking';
  import { typeName } from './names';
  import { safeStyle } from './safe';

  const { root, marking }: { root: Block; marking?: Marking } = $props();
</script>

{#snippet inner(block: Block)}
  {#each childBlocks(block) as child, index (index)}{@render tree(child)}{/each}
{/snippet}

{#snippet tree(block: Block)}
  {#if !isContainer(block)}
    <Leaf {block} marking={block === marking?.old || block === marking?.current ? marking : undefined} />
  {:else}
    {const { settings, attributes } = $derived(contentOf(block))}
    {const role = $derived(roleOf(block))}
    {const style = $derived(safeStyle(attributes.style))}
    {#if role === 'list' || role === 'mindmap'}
      <div data-node-id="" class="list" {style}>
        {@render inner(block)}
        <div class="protyle-attr"></div>
      </div>
    {:else if role === 'item' || role === 'topic'}
      {const numbered = $derived(block.ListData?.Typ === ORDERED_LIST)}
      {const done = $derived(settings.task !== undefined && settings.task !== 'open')}
      <div
        data-node-id=""
        class={['li', { 'protyle-task--done': done }]}
        data-subtype={settings.task ? 't' : numbered ? 'o' : 'u'}
        {style}
      >
        <div class={['protyle-action', { 'protyle-action--task': settings.task, 'protyle-action--order': numbered }]}>
          {#if numbered}{block.ListData?.Num ?? 1}.{:else}<Icon
              name={settings.task ? (done ? 'Check' : 'Uncheck') : 'Dot'}
            />{/if}
        </div>
        {@render inner(block)}
        <div class="protyle-attr"></div>
      </div>
    {:else if block.Type === 'NodeCallout'}
      <div data-node-id="" class="callout" data-subtype={block.CalloutType} {style}>
        <div class="callout-info">
          <span class="callout-icon">{block.CalloutIconType ? '' : block.CalloutIcon}</span>
          <span class="callout-title">{block.CalloutTitle ?? block.CalloutType}</span>
        </div>
        <div class="callout-content">{@render inner(block)}</div>
      </div>
    {:else if block.Type === 'NodeBlockquote'}
      <div data-node-id="" class="bq" {style}>{@render inner(block)}</div>
    {:else if block.Type === 'NodeSuperBlock'}
      <div data-node-id="" class="sb frame" data-sb-layout={settings.layout} {style}>{@render inner(block)}</div>
    {:else if role === 'tab'}
      <div class="frame">
        <span class="archivist-badge">{block.TabItemTitle ?? typeName(block.Type)}</span>
        {@render inner(block)}
      </div>
    {:else}
      {@render inner(block)}
    {/if}
  {/if}
{/snippet}

{@render tree(root)}

<style>
  .frame {
    margin: 4px 0;
    padding: 4px;
    border-radius: var(--b3-border-radius);
    outline: 1px dashed var(--b3-border-color);
  }
</style>

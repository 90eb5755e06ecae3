<!-- @component Just enough of an editor to make changes with: plain paragraphs can be typed in, and blocks deleted. -->
<script lang="ts">
  import { textOf } from '../../src/blocks/content';
  import { serializeDocument, titleOf } from '../../src/blocks/document';
  import { type Block, childBlocks } from '../../src/blocks/node';
  import { blockHistoryView } from '../../src/features/timeline/ui/view';
  import { type LiveDocument, readDocument } from '../../src/kernel/documents';
  import { writeFile } from '../../src/kernel/files';
  import BlockTree from '../../src/ui/blocks/BlockTree.svelte';
  import IconButton from '../../src/ui/IconButton.svelte';
  import { edited, p, replace } from '../build-blocks';
  import type { DemoHost } from './host.svelte';

  const { host, documentId }: { host: DemoHost; documentId: string } = $props();

  let live = $state.raw<LiveDocument>();

  async function load(): Promise<void> {
    live = await readDocument(host.context.kernel, documentId).catch(() => undefined);
  }

  async function change(block: Block, ...replacements: Block[]): Promise<void> {
    if (!live) return;
    await writeFile(host.context.kernel, live.path, serializeDocument(replace(live.root, block.ID, ...replacements)));
    await load();
    host.events.emit('edited', documentId);
  }

  $effect(() => {
    void load();
    return host.on('recorded', load);
  });
</script>

{#if live}
  <div class="protyle-wysiwyg">
    <h1>{titleOf(live.root)}</h1>
    {#each childBlocks(live.root) as block (block.ID)}
      <div class="block" id={block.ID}>
        {#if block.Type === 'NodeParagraph' && block.Children?.every((child) => child.Type === 'NodeText')}
          <textarea
            aria-label="Paragraph"
            value={textOf(block)}
            onchange={(event) => change(block, edited(block, p(event.currentTarget.value)))}></textarea>
        {:else}
          <div><BlockTree root={block} /></div>
        {/if}
        <IconButton
          icon="History"
          label="Block history"
          onclick={() => host.showView(blockHistoryView, { id: block.ID })}
        />
        <IconButton icon="Trashcan" label="Delete this block" onclick={() => change(block)} />
      </div>
    {/each}
  </div>
{/if}

<style>
  .protyle-wysiwyg {
    padding: 8px 8px 48px 24px;
  }

  .block {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: center;
  }

  textarea {
    margin: 2px 0;
    padding: 4px;
    border: 1px dashed var(--b3-border-color);
    border-radius: 4px;
    background: none;
    color: inherit;
    font: inherit;
    resize: none;
    field-sizing: content;
  }
</style>

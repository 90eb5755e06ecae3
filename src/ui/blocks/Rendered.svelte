<!-- @component One block of a comparison, drawn as the editor draws it. A large subtree comes a part at a time. -->
<script lang="ts">
  import { textOf } from '../../blocks/content';
  import type { Entry } from '../../blocks/entry';
  import { PLAIN, type Run } from '../../blocks/inline';
  import type { Block } from '../../blocks/node';
  import { diffRuns } from '../../blocks/words';
  import { t } from '../i18n';
  import BlockTree from './BlockTree.svelte';
  import { excerptOf, inContext } from './excerpt';
  import Inline from './Inline.svelte';
  import { type Marking, piecesFor } from './marking';
  import More from './More.svelte';

  interface Props {
    entry: Entry;
    marking?: Marking;
    /** How many leaves to begin with. */
    leaves?: number;
  }

  const { entry, marking, leaves = 12 }: Props = $props();

  let extra = $state(0);
  const excerpt = $derived(excerptOf(entry.block, leaves + extra));
  const title = (root: Block = entry.block): Run[] => [{ text: textOf(root), format: PLAIN }];
</script>

<div class="protyle-wysiwyg archivist-rendered">
  {#if entry.parent}
    <BlockTree root={inContext(entry, excerpt.block)} {marking} />
    {#if excerpt.omitted > 0}
      <More label={t('moreBlocks', { count: excerpt.omitted })} onclick={() => (extra = 4 * extra + 50)} />
    {/if}
  {:else}
    <div data-node-id="" class="h1">
      <div spellcheck="false">
        <Inline pieces={piecesFor(diffRuns(title(marking?.old), title(marking?.current)), marking?.shown ?? 'both')} />
      </div>
    </div>
  {/if}
</div>

<style>
  div.archivist-rendered {
    min-width: 0;
    padding: 2px 8px;
    cursor: auto;
    user-select: text;
  }
</style>

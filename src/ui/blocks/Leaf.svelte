<script lang="ts">
  import { contentOf } from '../../blocks/content';
  import type { Block } from '../../blocks/node';
  import { diffRuns, unchanged } from '../../blocks/words';
  import { useHost } from '../host';
  import { t } from '../i18n';
  import Formula from './Formula.svelte';
  import Inline from './Inline.svelte';
  import { typeName } from './names';
  import { abridge, type Marking, piecesFor } from './marking';
  import More from './More.svelte';
  import { mediaUrl, safeStyle } from './safe';
  import Source from './Source.svelte';
  import Table from './Table.svelte';

  const LANGUAGES: Partial<Record<string, string>> = {
    NodeMathBlock: 'latex',
    NodeBlockQueryEmbed: 'sql',
    NodeHTMLBlock: 'html',
    NodeIFrame: 'html',
    NodeWidget: 'html',
  };

  const { block, marking }: { block: Block; marking?: Marking } = $props();

  const host = useHost();
  let unfolded = $state(false);
  const { type, settings, attributes, body } = $derived(contentOf(block));
  /** Bodies of two kinds have no words in common to mark. */
  const [old, current] = $derived.by(() => {
    const bodies = marking && ([contentOf(marking.old).body, contentOf(marking.current).body] as const);
    return bodies && bodies[0].kind === bodies[1].kind ? bodies : [body, body];
  });
  const shown = $derived(marking?.shown ?? 'both');
  const className = $derived(
    settings.level ? `h${settings.level}` : ({ NodeTable: 'table', NodeThematicBreak: 'hr' }[type] ?? 'p'),
  );
  const media = $derived(
    body.kind === 'source' && /^Node(Video|Audio)$/.test(type)
      ? mediaUrl(/\ssrc="([^"]*)"/.exec(body.text)?.[1] ?? '', host.context.kernel.url)
      : undefined,
  );
</script>

<!-- SiYuan's stylesheet needs `data-node-id` and `spellcheck`. The ID stays empty, so no editor mistakes it for its own. -->
<div data-node-id="" class={className} style={safeStyle(attributes.style)}>
  {#if old.kind === 'inline' && current.kind === 'inline'}
    {const whole = $derived(
      old === current ? unchanged(current.runs) : piecesFor(diffRuns(old.runs, current.runs), shown),
    )}
    {const { pieces, omitted } = $derived(unfolded ? { pieces: whole, omitted: 0 } : abridge(whole))}
    <div spellcheck="false"><Inline {pieces} /></div>
    {#if omitted > 0}<More label={t('moreCharacters', { count: omitted })} onclick={() => (unfolded = true)} />{/if}
  {:else if old.kind === 'table' && current.kind === 'table'}
    <Table old={old.rows} current={current.rows} {shown} />
  {:else if old.kind === 'source' && current.kind === 'source' && body.kind === 'source'}
    {#if type === 'NodeMathBlock'}<Formula tex={body.text} display />{/if}
    {#if media}<svelte:element
        this={type === 'NodeVideo' ? 'video' : 'audio'}
        src={media}
        controls
        preload="none"
      />{/if}
    {#if old.text !== current.text || (type !== 'NodeMathBlock' && !media)}
      <Source
        old={old.text}
        current={current.text}
        {shown}
        label={settings.language ?? settings.CustomBlockInfo ?? typeName(type)}
        language={settings.language ?? LANGUAGES[type] ?? ''}
      />
    {/if}
  {:else if type === 'NodeThematicBreak'}
    <div></div>
  {:else}
    <span class="archivist-badge">{typeName(type)} {settings.AttributeViewID}</span>
  {/if}
</div>

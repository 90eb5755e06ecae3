<!-- @component Code or any other source text: highlighted when it is alone, and line by line when it was edited. -->
<script lang="ts">
  import { diffLines } from '../../blocks/words';
  import { useHost } from '../host';
  import { t } from '../i18n';
  import Inline from './Inline.svelte';
  import { foldUnchanged, isShown, type Shown } from './marking';
  import More from './More.svelte';

  interface Props {
    old: string;
    current: string;
    shown: Shown;
    label: string;
    language: string;
  }

  const LINES_AT_A_TIME = 60;
  const SIGNS = { same: ' ', removed: '−', added: '+' } as const;

  const { old, current, shown, label, language }: Props = $props();

  const host = useHost();
  let limit = $state(LINES_AT_A_TIME);
  let unfolded = $state(false);

  const plainLines = $derived(old === current ? current.split('\n') : []);
  const lines = $derived.by(() => {
    const visible = old === current ? [] : diffLines(old, current).filter((line) => isShown(line.edit, shown));
    return unfolded ? visible : foldUnchanged(visible, (line) => line.edit !== 'same', 3);
  });
  const hidden = $derived(plainLines.length + lines.length - limit);

  function highlight(element: HTMLElement): void {
    const code = plainLines.slice(0, limit).join('\n');
    element.textContent = code;
    host.highlightCode(element, code, language);
  }
</script>

<div class="archivist-source">
  <div class="archivist-muted label">{label}</div>
  {#if old === current}
    <div class="line plain" {@attach highlight}></div>
  {/if}
  {#each lines.slice(0, limit) as line, index (index)}
    {#if typeof line === 'number'}
      <div><More label={t('unchangedLines', { count: line })} onclick={() => (unfolded = true)} /></div>
    {:else}
      <div class="line" data-status={line.edit} data-sign={SIGNS[line.edit]}><Inline pieces={line.pieces} /></div>
    {/if}
  {/each}
  {#if hidden > 0}<More label={t('moreLines', { count: hidden })} onclick={() => (limit *= 4)} />{/if}
</div>

<style>
  .archivist-source {
    padding: 4px 0 8px;
    border-radius: var(--b3-border-radius);
    background: var(--b3-protyle-code-background);
  }

  .label {
    padding: 2px 12px;
  }

  .line {
    position: relative;
    min-height: 1.6em;
    padding: 0 12px 0 26px;
    background: color-mix(in srgb, var(--archivist-tint) 45%, transparent);
    font: 85% / 1.6 var(--b3-font-family-code);
    font-variant-ligatures: none;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .line[data-status='same'],
  .plain {
    background: none;
  }

  .plain {
    padding-left: 12px;
  }

  .line::before {
    content: attr(data-sign);
    position: absolute;
    left: 10px;
  }
</style>

<!-- @component A template as SiYuan renders it for a document. It follows the text, unless that runs SQL or worse. -->
<script lang="ts">
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { describeError } from '../../../ui/wording';
  import type { Answers } from '../language/answers';
  import { farReachingFunctions, renderTemplate } from '../render';
  import { Latest } from './latest.svelte';
  import { platform } from './platform';
  import { sanitize } from './sanitize';
  import { reword, t } from './strings';

  interface Props {
    text: string;
    documentId: string | undefined;
    answers?: Answers;
  }

  const LULL = 150;

  const { text, documentId, answers = {} }: Props = $props();

  const host = useHost();
  const { kernel } = host.context;
  const { renders } = platform();

  /** A click allows the rendering of exactly this. */
  const inputs = $derived(JSON.stringify([text, documentId, answers]));
  let allowed = $state<string>();
  /** Stays in view while a tag is half typed. */
  let dom = $state<string>();

  const waitsFor = new Latest(() => {
    const [source, id, given] = JSON.parse(inputs) as [string, string | null, Answers];
    const clicked = allowed === inputs;
    if (!renders || !id) return undefined;
    return async (signal) => {
      const functions = clicked ? [] : await farReachingFunctions(kernel, source);
      if (functions.length > 0) return functions.slice(0, 5).join(', ');
      const rendered = await renderTemplate(kernel, source, { id, preview: true }, given).catch(reword);
      if (!signal.aborted) dom = rendered;
      return undefined;
    };
  }, LULL);

  function run(): void {
    [dom, waitsFor.value, allowed] = [undefined, undefined, inputs];
  }

  function show(element: HTMLElement): void {
    element.replaceChildren(sanitize(dom ?? '', kernel.url));
    for (const formula of element.querySelectorAll<HTMLElement>('.archivist-formula'))
      host.drawMath(formula, formula.textContent, formula.tagName === 'DIV');
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls, so the keyboard has to reach it.) -->
<div class="archivist-preview archivist-fill" role="region" aria-label={t('preview')} tabindex="0">
  {#if !renders}
    <Placeholder icon="Eye" text={t('needsSiyuan')} />
  {:else if !documentId}
    <Placeholder icon="File" text={t('needsDocument')} />
  {:else if waitsFor.value}
    <Placeholder icon="Database" text={t('previewWaits', { functions: waitsFor.value })}>
      <button type="button" class="b3-button b3-button--outline" onclick={run}>{t('runPreview')}</button>
    </Placeholder>
  {:else if dom !== undefined}
    {#if waitsFor.error}<div class="archivist-banner" role="status">{describeError(waitsFor.error)}</div>{/if}
    <div class={['protyle-wysiwyg archivist-rendered', { outdated: waitsFor.error }]} {@attach show}></div>
  {:else if waitsFor.error}
    <Failure error={waitsFor.error} onretry={waitsFor.refresh} />
  {:else}
    <Progress />
  {/if}
</div>

<style>
  .archivist-preview {
    overflow: auto;
    /* Whatever classes the template borrows, it cannot draw outside this box. */
    contain: paint;
  }

  div.archivist-rendered {
    padding: 8px 16px;
    cursor: auto;
    user-select: text;
  }

  .archivist-banner {
    position: sticky;
    top: 0;
    z-index: 3;
  }

  .outdated {
    opacity: 0.5;
  }

  /* SiYuan would open its popovers for these. */
  .archivist-rendered :global(:is(span[data-type], .protyle-action)) {
    pointer-events: none;
  }

  .archivist-rendered :global(.archivist-inert) {
    padding: 2px 6px;
    border-radius: var(--b3-border-radius);
    background: var(--b3-protyle-code-background);
    font: 85% / 1.6 var(--b3-font-family-code);
    white-space: pre-wrap;
  }
</style>

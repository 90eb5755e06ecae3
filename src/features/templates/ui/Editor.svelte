<!-- @component The text of a template, with its problems on their lines and listed below. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { describeError } from '../../../ui/wording';
  import { findProblems } from '../check';
  import type { TemplateEditor } from '../editor/index';
  import { severityOf, withLines } from '../language/problem';
  import type { Editing } from './editing.svelte';
  import { Latest } from './latest.svelte';
  import { platform } from './platform';
  import { describeProblem, help, t } from './strings';

  const MOST_SHOWN = 100;
  const LULL = 300;

  const { editing }: { editing: Editing } = $props();

  const { kernel } = useHost().context;
  let editor = $state.raw<TemplateEditor>();

  const chunk = new Latest(() => platform().loadEditor);
  const checked = new Latest(() => {
    const { text } = editing;
    return async () => ({ text, problems: withLines(text, await findProblems(kernel, text)) });
  }, LULL);
  const count = $derived(checked.value?.problems.length ?? 0);
  const problems = $derived(checked.value?.problems.slice(0, MOST_SHOWN) ?? []);
  const stale = $derived(checked.value?.text !== editing.text);

  function mount(element: HTMLElement): (() => void) | undefined {
    if (!chunk.value) return undefined;
    const mounted = new chunk.value.TemplateEditor(element, {
      text: untrack(() => editing.text),
      label: t('editor'),
      hint: t('editorHint'),
      help,
      onchange: (text) => editing.edit(text),
      onsave: () => void editing.save(),
    });
    editor = mounted;
    return () => mounted.destroy();
  }

  $effect(() => editor?.setText(editing.text));
  $effect(() => {
    const marks = problems.map((problem) => ({
      ...problem,
      severity: severityOf(problem),
      message: describeProblem(problem),
    }));
    editor?.showProblems(checked.value?.text ?? '', marks);
  });
</script>

<div class="archivist-fill" {@attach mount}>
  {#if chunk.error}<Failure error={chunk.error} onretry={chunk.refresh} />{:else if !chunk.value}<Progress />{/if}
</div>
<section class="archivist-problems" aria-label={t('problems')}>
  <div class="archivist-muted summary" role="status">
    {#if checked.error}
      {describeError(checked.error)}
    {:else if checked.value}
      {count > 0 ? t('problemCount', { count }) : t('noProblems')}
    {:else}
      {t('checking')}
    {/if}
  </div>
  {#each problems as problem, index (index)}
    {const severity = $derived(severityOf(problem))}
    <div class="problem" data-status={severity === 'error' ? 'removed' : 'modified'}>
      <button type="button" class="archivist-link-button visit" onclick={() => editor?.visit(problem)}>
        <span class="archivist-badge">
          <Icon name={severity === 'error' ? 'Close' : 'TriangleAlert'} />{t('line', { line: problem.line })}
        </span>
        {describeProblem(problem)}
      </button>
      {#if problem.fix !== undefined}
        <button
          type="button"
          class="b3-button b3-button--outline"
          title={problem.fix}
          disabled={stale}
          onclick={() => editor?.visit(problem, problem.fix)}
        >
          {t('fix')}
        </button>
      {/if}
    </div>
  {/each}
</section>

<style>
  .archivist-problems {
    flex: none;
    max-height: 30%;
    padding: 4px 6px;
    border-top: 1px solid var(--b3-border-color);
    overflow: auto;
  }

  .summary {
    padding: 2px 6px;
  }

  .problem {
    display: flex;
    align-items: center;
    gap: 8px;
    margin: 2px 0;
  }

  .visit {
    display: flex;
    flex: 1;
    align-items: start;
    gap: 8px;
    color: inherit;
    font-size: 13px;
    line-height: 20px;
    text-align: start;
    overflow-wrap: anywhere;
  }

  .archivist-badge {
    display: flex;
    align-items: center;
    gap: 4px;
    padding-block: 0;
  }

  .archivist-badge :global(svg) {
    width: 11px;
    height: 11px;
  }
</style>

<script lang="ts">
  import { onMount } from 'svelte';
  import { t as common } from '../../../ui/i18n';
  import { showError } from '../../../ui/perform';
  import type { Desk } from './desk';
  import { t } from './strings';
  import type { Report } from './tasks';

  const MOST_LINES = 200;

  const { report, desk, close }: { report: Report; desk: Desk; close: () => void } = $props();
  const { output } = $derived(report);

  async function handOver(): Promise<void> {
    if (output.kind === 'zip') await desk.download(output.name, output.content);
    else desk.reveal?.(output.path, output.kind);
  }

  onMount(() => {
    if (output.kind === 'zip') handOver().catch(showError);
  });
</script>

<div class="archivist">
  <div class="b3-dialog__content archivist-form">
    <p role="status">{report.summary}</p>
    <p class="archivist-muted">{output.kind === 'zip' ? output.name : output.path}</p>
    {#each report.notes.filter(({ lines }) => lines.length > 0) as { heading, lines } (heading)}
      <section>
        <div class="archivist-banner"><span>{heading}</span></div>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
        <ul tabindex="0" aria-label={heading}>
          {#each lines.slice(0, MOST_LINES) as line, index (index)}<li>{line}</li>{/each}
          {#if lines.length > MOST_LINES}<li>{t('more', { count: lines.length - MOST_LINES })}</li>{/if}
        </ul>
      </section>
    {/each}
  </div>
  <div class="b3-dialog__action">
    <button type="button" class="b3-button b3-button--cancel" onclick={close}>{common('close')}</button>
    <div class="fn__space"></div>
    <button
      type="button"
      class="b3-button"
      onclick={() => handOver().catch(showError)}
      {@attach (button: HTMLElement) => button.focus()}
    >
      {t(`open.${output.kind}`)}
    </button>
  </div>
</div>

<style>
  section {
    overflow: hidden;
    border: 1px solid var(--b3-border-color);
    border-radius: var(--b3-border-radius);
  }

  ul {
    max-height: 140px;
    margin: 0;
    padding: 8px 12px;
    overflow: auto;
    list-style: none;
  }
</style>

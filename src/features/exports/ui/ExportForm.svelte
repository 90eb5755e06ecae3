<!-- @component The inside of an export's dialog: where to, then progress, then the report. Closing it cancels the work. -->
<script lang="ts">
  import { onDestroy, type Snippet } from 'svelte';
  import { tolerate } from '../../../common/errors';
  import Form from '../../../ui/Form.svelte';
  import { useHost } from '../../../ui/host';
  import { showError } from '../../../ui/perform';
  import Progress from '../../../ui/Progress.svelte';
  import type { Desk } from './desk';
  import ExportReport from './ExportReport.svelte';
  import { readFolders, rememberFolder } from './folders';
  import { t } from './strings';
  import type { Report, Task } from './tasks';

  interface Props {
    desk: Desk;
    /** The folder is remembered under this name. */
    purpose: string;
    defaultFolder?: string;
    /** For a folder. A zip has its own. */
    submitLabel: string;
    /** Absent while there is nothing to export. */
    task: Task | undefined;
    close: () => void;
    children: Snippet;
    /** Further choices, which only a folder has. */
    options?: Snippet;
  }

  const { desk, purpose, defaultFolder = '', submitLabel, task, close, children, options }: Props = $props();

  const { context } = useHost();
  const cancellation = new AbortController();
  onDestroy(() => cancellation.abort());

  let remembered = $state.raw<Record<string, string>>({});
  if (context.local) readFolders(context.kernel).then((folders) => (remembered = folders), showError);
  let folder = $derived(remembered[purpose] ?? defaultFolder);
  let progress = $state.raw<{ done?: number; total?: number }>();
  let report = $state.raw<Report>();

  async function browse(): Promise<void> {
    folder = (await desk.pickFolder?.(context.local?.resolve(folder.trim() || '~') ?? '')) ?? folder;
  }

  async function submit(): Promise<boolean> {
    const chosen = context.local?.resolve(folder);
    const onProgress = (done: number, total: number): void => void (progress = { done, total });
    progress = {};
    try {
      report = await task?.({ ...context, signal: cancellation.signal, onProgress }, chosen);
      if (chosen)
        await rememberFolder(context.kernel, purpose, chosen).catch(tolerate('record_damaged', 'newer_format'));
    } finally {
      progress = undefined;
    }
    return false;
  }
</script>

{#if report}
  <ExportReport {report} {desk} {close} />
{:else}
  <Form
    submitLabel={context.local ? submitLabel : t('makeZip')}
    disabled={!task || (context.local !== undefined && folder.trim() === '')}
    {submit}
    {close}
  >
    <fieldset class="archivist-form" disabled={progress !== undefined}>
      {@render children()}
      {#if context.local}
        <div class="folder">
          <label>{t('folder')}<input class="b3-text-field" type="text" spellcheck="false" bind:value={folder} /></label>
          {#if desk.pickFolder}
            <button type="button" class="b3-button b3-button--outline" onclick={() => browse().catch(showError)}>
              {t('browse')}
            </button>
          {/if}
        </div>
        {@render options?.()}
      {/if}
    </fieldset>
    {#if progress}<Progress label={t('exporting')} {...progress} />{/if}
  </Form>
{/if}

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  .folder {
    display: flex;
    align-items: end;
    gap: 8px;
  }

  label {
    display: grid;
    flex: 1;
    gap: 4px;
  }

  input {
    width: 100%;
  }
</style>

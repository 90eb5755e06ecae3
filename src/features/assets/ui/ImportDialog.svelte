<!-- @component Compares a Markdown file's images with those of the document that was imported from it. -->
<script lang="ts">
  import { readDocument } from '../../../kernel/documents';
  import { flush } from '../../../kernel/system';
  import type { IndexedDocument } from '../../../references/documents';
  import { folded } from '../../../references/resolve';
  import Form from '../../../ui/Form.svelte';
  import { useHost } from '../../../ui/host';
  import { announce } from '../../../ui/perform';
  import { describeError } from '../../../ui/wording';
  import { checkImport, findPicked, type ImportCheck, imagesInMarkdown } from '../import-check';
  import { partsOf } from '../names';
  import { repairImport } from '../panel-actions';
  import FileButton from './FileButton.svelte';
  import { t } from './strings';

  interface Report extends ImportCheck {
    id: string;
    expected: string[];
    /** The picked file for each lost image that has one. */
    files: Map<string, File>;
  }

  const MOST_CHOICES = 100;

  const { documents, close }: { documents: (IndexedDocument & { notebookName: string })[]; close: () => void } =
    $props();

  const host = useHost();
  const { kernel } = host.context;

  let picked = $state.raw(new Map<string, File>());
  const sources = $derived([...picked.keys()].filter((path) => /\.(md|markdown)$/i.test(path)).sort());
  let source = $derived(sources[0] ?? '');
  // An import names a document after its file.
  let query = $derived(partsOf(source).stem);
  const choices = $derived.by(() => {
    const wanted = folded(query.trim());
    const named = documents
      .filter(({ title }) => folded(title).includes(wanted))
      .sort((a, b) => a.title.length - b.title.length);
    const open = documents.filter(({ id }) => id === host.openDocument()?.id);
    return [...new Set([...named.slice(0, MOST_CHOICES), ...open])];
  });
  let documentId = $derived(choices[0]?.id ?? '');

  let report = $state.raw<Report>();
  let error = $state.raw<unknown>();

  /** Adds to what was picked before, so that images can be picked after their Markdown file. */
  function pick(files: File[]): void {
    picked = new Map([...picked, ...files.map((file) => [file.webkitRelativePath || file.name, file] as const)]);
  }

  async function check(all: Map<string, File>, path: string, id: string): Promise<Report> {
    const expected = imagesInMarkdown((await all.get(path)?.text()) ?? '');
    await flush(kernel);
    const found = await checkImport(kernel, (await readDocument(kernel, id)).root, expected);
    const files = found.lost.flatMap(({ address }) => {
      const file = findPicked(all, path, address);
      return file ? [[address, file] as const] : [];
    });
    return { ...found, id, expected, files: new Map(files) };
  }

  $effect(() => {
    [report, error] = [undefined, undefined];
    if (!source || !documentId) return;
    let current = true;
    check(picked, source, documentId).then(
      (result) => current && (report = result),
      (cause: unknown) => current && (error = cause),
    );
    return () => (current = false);
  });

  async function submit(): Promise<void> {
    if (!report) return;
    const { id, expected, files } = report;
    const outcome = await repairImport.run(host.context, { id, expected, files });
    announce(host, outcome, t('repaired', { count: outcome.count }));
  }
</script>

<Form submitLabel={t('uploadLost')} disabled={!report?.files.size} {submit} {close}>
  <p>{t(picked.size > 0 && !source ? 'noMarkdown' : 'importHint')}</p>
  <div class="line">
    <FileButton icon="File" label={t('pickFiles')} onpick={pick} />
    <FileButton icon="Folder" label={t('pickFolder')} folder onpick={pick} />
  </div>
  {#if source}
    <select class="b3-select fn__block" aria-label={t('markdownFile')} bind:value={source}>
      {#each sources as path (path)}<option value={path}>{path}</option>{/each}
    </select>
    <div class="line">
      <input
        class="b3-text-field"
        type="search"
        aria-label={t('findDocument')}
        placeholder={t('findDocument')}
        bind:value={query}
      />
      <select class="b3-select" aria-label={t('importedDocument')} bind:value={documentId}>
        {#each choices as { id, title, notebookName } (id)}<option value={id}>{title} · {notebookName}</option>{/each}
      </select>
    </div>
    <p role="status" class={{ ft__error: error }}>
      {#if error}
        {describeError(error)}
      {:else if report}
        {t('importResult', { matched: report.matched, lost: report.lost.length, extra: report.extra.length })}
      {:else}
        {t(documentId ? 'previewing' : 'noSuchDocument')}
      {/if}
    </p>
  {/if}
  {#if report}
    {#each report.lost as { address }, index (index)}
      <div class="line">
        <span class="archivist-badge" data-status="removed">{t('lost')}</span>
        <span class="address">{address}</span>
        <span class="archivist-muted">{t(report.files.has(address) ? 'fileFound' : 'fileNotPicked')}</span>
      </div>
    {/each}
    {#each report.extra as address, index (index)}
      <div class="line">
        <span class="archivist-badge" data-status="added">{t('extra')}</span><span class="address">{address}</span>
      </div>
    {/each}
    {#if report.files.size > 0}<p class="archivist-muted">{t('repairHint')}</p>{/if}
  {/if}
</Form>

<style>
  .line {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  .line > :is(input, select, .address) {
    flex: 1;
    min-width: 0;
  }
</style>

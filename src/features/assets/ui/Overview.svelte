<!-- @component The head of the panel: totals, where the space goes, and what could not be read. -->
<script lang="ts">
  import { indexedDocuments } from '../../../references/documents';
  import type { Audit } from '../../../references/usage';
  import { useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import { formatSize } from '../../../ui/sizes';
  import { sizeOf } from '../names';
  import type { AuditState } from './audit-state.svelte';
  import { upload } from './commands';
  import FileButton from './FileButton.svelte';
  import ImportDialog from './ImportDialog.svelte';
  import { sharesOf } from './items';
  import SpaceBar from './SpaceBar.svelte';
  import { t } from './strings';

  const MOST_NAMED = 100;

  const { panel, audit }: { panel: AuditState; audit: Audit } = $props();

  const host = useHost();
  const { files } = $derived(panel.items);
  const filter = $derived(panel.filter);
  const notebooks = $derived(new Map(audit.index.notebooks.map((notebook) => [notebook.id, notebook])));

  function checkImport(): void {
    const documents = indexedDocuments(audit.index).flatMap((document) => {
      const notebook = notebooks.get(document.notebook);
      return notebook?.closed === false ? { ...document, notebookName: notebook.name } : [];
    });
    host.showDialog(t('importCheck'), ImportDialog, { documents });
  }
</script>

<div class="archivist-toolbar">
  <span class="totals">
    <b>{t('files', { count: files.length })} · {formatSize(sizeOf(files))}</b>
    <span class="archivist-muted">{t('unusedSpace', { size: formatSize(sizeOf(panel.tabs.unused ?? [])) })}</span>
  </span>
  <FileButton icon="Upload" label={t('upload')} onpick={(picked: File[]) => upload(panel, picked)} />
  <button type="button" class="b3-button b3-button--outline" onclick={checkImport}>
    <Icon name="Download" />{t('importCheck')}
  </button>
  <IconButton
    icon="Refresh"
    label={t('refresh')}
    aria-busy={panel.scanning !== undefined}
    onclick={() => panel.refresh()}
  />
  {#if files.length > 0}
    <div class="space">
      <SpaceBar
        label={t('byType')}
        shares={sharesOf(files, 'type')}
        nameOf={(type: string) => t.maybe(`type.${type}`) ?? type}
        bind:chosen={filter.type}
      />
      <SpaceBar
        label={t('byNotebook')}
        shares={sharesOf(files, 'home')}
        nameOf={(home: string) => notebooks.get(home)?.name ?? t.maybe(`home.${home}`) ?? home}
        bind:chosen={filter.home}
      />
    </div>
  {/if}
</div>
{#if audit.unreadable.length > 0}
  <div class="archivist-banner" role="status">
    <details open={audit.unreadable.length <= 3}>
      <summary>{t('incomplete', { count: audit.unreadable.length })}</summary>
      {#each audit.unreadable.slice(0, MOST_NAMED) as { path, problem, name = path } (path)}
        <div>{t(`problem.${problem}`, { path, name })}</div>
      {/each}
      {#if audit.unreadable.length > MOST_NAMED}<div>
          {t('more', { count: audit.unreadable.length - MOST_NAMED })}
        </div>{/if}
    </details>
  </div>
{/if}

<style>
  .totals {
    display: flex;
    flex: 1 1 auto;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 10px;
  }

  .space {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 20px;
    width: 100%;
    margin-top: 4px;
  }

  details {
    flex: 1;
    max-height: 120px;
    overflow: auto;
  }

  summary {
    cursor: pointer;
  }

  details div {
    padding-left: 16px;
    font-size: 12px;
    user-select: text;
  }
</style>

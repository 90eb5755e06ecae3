<!-- @component One change: its Markdown as a unified diff, and the button that takes it back. -->
<script lang="ts">
  import type { ReportedChange } from '../../features/timeline/report';
  import { t } from '../../features/timeline/ui/strings';
  import { t as common } from '../../ui/i18n';
  import { linesOf } from './lines';
  import WriteButton from './WriteButton.svelte';

  interface Props {
    change: ReportedChange;
    documentId: string;
    tag: string;
    onstale: () => void;
  }

  const SIGNS = { added: '+', removed: '-', unchanged: ' ' };

  const { change, documentId, tag, onstale }: Props = $props();

  const { status, changeKey, details = [], rollbackable } = $derived(change);
  const { type = '', section = '' } = $derived<{ type?: string; section?: string }>(change.current ?? change.old ?? {});
  const typeName = $derived(
    common.maybe(`type.${type}`) ??
      common.maybe(`databasePart.${type.replace('Database', '').toLowerCase()}`) ??
      (type === 'Asset' ? common('assetFile') : type),
  );
  const effect = $derived(t.maybe(`restoreNote.${status}`, { type: typeName }) ?? '');
</script>

<article>
  <div class="heading">
    <span class="archivist-badge" data-status={status}>{common.maybe(`kind.${status}`)}</span>
    <span class="archivist-fill archivist-muted fn__ellipsis">{[typeName, section].filter(Boolean).join(' · ')}</span>
    <WriteButton
      class="b3-button b3-button--outline"
      disabled={!rollbackable}
      title={rollbackable ? undefined : t('blocked')}
      action="rollback_block"
      args={{ documentId, tag, changeKey }}
      effect={() => (section ? t('restoreNote.inSection', { effect, section }) : effect)}
      done={(count: number) => t('restored', { count })}
      {onstale}
    >
      {t('restore')}
    </WriteButton>
  </div>
  {#each linesOf(change) as line, index (index)}
    <div class="line" data-status={line.status}><span>{SIGNS[line.status]}</span><span>{line.text}</span></div>
  {/each}
  {#each details as detail, index (index)}
    {const name = $derived(common.maybe(`detail.${detail.kind}.${detail.name}`) ?? detail.name)}
    <div class="line" data-status="modified">
      <span>~</span>
      <span>{name}: {detail.old || common('none')} → {detail.current || common('none')}</span>
    </div>
  {/each}
</article>

<style>
  article {
    margin-bottom: 8px;
    border: 1px solid var(--b3-border-color);
    border-radius: var(--b3-border-radius);
    overflow: hidden;
  }

  .heading {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 4px 4px 4px 8px;
    font-size: 12px;
  }

  .line {
    display: grid;
    grid-template-columns: 2ch minmax(0, 1fr);
    padding: 1px 8px;
    background: var(--archivist-tint, transparent);
    color: var(--archivist-ink, inherit);
    font: 12px / 1.6 var(--font-mono, ui-monospace, monospace);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>

<script lang="ts">
  import type { compareNode } from '../../features/timeline/actions';
  import { labelOf, t } from '../../features/timeline/ui/strings';
  import Failure from '../../ui/Failure.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Placeholder from '../../ui/Placeholder.svelte';
  import Progress from '../../ui/Progress.svelte';
  import { describeWarning } from '../../ui/wording';
  import Hunk from './Hunk.svelte';
  import { Pages } from './pages.svelte';
  import { words } from './strings';
  import WriteButton from './WriteButton.svelte';

  const { documentId, tag, onback }: { documentId: string; tag: string; onback: () => void } = $props();

  const pages = new Pages<Awaited<ReturnType<typeof compareNode.run>>>('compare_node', () => ({ documentId, tag }));
  const load = (): void => void pages.load();
  const first = $derived(pages.all[0]);
  const changes = $derived(pages.all.flatMap((page) => page.changes));

  load();
</script>

<div class="archivist-toolbar">
  <IconButton icon="Back" label={words('back')} onclick={onback} />
  <b class="archivist-fill fn__ellipsis">{first ? labelOf(first.node) : t('comparison')}</b>
  <IconButton icon="Refresh" label={t('refresh')} aria-busy={pages.running} onclick={load} />
  {#if first && !first.noChanges}
    <span class="archivist-muted">{t('changes', { count: first.total })}</span>
    <WriteButton
      class="b3-button b3-button--outline"
      action="rollback_document"
      args={{ documentId, tag }}
      effect={(count: number) => words('restoreAllNote', { count, version: labelOf(first.node) })}
      done={(count: number) => t('restored', { count })}
      onstale={load}
    >
      {t('restoreDocument')}
    </WriteButton>
  {/if}
</div>
{#each first?.warnings ?? [] as warning, index (index)}
  <div class="archivist-banner"><span>{describeWarning(warning)}</span></div>
{/each}
{#if pages.error}
  <Failure error={pages.error} onretry={load} />
{:else if !first}
  <Progress label={t('comparing')} />
{:else if first.noChanges}
  <Placeholder icon="Check" text={t('sameAsNow')} />
{:else}
  <div class="archivist-fill hunks">
    {#each changes as change, index (`${index} ${change.changeKey ?? ''}`)}
      <Hunk {change} {documentId} {tag} onstale={load} />
    {/each}
    {#if changes.length < first.total}
      <button
        type="button"
        class="b3-button b3-button--outline"
        aria-busy={pages.running}
        onclick={() => pages.load(pages.all.length + 1)}
      >
        {words('moreChanges', { count: Math.min(first.pageSize, first.total - changes.length) })}
      </button>
    {/if}
  </div>
{/if}

<style>
  .hunks {
    padding: 8px 12px;
    overflow-y: auto;
  }
</style>

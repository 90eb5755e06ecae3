<script lang="ts">
  import type { listNodes } from '../../features/timeline/actions';
  import { t } from '../../features/timeline/ui/strings';
  import VersionDays from '../../features/timeline/ui/VersionDays.svelte';
  import VersionItem from '../../features/timeline/ui/VersionItem.svelte';
  import { formatMoment } from '../../ui/dates';
  import Failure from '../../ui/Failure.svelte';
  import Icon from '../../ui/Icon.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { showError } from '../../ui/perform';
  import Placeholder from '../../ui/Placeholder.svelte';
  import Progress from '../../ui/Progress.svelte';
  import { describeWarning } from '../../ui/wording';
  import type { Version } from '../../versions/version';
  import type { Opening } from '../app-contract';
  import { planWrite } from './connection';
  import { Pages } from './pages.svelte';
  import { words } from './strings';
  import WriteButton from './WriteButton.svelte';

  const { documentId, scope, onopen }: Omit<Opening, 'tag'> & { onopen: (tag: string) => void } = $props();

  const pages = new Pages<Awaited<ReturnType<typeof listNodes.run>>>('list_nodes', () => ({ scope, documentId }));
  const load = (): void => void pages.load(Infinity);
  const rows = $derived(pages.all.flatMap(({ nodes }) => nodes.map((version) => ({ version }))));

  let typed = $state('');
  let chosenScope = $state('document');
  let saving = $state(false);

  async function save(): Promise<void> {
    if (saving) return;
    saving = true;
    const name = typed.trim() === '' ? formatMoment(Date.now()) : typed;
    try {
      const planned = await planWrite('create_node', {
        name,
        scope: scope === 'all' ? chosenScope : scope,
        documentId,
      });
      await planned.commit(t('saved', { name }));
      typed = '';
      load();
    } catch (error) {
      showError(error);
    }
    saving = false;
  }

  load();
</script>

<!-- Not a form: a host's sandbox need not allow one to be submitted. -->
<div class="archivist-toolbar">
  <input
    class="b3-text-field"
    type="text"
    maxlength="1000"
    placeholder={t('namePlaceholder')}
    aria-label={t('name')}
    bind:value={typed}
    onkeydown={(event) => event.key === 'Enter' && !event.isComposing && !event.repeat && save()}
  />
  {#if scope === 'all'}
    <select class="b3-select" aria-label={words('scope')} bind:value={chosenScope}>
      <option value="document">{words('thisDocument')}</option>
      <option value="global">{t('scopeGlobal')}</option>
    </select>
  {/if}
  <button type="button" class="b3-button b3-button--outline" aria-busy={saving} onclick={save}>{t('saveShort')}</button>
  <IconButton icon="Refresh" label={t('refresh')} aria-busy={pages.running} onclick={load} />
</div>
{#if !documentId}<p class="archivist-muted">{words('globalOnly')}</p>{/if}
{#each pages.all[0]?.warnings ?? [] as warning, index (index)}
  <div class="archivist-banner"><span>{describeWarning(warning)}</span></div>
{/each}
{#if pages.error}
  <Failure error={pages.error} onretry={load} />
{:else if rows.length > 0}
  <VersionDays {rows}>
    {#snippet children({ version }: { version: Version })}
      {#snippet remove(name: string)}
        <WriteButton
          class="archivist-icon-button"
          aria-label={t('delete')}
          action="delete_node"
          args={{ tag: version.tag, documentId }}
          effect={() => t(version.scope === 'document' ? 'deleteNote' : 'deleteGlobalNote', { name })}
          done={() => t('deleted', { name })}
          onstale={load}
        >
          <Icon name="Trashcan" />
        </WriteButton>
      {/snippet}
      <VersionItem
        {version}
        onopen={documentId ? () => onopen(version.tag) : undefined}
        actions={documentId ? remove : undefined}
      />
    {/snippet}
  </VersionDays>
{:else if pages.running}
  <Progress />
{:else}
  <Placeholder icon="Bookmark" text={t('noVersions')} />
{/if}

<style>
  input {
    flex: 1 1 220px;
    min-width: 0;
  }

  p {
    margin: 8px 12px 0;
  }
</style>

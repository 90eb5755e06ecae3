<!-- @component One template: what can be done with its file, its text, and beside that its preview or its versions. -->
<script lang="ts">
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import Failure from '../../../ui/Failure.svelte';
  import { type OpenDocument, useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import { perform } from '../../../ui/perform';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { deleteTemplate } from '../actions';
  import { type Answers, fittingAnswers } from '../language/answers';
  import { readFields } from '../language/fields';
  import { scanTags } from '../language/tags';
  import { nameOf } from '../paths';
  import DocumentChooser from './DocumentChooser.svelte';
  import type { Editing } from './editing.svelte';
  import Editor from './Editor.svelte';
  import Fields from './Fields.svelte';
  import Preview from './Preview.svelte';
  import { t, worded } from './strings';
  import Versions from './Versions.svelte';

  interface Props {
    editing: Editing;
    packaged: boolean;
    /** What the preview is rendered for. */
    target: OpenDocument | undefined;
    onrename: () => void;
    onduplicate: () => void;
  }

  const PANES = ['preview', 'versions'] as const;

  let { editing, packaged, target = $bindable(), onrename, onduplicate }: Props = $props();

  const host = useHost();
  let pane = $state<(typeof PANES)[number]>('preview');
  let answers = $state.raw<Answers>({});

  const name = $derived(nameOf(editing.path));
  const { fields } = $derived(readFields(scanTags(editing.text)));
  const hasFile = $derived(editing.saved !== undefined || editing.error !== undefined);

  async function remove(): Promise<void> {
    // Another template may be open by the time that this one has gone.
    const [doomed, done] = [editing, t('deleted', { name })];
    const deletion = worded(deleteTemplate.run(host.context, { path: doomed.path }));
    if (await perform(host, deletion, () => done)) doomed.discard();
  }
</script>

<div class="archivist-toolbar heading">
  <b class="fn__ellipsis" title={editing.path}>{editing.path.replace(/\.md$/i, '')}</b>
  {#if editing.draft}<span class="archivist-badge" data-status="modified">{t('unsaved')}</span>{/if}
  <span class="archivist-fill"></span>
  <IconButton icon="Edit" label={t('renameOrMove')} disabled={!hasFile} onclick={onrename} />
  <IconButton icon="Copy" label={t('duplicate')} disabled={!editing.saved && !editing.draft} onclick={onduplicate} />
  <ConfirmButton
    class="archivist-icon-button ariaLabel"
    aria-label={t('delete')}
    disabled={!hasFile}
    note={() => t(editing.draft ? 'deleteWithDraftNote' : 'deleteNote', { name })}
    onconfirm={remove}
  >
    <Icon name="Trashcan" />
  </ConfirmButton>
  <ConfirmButton
    class="b3-button b3-button--outline"
    disabled={!editing.draft}
    note={() => t('discardNote', { name })}
    onconfirm={() => Promise.resolve(editing.discard())}
  >
    {t('discard')}
  </ConfirmButton>
  <button
    type="button"
    class="b3-button"
    disabled={!editing.draft || (editing.conflict && hasFile)}
    aria-busy={editing.saving}
    onclick={() => editing.save()}
  >
    {t('save')}
  </button>
</div>
{#if editing.loaded && editing.conflict}
  <div class="archivist-banner" role="alert">
    <Icon name="TriangleAlert" />
    <span>{t(editing.saved ? 'changedElsewhere' : 'deletedElsewhere')}</span>
    {#if editing.saved}
      <button type="button" class="b3-button b3-button--outline" onclick={() => (pane = 'versions')}>
        {t('compare')}
      </button>
      <ConfirmButton
        class="b3-button b3-button--outline"
        note={() => t('overwriteNote')}
        onconfirm={() => editing.save(true)}
      >
        {t('overwrite')}
      </ConfirmButton>
    {/if}
  </div>
{:else if packaged}
  <div class="archivist-banner"><Icon name="Download" /><span>{t('packagedNote')}</span></div>
{/if}

{#if editing.error && !editing.draft}
  <Failure error={editing.error} onretry={editing.reload} />
{:else if !editing.loaded && !editing.error}
  <Progress />
{:else if !editing.saved && !editing.draft}
  <Placeholder icon="File" text={t('gone', { name })} />
{:else}
  <div class="archivist-fill panes">
    <div class="pane"><Editor {editing} /></div>
    <div class="pane">
      <div class="archivist-toolbar">
        {#each PANES as other (other)}
          <button
            type="button"
            class="archivist-link-button switch"
            aria-pressed={pane === other}
            onclick={() => (pane = other)}
          >
            {t(other)}
          </button>
        {/each}
        {#if pane === 'preview'}
          <div class="target"><DocumentChooser label={t('previewFor')} bind:chosen={target} /></div>
          {#if fields.length > 0}<Fields {fields} bind:answers />{/if}
        {/if}
      </div>
      {#if pane === 'preview'}
        <Preview text={editing.text} documentId={target?.id} answers={fittingAnswers(fields, answers)} />
      {:else}
        <Versions {editing} />
      {/if}
    </div>
  </div>
{/if}

<style>
  div.heading {
    flex-wrap: nowrap;
    gap: 4px;
  }

  b {
    margin-right: 4px;
  }

  .panes {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 6fr) minmax(0, 5fr);
    gap: 1px;
    background: var(--b3-border-color);
  }

  @container (width < 680px) {
    .panes {
      grid-template: repeat(2, minmax(0, 1fr)) / minmax(0, 1fr);
    }
  }

  .pane {
    display: flex;
    flex-direction: column;
    background: var(--b3-theme-background);
  }

  .pane > .archivist-toolbar {
    max-height: 45%;
    overflow: auto;
  }

  .switch {
    height: 28px;
    color: inherit;
    font-size: inherit;
  }

  .switch[aria-pressed='true'] {
    background: var(--b3-theme-primary-lightest);
    font-weight: 600;
  }

  .target {
    flex: 1 1 200px;
  }
</style>

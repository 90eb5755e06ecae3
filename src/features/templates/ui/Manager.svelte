<script lang="ts">
  import { untrack } from 'svelte';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import IconButton from '../../../ui/IconButton.svelte';
  import Interrupted from '../../../ui/Interrupted.svelte';
  import { announce } from '../../../ui/perform';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { onVisibility } from '../../../ui/visibility';
  import { createTemplate, moveTemplate } from '../actions';
  import { afterMove, nameOf } from '../paths';
  import { Editing } from './editing.svelte';
  import { Latest } from './latest.svelte';
  import { Library } from './library.svelte';
  import NewDialog from './NewDialog.svelte';
  import PathDialog from './PathDialog.svelte';
  import { byFolderAndName } from './rows';
  import SaveDocumentDialog from './SaveDocumentDialog.svelte';
  import { t, worded } from './strings';
  import Tree from './Tree.svelte';
  import { Unsaved } from './unsaved.svelte';
  import Workbench from './Workbench.svelte';

  const host = useHost();
  const library = new Library(host.context.kernel);
  const unsaved = new Unsaved(host.context.kernel);
  const restored = new Latest(() => async () => {
    await unsaved.load();
    // Back to where the work was left.
    selected ??= [...unsaved.drafts.keys()][0];
    return true;
  });

  let selected = $state<string>();
  let target = $state.raw(host.openDocument());
  let visible = true;

  const editing = $derived(selected === undefined ? undefined : new Editing(host, unsaved, selected));
  const failed = $derived([library.listing, restored].find(({ error }) => error));
  /** With those whose file is gone, but whose unsaved text is not. */
  const paths = $derived.by(() => {
    const listed = library.listing.value?.paths ?? [];
    const orphans = [...unsaved.drafts.keys()].filter((path) => !listed.includes(path));
    return (orphans.length > 0 ? [...listed, ...orphans].sort(byFolderAndName) : listed).filter(library.matches);
  });

  /** SiYuan tells nobody when a template file changes, so we look whenever the user may have been elsewhere. */
  function refresh(): void {
    if (!visible) return;
    library.listing.refresh();
    void editing?.reload();
  }

  function onvisibility(now: boolean): void {
    const returned = now && !visible;
    visible = now;
    if (returned) refresh();
  }

  $effect(() => void untrack(editing?.reload ?? (() => undefined)));
  $effect(() => host.on('recorded', refresh));
  $effect(() => unsaved.flush);

  function reveal(path: string): void {
    library.query = '';
    selected = path;
    refresh();
  }

  async function create(path: string, markdown: string): Promise<void> {
    const outcome = await worded(createTemplate.run(host.context, { path, markdown }));
    announce(host, outcome, t('created', { name: nameOf(path) }));
    reveal(outcome.relativePath);
  }

  function askToCreate(): void {
    const path = selected === undefined || library.isPackaged(selected) ? '' : selected.replace(/[^/]*$/, '');
    host.showDialog(t('newTemplate'), NewDialog, { path, create });
  }

  function askToDuplicate({ path, text }: Editing): void {
    // A copy inside a package would be lost with it.
    const name = t('copyOf', { name: library.isPackaged(path) ? nameOf(path) : path.replace(/\.md$/i, '') });
    const submit = (chosen: string): Promise<void> => create(chosen, text);
    host.showDialog(t('duplicate'), PathDialog, { path: name, submitLabel: t('create'), submit });
  }

  function askToMove(path: string): void {
    const submit = async (newPath: string): Promise<void> => {
      const outcome = await worded(moveTemplate.run(host.context, { path, newPath }));
      announce(host, outcome, t('moved', { path: outcome.relativePath }));
      unsaved.move(path, outcome.relativePath);
      selected &&= afterMove(selected, path, outcome.relativePath) ?? selected;
    };
    host.showDialog(t('renameOrMove'), PathDialog, { path, submitLabel: t('rename'), submit });
  }

  function askToSaveDocument(): void {
    host.showDialog(t('saveDocument'), SaveDocumentDialog, { source: host.openDocument(), onsaved: reveal });
  }
</script>

<svelte:window onfocus={refresh} onblur={unsaved.flush} />

<div class="archivist archivist-panel archivist-templates" {@attach onVisibility(onvisibility)}>
  <Interrupted />
  <div class={['archivist-fill halves', { editing }]}>
    <div class="library">
      <div class="archivist-toolbar">
        <input
          class="b3-text-field archivist-fill"
          type="search"
          placeholder={t('search')}
          aria-label={t('searchTemplates')}
          bind:value={library.query}
        />
        <IconButton icon="Add" label={t('newTemplate')} onclick={askToCreate} />
        <IconButton icon="Upload" label={t('saveDocument')} onclick={askToSaveDocument} />
      </div>
      <div class="archivist-fill list">
        {#if failed}
          <Failure error={failed.error} onretry={failed.refresh} />
        {:else if !library.listing.value || !restored.value}
          <Progress />
        {:else if paths.length > 0}
          <Tree
            {library}
            {paths}
            {selected}
            isUnsaved={(path: string) => unsaved.drafts.has(path)}
            onselect={(path: string) => (selected = path)}
            onrename={askToMove}
          />
        {:else if !library.searching}
          <Placeholder icon="File" text={t('noTemplates')} />
        {:else if library.texts.error}
          <Failure error={library.texts.error} onretry={library.texts.refresh} />
        {:else if library.texts.value}
          <Placeholder icon="Search" text={t('noMatch')} />
        {:else}
          <Progress />
        {/if}
      </div>
    </div>
    <div class="archivist-panel workbench">
      {#if editing}
        {#key editing}
          <Workbench
            {editing}
            packaged={library.isPackaged(editing.path)}
            bind:target
            onrename={() => askToMove(editing.path)}
            onduplicate={() => askToDuplicate(editing)}
          />
        {/key}
      {:else}
        <Placeholder icon="Edit" text={t('pickOne')} hint={t('pickOneHint')}>
          <button type="button" class="b3-button b3-button--outline" onclick={askToCreate}>{t('newTemplate')}</button>
        </Placeholder>
      {/if}
    </div>
  </div>
</div>

<style>
  .halves {
    display: grid;
    grid-template: minmax(0, 1fr) / 240px minmax(0, 1fr);
    gap: 1px;
    background: var(--b3-border-color);
  }

  @container (width < 620px) {
    .halves {
      grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    }

    .editing {
      grid-template-rows: 150px minmax(0, 1fr);
    }
  }

  .library,
  .workbench {
    display: flex;
    flex-direction: column;
    background: var(--b3-theme-background);
  }

  .library > .archivist-toolbar {
    flex-wrap: nowrap;
    gap: 4px;
  }

  .list {
    padding-top: 4px;
    overflow: auto;
  }
</style>

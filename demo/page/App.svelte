<script lang="ts">
  import { recoveryView } from '../../src/features/recovery/ui/view';
  import Dock from '../../src/features/timeline/ui/Dock.svelte';
  import Overlays from '../../src/ui/Overlays.svelte';
  import { showError } from '../../src/ui/perform';
  import DocumentList from './DocumentList.svelte';
  import Editor from './Editor.svelte';
  import type { DemoCommand, DemoHost } from './host.svelte';

  const { host }: { host: DemoHost } = $props();

  const features = import.meta.glob<(host: DemoHost) => DemoCommand[]>('./features/*.ts', {
    eager: true,
    import: 'commands',
  });
  const commands = $derived(Object.values(features).flatMap((commandsFor) => commandsFor(host)));
</script>

<header>
  <b>Archivist demo</b>
  <span class="fn__flex-1">Real panels on a stand-in for SiYuan. Nothing is written to disk.</span>
  {#each commands as [label, run] (label)}
    <button class="b3-button b3-button--outline" onclick={() => Promise.resolve().then(run).catch(showError)}>
      {label}
    </button>
  {/each}
</header>
<main>
  <nav><DocumentList {host} /></nav>
  <section class="editor">
    {#if host.open}{#key host.open.id}<Editor {host} documentId={host.open.id} />{/key}{/if}
  </section>
  {#if host.view}
    <section class="view" aria-label={host.view.title}><host.view.component {...host.view.props} /></section>
  {/if}
  <aside><Dock onrecovery={() => host.showView(recoveryView, {})} /></aside>
</main>
{#if host.dialog}
  {#key host.dialog}
    <dialog
      aria-label={host.dialog.title}
      onclose={() => (host.dialog = undefined)}
      {@attach (dialog) => dialog.showModal()}
    >
      <b>{host.dialog.title}</b>
      <host.dialog.component {...host.dialog.props} />
    </dialog>
  {/key}
{/if}
<Overlays />

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 16px;
    padding: 8px 12px;
    background: var(--b3-theme-surface);
  }

  main {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  main > * {
    min-width: 0;
    overflow: auto;
    border-right: 1px solid var(--b3-border-color);
  }

  nav {
    flex: 0 0 170px;
  }

  .editor {
    flex: 2;
  }

  .view {
    flex: 3;
  }

  aside {
    flex: 0 0 270px;
  }

  dialog {
    width: min(560px, 90vw);
    padding: 16px 0 0;
    border: 0;
    border-radius: 10px;
    background: var(--b3-theme-surface);
    color: inherit;
  }

  dialog > b {
    padding: 0 24px;
  }
</style>

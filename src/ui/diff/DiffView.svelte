<!-- @component The changes between two trees, drawn only as far as they are on screen. -->
<script lang="ts" module>
  import type { Layout } from './rows';

  /** The next comparison opens as the last one was left. */
  let layout = $state<Layout>('unified');
</script>

<script lang="ts">
  import { type Snippet, untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { placeOf } from '../../blocks/database-words';
  import { sectionFinder } from '../../blocks/sections';
  import type { AnyChange, Comparison } from '../../restore/changes';
  import More from '../blocks/More.svelte';

  import Rendered from '../blocks/Rendered.svelte';
  import { t } from '../i18n';
  import IconButton from '../IconButton.svelte';
  import Placeholder from '../Placeholder.svelte';
  import AssetBody from './AssetBody.svelte';
  import ChangeBody from './ChangeBody.svelte';
  import DatabaseBody from './DatabaseBody.svelte';
  import { changeName, describeOrigin, shorten } from './describe';
  import KindFilter from './KindFilter.svelte';
  import Minimap from './Minimap.svelte';
  import { type ChangeRow, type Kind, type Row, toChangeRows, withContext } from './rows';

  interface Props {
    comparison: Comparison;
    /** Controls at the start and at the end of a change's heading. */
    lead?: Snippet<[AnyChange]>;
    actions?: Snippet<[AnyChange, section: string]>;
  }

  const STEPS: Partial<Record<string, number>> = { j: 1, n: 1, k: -1, p: -1 };

  const { comparison, lead, actions }: Props = $props();

  const { diff } = $derived(comparison);

  const all = $derived(toChangeRows(comparison.changes));
  const hidden = new SvelteSet<Kind>(untrack(() => (all.some((row) => row.kind !== 'renewed') ? ['renewed'] : [])));
  const unfolded = new SvelteSet<string>();
  const changes = $derived(all.filter((row) => !hidden.has(row.kind)));
  const rows: Row[] = $derived(changes.length < all.length ? changes : withContext(diff, changes, unfolded));
  const sections = $derived({ old: sectionFinder(diff.old), current: sectionFinder(diff.current) });

  let list = $state<VListHandle>();
  let focusedKey = $state<string>();
  /** The change to give the keyboard to, once the list has drawn it. */
  let wantedKey = $state<string>();
  const focusedIndex = $derived(changes.findIndex((row) => row.key === focusedKey));

  function sectionOf(change: AnyChange): string {
    if (change.subject) return change.subject === 'asset' ? change.path : placeOf(change).join(' / ');
    return change.current ? sections.current(change.current) : sections.old(change.old);
  }

  /** Takes the keyboard from the dock that opened this, or from nothing, but never from someone who is typing. */
  function offerKeyboard(element: HTMLElement): void {
    if (document.activeElement?.matches('body, .archivist-dock button, .archivist-comparison'))
      element.focus({ preventScroll: true });
  }

  // A restored change leaves the list, and the one that takes its place takes the keyboard.
  let lastIndex = 0;
  $effect(() => {
    if (focusedIndex >= 0) lastIndex = focusedIndex;
    else if (focusedKey !== undefined) untrack(() => succeed(changes[Math.min(lastIndex, changes.length - 1)]));
  });

  function succeed(row: ChangeRow | undefined): void {
    focusedKey = row?.key;
    if (document.activeElement === document.body) wantedKey = row?.key;
  }

  function goTo(row: ChangeRow | undefined, takeKeyboard: boolean): void {
    if (!row) return;
    focusedKey = row.key;
    if (takeKeyboard) wantedKey = row.key;
    list?.scrollToIndex(rows.indexOf(row), { align: 'start', offset: -40 });
  }

  function step(by: number, takeKeyboard: boolean): void {
    goTo(changes.at(focusedIndex < 0 && by < 0 ? -1 : (focusedIndex + by) % changes.length), takeKeyboard);
  }

  function onkeydown(event: KeyboardEvent): void {
    const by = event.ctrlKey || event.metaKey || event.altKey ? undefined : STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    step(by, true);
  }

  function takeKeyboard(element: HTMLElement): () => void {
    // The list keeps a new row hidden until it has measured it.
    const timer = setInterval(() => {
      element.focus({ preventScroll: true });
      if (document.activeElement === element) wantedKey = undefined;
    }, 10);
    return () => clearInterval(timer);
  }
</script>

{#snippet changeRow({ key, kind, change }: ChangeRow)}
  {const section = $derived(sectionOf(change))}
  {const name = $derived(changeName(change))}
  <article
    class={['archivist-change', { focused: key === focusedKey }]}
    data-status={kind}
    tabindex="-1"
    aria-label="{t(`kind.${kind}`)}: {name}"
    onfocusin={() => (focusedKey = key)}
    {@attach key === wantedKey && takeKeyboard}
  >
    <div class="heading">
      {@render lead?.(change)}
      <span class="archivist-badge">{t(`kind.${kind}`)}</span>
      <span class={['archivist-muted archivist-fill', change.subject ? 'place' : 'fn__ellipsis']}>
        {name}{section && ` · ${section}`}
      </span>
      {@render actions?.(change, shorten(section))}
    </div>
    {#if change.subject === 'database'}
      <DatabaseBody {change} {layout} />
    {:else if change.subject === 'asset'}
      <AssetBody {change} />
    {:else}
      {const origin = $derived(describeOrigin(change, sections.old))}
      <ChangeBody {change} {layout} />
      {#if origin}<p class="archivist-muted origin">{origin}</p>{/if}
    {/if}
  </article>
{/snippet}

<!-- svelte-ignore a11y_no_static_element_interactions (The keys come from the controls inside.) -->
<div class="archivist-diff archivist-fill" tabindex="-1" {onkeydown} {@attach offerKeyboard}>
  <div class="archivist-toolbar">
    <KindFilter changes={all} {hidden} />

    <div class="steps">
      <!-- As wide as it can get, so that focusing a change never wraps the toolbar and moves its button. -->
      <span class="archivist-muted" style:width="{2 * String(all.length).length + 3}ch">
        {focusedIndex + 1 || '–'} / {changes.length}
      </span>
      <IconButton icon="Up" label={t('previousChange')} onclick={() => step(-1, false)} />
      <IconButton icon="Down" label={t('nextChange')} onclick={() => step(1, false)} />
      <IconButton
        icon="SplitLR"
        label={t('sideBySide')}
        aria-pressed={layout === 'split'}
        onclick={() => (layout = layout === 'split' ? 'unified' : 'split')}
      />
    </div>
  </div>
  {#if changes.length === 0}
    <Placeholder icon="Filter" text={t('allFiltered')} />
  {:else}
    <div class="body archivist-fill">
      <VList
        bind:this={list}
        data={rows}
        getKey={(row: Row) => row.key}
        tabindex={0}
        role="group"
        aria-label={t('changes')}
      >
        {#snippet children(row: Row)}
          <div class="row {row.type}">
            {#if row.type === 'change'}
              {@render changeRow(row)}
            {:else if row.type === 'same'}
              <Rendered entry={row.entry} />
            {:else}
              <More label={t('unchangedBlocks', { count: row.entries.length })} onclick={() => unfolded.add(row.key)} />
            {/if}
          </div>
        {/snippet}
      </VList>
      <Minimap
        {changes}
        length={diff.current.entries.length}
        focused={changes[focusedIndex]}
        onpick={(row: ChangeRow) => goTo(row, true)}
      />
    </div>
  {/if}
</div>

<style>
  .archivist-diff.archivist-fill {
    display: flex;
    flex-direction: column;
    outline: none;
  }

  .body,
  .steps,
  .heading {
    display: flex;
  }

  .steps,
  .heading {
    align-items: center;
    gap: 6px;
  }

  .steps {
    margin-left: auto;
    text-align: end;
    white-space: nowrap;
  }

  .row {
    padding: 4px 12px;
  }

  .same {
    padding-block: 0;
    padding-left: 15px;
  }

  .fold {
    text-align: center;
  }

  .archivist-change {
    overflow: hidden;
    border: 1px solid var(--b3-border-color);
    border-left: 3px solid var(--archivist-ink);
    border-radius: var(--b3-border-radius);
  }

  .focused {
    box-shadow: 0 0 0 2px var(--b3-theme-primary-light);
  }

  .heading {
    flex-wrap: wrap;
    min-height: 28px;
    padding: 4px 6px 4px 10px;
    border-bottom: 1px solid var(--b3-border-color);
    background: var(--b3-theme-surface);
  }

  /* A cell means nothing without its row, so this wraps and sends the buttons to the next line. */
  .heading .place {
    flex-basis: 14em;
    overflow-wrap: anywhere;
  }

  .origin {
    margin: 0;
    padding: 0 12px 6px;
  }
</style>

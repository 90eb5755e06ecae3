<script lang="ts">
  import { untrack } from 'svelte';

  import { titleOf } from '../../../blocks/document';
  import { type AnyChange, keyOf } from '../../../restore/changes';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import DiffView from '../../../ui/diff/DiffView.svelte';
  import { afterEdits } from '../../../ui/events';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import Interrupted from '../../../ui/Interrupted.svelte';
  import { perform, showError } from '../../../ui/perform';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { onVisibility } from '../../../ui/visibility';
  import { describeWarning, withWarnings } from '../../../ui/wording';
  import { listVersions } from '../../../versions/list';
  import type { Version } from '../../../versions/version';
  import { restoreAsNew, rollbackBlock, rollbackDocument } from '../actions';
  import { type Sides, unrecordedDatabases } from '../compare';
  import type { RolledBack } from '../rollback';
  import ChangeActions from './ChangeActions.svelte';
  import { comparisonOf } from './comparison-state.svelte';
  import { labelOf, t } from './strings';
  import VersionPicker from './VersionPicker.svelte';

  /** Comparing a large document takes long enough to be felt between two keys. */
  const TYPING_LULL = 300;

  const { data }: { data: Sides } = $props();

  const host = useHost();
  const { kernel } = host.context;

  let shown = $derived(data);
  const comparison = $derived(comparisonOf(kernel, shown));
  const { documentId, tag, laterTag } = $derived(shown);
  const result = $derived(comparison.error ? undefined : comparison.result);
  let visible = $state(false);

  let listed = $state.raw<Version[]>([]);
  const versions = $derived.by(() => {
    const compared = [result?.later?.version, result?.past.version].flatMap((version) => version ?? []);
    return [...new Map([...listed, ...compared].map((version) => [version.tag, version])).values()];
  });

  $effect(() => {
    if (!visible) return;
    const refresh = (): void => void comparison.refresh();
    untrack(() => comparison.show());
    if (comparison.sides.laterTag) return;
    const stops = [
      host.on('recorded', () => void comparison.reload()),
      afterEdits(host, documentId, TYPING_LULL, refresh),
    ];
    return () => stops.forEach((stop) => stop());
  });

  function listAll(): void {
    listVersions(kernel, documentId).then((timeline) => (listed = timeline.versions), showError);
  }

  const countOf = ({ restored }: RolledBack): number => Object.values(restored).reduce((sum, count) => sum + count);
  const describe = (outcome: RolledBack): string => t('restored', { count: countOf(outcome) });

  async function restore(changeKeys: string[]): Promise<void> {
    await perform(host, rollbackBlock.run(host.context, { documentId, tag, changeKeys }), describe);
    await comparison.refresh();
  }

  /** The plan is made before the second click, so that it can name what will not come back or will change elsewhere. */
  async function noteFor(effect: string, changeKeys: string[]): Promise<string> {
    return withWarnings(effect, (await rollbackBlock.preview(host.context, { documentId, tag, changeKeys })).warnings);
  }

  /** No keys say what "all" was, so the plan's hash does. */
  let expectedStructureHash: string | undefined;

  async function noteForAll(values: Record<'title' | 'version', string>): Promise<string> {
    const planned = await rollbackDocument.preview(host.context, { documentId, tag });
    ({ expectedStructureHash } = planned);
    return withWarnings(t('restoreDocumentNote', { ...values, count: countOf(planned.plan.result) }), planned.warnings);
  }

  function restoreAll(): Promise<unknown> {
    return perform(host, rollbackDocument.run(host.context, { documentId, tag, expectedStructureHash }), describe);
  }

  async function restoreCopy(): Promise<void> {
    const copy = await perform(host, restoreAsNew.run(host.context, { documentId, tag }), ({ title }) =>
      t('createdCopy', { title }),
    );
    if (copy) host.showBlock(copy.id);
  }

  /** For a removal, the block that now stands in its place. */
  function blockIdOf({ subject, position }: AnyChange): string {
    const entries = result?.diff.current.entries;
    return (entries?.[subject ? position - 1 : position] ?? entries?.at(-1))?.block.ID ?? documentId;
  }
</script>

{#snippet tick(change: AnyChange)}
  {const key = $derived(keyOf(change))}
  <input
    type="checkbox"
    aria-label={t('tick')}
    checked={comparison.ticked.has(key)}
    onchange={() => comparison.ticked.delete(key) || comparison.ticked.add(key)}
  />
{/snippet}

<div class="archivist archivist-panel archivist-comparison" {@attach onVisibility((seen) => (visible = seen))}>
  {#if visible}<Interrupted />{/if}
  <div class="archivist-toolbar">
    <div class="sides">
      <VersionPicker
        label={t('earlier')}
        {tag}
        {versions}
        onapproach={listAll}
        onpick={(picked = tag) => (shown = { ...shown, tag: picked })}
      />
      <Icon name="Forward" />
      <VersionPicker
        label={t('later')}
        tag={laterTag}
        {versions}
        offersNow
        onapproach={listAll}
        onpick={(picked?: string) => (shown = { ...shown, laterTag: picked })}
      />
    </div>
    {#if result}
      {const values = $derived({
        title: titleOf(result.diff.current.root.block),
        version: labelOf(result.past.version),
      })}
      <div class="whole">
        <button type="button" class="b3-button b3-button--outline" onclick={restoreCopy}>{t('restoreAsNew')}</button>
        {#if !laterTag}
          <ConfirmButton
            class="b3-button b3-button--outline"
            disabled={result.changes.length === 0}
            note={() => noteForAll(values)}
            onconfirm={restoreAll}
          >
            {t('restoreDocument')}
          </ConfirmButton>
        {/if}
      </div>
    {/if}
  </div>
  {#each result ? unrecordedDatabases(result) : [] as warning (warning.type)}
    <div class="archivist-banner"><span>{describeWarning(warning)}</span></div>
  {/each}
  {#if comparison.error}
    <Failure error={comparison.error} onretry={() => void comparison.refresh()} />
  {:else if !result}
    <Progress label={t('comparing')} />
  {:else if result.changes.length === 0}
    <Placeholder icon="Check" text={t(laterTag ? 'sameVersions' : 'sameAsNow')} />
  {:else}
    {#key comparison}
      <DiffView comparison={result} lead={laterTag ? undefined : tick}>
        {#snippet actions(change: AnyChange, section: string)}
          <ChangeActions
            {change}
            {section}
            live={laterTag ? undefined : { blockId: blockIdOf(change), all: result.changes, noteFor, restore }}
          />
        {/snippet}
      </DiffView>
    {/key}
    {#if comparison.ticked.size > 0}
      {const count = $derived(comparison.ticked.size)}
      <div class="archivist-toolbar selection">
        <span class="archivist-fill">{t('ticked', { count })}</span>
        <button type="button" class="b3-button b3-button--cancel" onclick={() => comparison.ticked.clear()}>
          {t('untick')}
        </button>
        <ConfirmButton
          class="b3-button"
          note={() => noteFor(t('restoreTickedNote', { count }), [...comparison.ticked])}
          onconfirm={() => restore([...comparison.ticked])}
        >
          {t('restoreTicked')}
        </ConfirmButton>
      </div>
    {/if}
  {/if}
</div>

<style>
  .archivist-comparison {
    background: var(--b3-theme-background);
  }

  .sides,
  .whole {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  .sides {
    flex: 1 1 380px;
    min-width: 0;
  }

  .whole {
    flex-wrap: wrap;
    margin-left: auto;
  }

  .selection {
    border-top: 1px solid var(--b3-border-color);
    border-bottom: 0;
  }
</style>

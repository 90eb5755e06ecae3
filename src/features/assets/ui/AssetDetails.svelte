<script lang="ts">
  import { readOcrText } from '../../../kernel/assets';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { formatMoment } from '../../../ui/dates';
  import { useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import { overlays } from '../../../ui/overlay-state.svelte';
  import { describeError } from '../../../ui/wording';
  import { formatSize } from '../../../ui/sizes';
  import { deleteAsset } from '../actions';
  import type { AuditState } from './audit-state.svelte';
  import { keep, removalNote, remove, withCaution } from './commands';
  import type { Item } from './items';
  import PlaceList from './PlaceList.svelte';
  import Remedies from './Remedies.svelte';
  import RenameDialog from './RenameDialog.svelte';
  import { t } from './strings';
  import Thumbnail from './Thumbnail.svelte';

  const { panel, item, onclose }: { panel: AuditState; item: Item; onclose: (item: Item) => void } = $props();

  const host = useHost();

  const { path, name, asset, state, places } = $derived(item);
  const linkPath = $derived(asset?.linkPath ?? path);
  const hasText = $derived(asset !== undefined && item.type === 'image');
  const ocrText = $derived(hasText ? readOcrText(host.context.kernel, linkPath) : '');

  let section: HTMLElement;

  export function focus(): void {
    section.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    onclose(item);
  }

  function copyPath(): void {
    host.copyText(linkPath);
    overlays.show({ text: t('copied') });
  }

  function note(): string {
    if (places.length === 0) return removalNote(panel, [item]);
    return withCaution(panel, t('removeUsedNote', { name, count: places.length }));
  }

  function removeIt(): Promise<unknown> {
    if (state === 'unused') return remove(panel, [item]);
    return panel.write(
      (context) => deleteAsset.run(context, { path, force: true }),
      ({ removed }) => t('removed', { count: removed.length }),
    );
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (The keys come from the controls inside.) -->
<section bind:this={section} class="archivist-asset-details" aria-label={t('details')} tabindex="-1" {onkeydown}>
  <div class="heading">
    <b>{name}</b>
    <IconButton icon="Copy" label={t('copyPath')} onclick={copyPath} />
    <IconButton icon="Close" label={t('closeDetails')} onclick={() => onclose(item)} />
  </div>
  {#if asset}
    <Thumbnail {item} full />
    <div class="archivist-muted">{path}<br />{formatSize(item.size)} · {formatMoment(item.updated * 1000)}</div>
    <div class="buttons">
      <button
        type="button"
        class="b3-button b3-button--outline"
        onclick={() => host.showDialog(t('renameTitle'), RenameDialog, { panel, path })}
      >
        <Icon name="Edit" />{t('rename')}
      </button>
      <button type="button" class="b3-button b3-button--outline" onclick={() => keep(panel, [item], state !== 'kept')}>
        <Icon name="Pin" />{t(state === 'kept' ? 'stopKeeping' : 'keep')}
      </button>
      {#if state !== 'kept'}
        <ConfirmButton class="b3-button b3-button--outline" {note} onconfirm={removeIt}>
          <Icon name="Trashcan" />{t('remove')}
        </ConfirmButton>
      {/if}
    </div>
  {:else}
    <Remedies {panel} {item} />
  {/if}
  {#if places.length > 0}
    <b>{t('usedIn', { count: places.length })}</b>
    <PlaceList {places} notebooks={panel.audit?.index.notebooks} />
  {:else}
    <span>{t('usedNowhere')}</span>
  {/if}
  {#await ocrText then text}
    {#if text}<b>{t('ocrText')}</b><span class="text">{text}</span>{/if}
  {:catch error}
    <span class="ft__error">{describeError(error)}</span>
  {/await}
</section>

<style>
  section {
    display: grid;
    flex: 0 0 340px;
    grid-template-columns: minmax(0, 1fr);
    grid-auto-rows: max-content;
    gap: 10px;
    box-sizing: border-box;
    min-height: 0;
    padding: 8px 12px 16px;
    overflow: auto;
    border-left: 1px solid var(--b3-border-color);
    overflow-wrap: anywhere;
  }

  .heading,
  .buttons {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .heading b {
    flex: 1;
  }

  .buttons {
    flex-wrap: wrap;
  }

  .text {
    white-space: pre-wrap;
    user-select: text;
  }

  /* Too narrow to stand beside the list, so it lies over it. */
  @container (width < 720px) {
    section {
      position: absolute;
      z-index: 1;
      inset: 0;
      border-left: 0;
      background: var(--b3-theme-background);
    }
  }
</style>

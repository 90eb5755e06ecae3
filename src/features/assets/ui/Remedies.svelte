<!-- @component What can be done about a missing file: bring a copy back, or link to a file with a similar name. -->
<script lang="ts">
  import { findAssetCopies } from '../../../restore/assets';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import Icon from '../../../ui/Icon.svelte';
  import { describeError } from '../../../ui/wording';
  import { formatSize } from '../../../ui/sizes';
  import { relinkAsset } from '../panel-actions';
  import type { AuditState } from './audit-state.svelte';
  import { recover } from './commands';
  import type { Item } from './items';
  import { nearMatches } from './near-matches';
  import { t } from './strings';
  import Thumbnail from './Thumbnail.svelte';

  const { panel, item }: { panel: AuditState; item: Item } = $props();

  const path = $derived(item.path);
  const copies = $derived(findAssetCopies(panel.context.kernel, [path]));
  const matches = $derived(
    nearMatches(path, panel.audit?.assets ?? []).flatMap((asset) => panel.byPath.get(asset.path) ?? []),
  );

  function relink({ path: to }: Item): Promise<unknown> {
    return panel.write(
      (context) => relinkAsset.run(context, { path, to }),
      ({ references }) => t('relinked', { count: references.length }),
    );
  }
</script>

<div class="line" role="status">
  {#await copies}
    <span class="archivist-muted">{t('lookingForCopy')}</span>
  {:then found}
    {const copy = $derived(found.get(path))}
    <span class="words">{t(copy ? `copy.${copy.from}` : 'copy.none')}</span>
    {#if copy}
      <button type="button" class="b3-button" onclick={() => recover(panel, [item])}>
        <Icon name="Undo" />{t('recover')}
      </button>
    {/if}
  {:catch error}
    <span class="ft__error">{describeError(error)}</span>
  {/await}
</div>
{#if matches.length > 0}<b>{t('nearMatches')}</b>{/if}
{#each matches as match (match.path)}
  <div class="line">
    <Thumbnail item={match} />
    <span class="words">{match.name}<span class="archivist-muted">{formatSize(match.size)}</span></span>
    <ConfirmButton
      class="b3-button b3-button--outline"
      note={() => t('relinkNote', { count: item.places.length, name: match.name })}
      onconfirm={() => relink(match)}
    >
      {t('relink')}
    </ConfirmButton>
  </div>
{/each}

<style>
  .line {
    --thumbnail-width: 34px;
    --thumbnail-height: 34px;
    --thumbnail-label: none;
    display: flex;
    align-items: center;
    gap: 8px;
  }

  .words {
    display: grid;
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>

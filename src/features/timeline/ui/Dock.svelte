<script lang="ts">
  import { useHost } from '../../../ui/host';
  import Icon from '../../../ui/Icon.svelte';
  import Interrupted from '../../../ui/Interrupted.svelte';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import { onVisibility } from '../../../ui/visibility';
  import { askToSave } from './commands';
  import { t } from './strings';
  import VersionList from './VersionList.svelte';

  interface Props {
    /** Whether SiYuan can fold this panel away, which it does for any button of the type `min`. */
    docked?: boolean;
    onrecovery: () => void;
  }

  const { docked = false, onrecovery }: Props = $props();

  const host = useHost();
  let visible = $state(false);
  let open = $state.raw(host.openDocument());
  const documentId = $derived(open?.id);

  $effect(() => host.on('switched', () => (open = host.openDocument())));
</script>

<div class="archivist archivist-panel archivist-dock" {@attach onVisibility((seen) => (visible = seen))}>
  {#if docked}
    <div class="block__icons">
      <div class="block__logo fn__flex-1">{t('timeline')}</div>
      <button
        type="button"
        data-type="min"
        class="block__icon ariaLabel"
        data-position="north"
        aria-label={t('minimize')}
      >
        <Icon name="Min" />
      </button>
    </div>
  {/if}
  {#if visible}
    <Interrupted />
    {#if open && documentId}
      <div class="subject">
        <b class="archivist-fill fn__ellipsis" title={open.title}>{open.title}</b>
        <button type="button" class="b3-button b3-button--outline" onclick={() => askToSave(host)}>
          <Icon name="Add" />{t('saveShort')}
        </button>
      </div>
      {#key documentId}<VersionList {documentId} />{/key}
    {:else}
      <Placeholder icon="Archivist" text={t('noDocument')}>
        <button type="button" class="b3-button b3-button--outline" onclick={() => askToSave(host)}>
          {t('saveWorkspace')}
        </button>
      </Placeholder>
    {/if}
    <button type="button" class="archivist-link-button archivist-muted recovery" onclick={onrecovery}>
      <Icon name="Trashcan" />{t('recovery')}
    </button>
  {/if}
</div>

<style>
  .subject {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 6px 8px 2px 12px;
  }

  .recovery {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    margin: auto 6px 6px;
    padding: 6px;
  }

  button.block__icon:focus-visible {
    opacity: 1;
  }
</style>

<script lang="ts">
  import { type Change, changeKey } from '../../../blocks/diff';
  import { toMarkdown } from '../../../blocks/markdown';
  import { obstacleTo } from '../../../blocks/splice';
  import { typeName } from '../../../ui/blocks/names';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { useHost } from '../../../ui/host';
  import IconButton from '../../../ui/IconButton.svelte';
  import { overlays } from '../../../ui/overlay-state.svelte';
  import { t } from './strings';

  interface Props {
    change: Change;
    section: string;
    /** The block to open for it, and how to restore it. Absent between two past versions. */
    live?: { blockId: string; restore: (keys: string[]) => Promise<unknown> };
  }

  const { change, section, live }: Props = $props();

  const host = useHost();
  const key = $derived(changeKey(change));
  const { status, old } = $derived(change);

  function note(): string {
    const effect = t(`restoreNote.${status}`, { type: typeName((change.current ?? change.old).block.Type) });
    return section ? t('restoreNote.inSection', { effect, section }) : effect;
  }

  function copy(markdown: string): void {
    host.copyText(markdown);
    overlays.show({ text: t('copied') });
  }
</script>

{#if old?.parent && status !== 'moved'}
  <IconButton icon="Copy" label={t('copyOld')} onclick={() => copy(toMarkdown(old.block))} />
{/if}
{#if live}
  <IconButton icon="Focus" label={t('showInEditor')} onclick={() => host.showBlock(live.blockId)} />
  <!-- An edit between the two clicks disarms the button. -->
  {#key key}
    {const blocked = $derived(obstacleTo(change) !== undefined)}
    <ConfirmButton
      class="b3-button b3-button--outline"
      disabled={blocked}
      title={blocked ? t('blocked') : undefined}
      {note}
      onconfirm={() => live.restore([key])}
    >
      {t('restore')}
    </ConfirmButton>
  {/key}
{/if}

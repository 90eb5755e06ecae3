<script lang="ts">
  import { toMarkdown } from '../../../blocks/markdown';
  import { obstacleTo } from '../../../blocks/splice';
  import { type AnyChange, keyOf } from '../../../restore/changes';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { changeName, wrappedCount } from '../../../ui/diff/describe';
  import { useHost } from '../../../ui/host';
  import IconButton from '../../../ui/IconButton.svelte';
  import { overlays } from '../../../ui/overlay-state.svelte';
  import { t } from './strings';

  interface Live {
    /** The block to open for it. */
    blockId: string;
    all: readonly AnyChange[];
    noteFor: (effect: string, keys: string[]) => Promise<string>;
    restore: (keys: string[]) => Promise<unknown>;
  }

  /** `live` is absent between two past versions, where nothing can be restored. */
  const { change, section, live }: { change: AnyChange; section: string; live?: Live } = $props();

  const host = useHost();
  const key = $derived(keyOf(change));
  const oldBlock = $derived(
    !change.subject && change.status !== 'moved' && change.old?.parent ? change.old.block : undefined,
  );

  /** The wider restores that a database's change is part of. Added rows go only when they are named. */
  const groups = $derived.by(() => {
    if (change.subject !== 'database' || !live) return [];
    const ofDatabase = live.all.filter(
      (other) => other.subject === 'database' && other.was === change.was && other.status !== 'added',
    );
    const ofRow = ofDatabase.filter(
      (other) => other.subject === 'database' && change.part === 'cell' && other.rowId === change.rowId,
    );
    return [
      ...(ofRow.length > 1 ? [{ name: 'Row', changes: ofRow } as const] : []),
      ...(ofDatabase.length > Math.max(1, ofRow.length) ? [{ name: 'Database', changes: ofDatabase } as const] : []),
    ];
  });

  function note({ noteFor }: Live): Promise<string> {
    const kind = !change.subject && wrappedCount(change) > 0 ? (`${change.status}Wrapper` as const) : change.status;
    const words = t.maybe(`restoreNote.${kind}`, { type: changeName(change) }) ?? '';
    return noteFor(section ? t('restoreNote.inSection', { effect: words, section }) : words, [key]);
  }

  function copy(markdown: string): void {
    host.copyText(markdown);
    overlays.show({ text: t('copied') });
  }
</script>

{#if oldBlock}<IconButton icon="Copy" label={t('copyOld')} onclick={() => copy(toMarkdown(oldBlock))} />{/if}
{#if live}
  <IconButton icon="Focus" label={t('showInEditor')} onclick={() => host.showBlock(live.blockId)} />
  <!-- An edit between the two clicks disarms the buttons. -->
  {#key key}
    {const blocked = $derived(!change.subject && obstacleTo(change) !== undefined)}
    {#each groups as { name, changes } (name)}
      <ConfirmButton
        class="archivist-link-button archivist-muted"
        note={() => live.noteFor(t(`restore${name}Note`, { count: changes.length }), changes.map(keyOf))}
        onconfirm={() => live.restore(changes.map(keyOf))}
      >
        {t(`restore${name}`)}
      </ConfirmButton>
    {/each}
    <ConfirmButton
      class="b3-button b3-button--outline"
      disabled={blocked}
      title={blocked ? t('blocked') : undefined}
      note={() => note(live)}
      onconfirm={() => live.restore([key])}
    >
      {t('restore')}
    </ConfirmButton>
  {/key}
{/if}

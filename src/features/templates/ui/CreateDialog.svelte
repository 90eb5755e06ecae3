<script lang="ts">
  import { listNotebooks } from '../../../kernel/notebooks';
  import { findRecentDocuments } from '../../../kernel/recent-documents';
  import { type OpenDocument, useHost } from '../../../ui/host';
  import { announce } from '../../../ui/perform';
  import { createDocFromTemplate } from '../actions';
  import type { Answers } from '../language/answers';
  import { nameOf } from '../paths';
  import type { Template } from '../store';
  import { Latest } from './latest.svelte';
  import Picker from './Picker.svelte';
  import { t } from './strings';

  const { open, close }: { open: OpenDocument | undefined; close: () => void } = $props();

  const host = useHost();
  const { kernel } = host.context;

  const notebooks = new Latest(() => () => listNotebooks(kernel));
  const places = $derived([
    ...(open ? [{ id: open.id, name: t('under', { title: open.title }) }] : []),
    ...(notebooks.value?.filter(({ closed, encrypted }) => !closed && !encrypted) ?? []),
  ]);
  /** The engine needs some document to render a preview for. */
  const model = new Latest(() => async () => open ?? (await findRecentDocuments(kernel, ''))[0]);

  let title = $state('');
  let parentID = $derived(places[0]?.id);

  async function use({ path }: Template, answers: Answers): Promise<void> {
    if (!parentID) throw notebooks.error instanceof Error ? notebooks.error : new Error(t('noNotebook'));
    const name = title.trim() || nameOf(path);
    const outcome = await createDocFromTemplate.run(host.context, { path, parentID, title: name, answers });
    announce(host, outcome, t('created', { name }));
    host.showBlock(outcome.id);
  }
</script>

<Picker documentId={model.value?.id} {title} submitLabel={t('create')} {use} {close}>
  {#snippet children({ path }: Template)}
    <label>
      <span class="archivist-muted">{t('title')}</span>
      <input class="b3-text-field fn__block" type="text" placeholder={nameOf(path)} bind:value={title} />
    </label>
    <label>
      <span class="archivist-muted">{t('place')}</span>
      <select class="b3-select fn__block" bind:value={parentID}>
        {#each places as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
    </label>
  {/snippet}
</Picker>

<!-- @component Chooses a document: the open one, a recent one, or one found by its path. -->
<script lang="ts">
  import { findRecentDocuments } from '../../../kernel/recent-documents';
  import { type OpenDocument, useHost } from '../../../ui/host';
  import { Latest } from './latest.svelte';
  import { t } from './strings';

  let { label, chosen = $bindable() }: { label: string; chosen: OpenDocument | undefined } = $props();

  const host = useHost();
  let query = $state('');

  const found = new Latest(() => {
    const text = query.trim();
    return async (signal) => {
      const documents = await findRecentDocuments(host.context.kernel, text);
      if (!signal.aborted && (text !== '' || !chosen)) chosen = documents[0] ?? chosen;
      return documents;
    };
  }, 200);
  const documents = $derived(found.value ?? []);
</script>

<div class="chooser">
  <select
    class="b3-select"
    aria-label={label}
    title={label}
    onfocus={() => query === '' && found.refresh()}
    bind:value={() => chosen?.id ?? '', (id) => (chosen = documents.find((other) => other.id === id) ?? chosen)}
  >
    {#if !documents.some(({ id }) => id === chosen?.id)}
      <option value={chosen?.id ?? ''}>{chosen?.title ?? t('noDocument')}</option>
    {/if}
    {#each documents as { id, hPath } (id)}<option value={id}>{hPath.slice(1)}</option>{/each}
  </select>
  <input
    class="b3-text-field"
    type="search"
    placeholder={t('search')}
    aria-label={t('findDocument')}
    bind:value={query}
  />
</div>

<style>
  .chooser {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    gap: 8px;
    width: 100%;
  }

  select {
    text-overflow: ellipsis;
  }
</style>

<script lang="ts">
  import { untrack } from 'svelte';
  import { isError } from '../../../common/errors';
  import { createRepoKey } from '../../../kernel/repo';
  import { formatMoment } from '../../../ui/dates';
  import Form from '../../../ui/Form.svelte';
  import { type OpenDocument, useHost } from '../../../ui/host';
  import { announce } from '../../../ui/perform';
  import { createNode } from '../actions';
  import { t } from './strings';

  const { open, close }: { open: OpenDocument | undefined; close: () => void } = $props();

  const host = useHost();
  const fallbackName = formatMoment(Date.now());

  let typed = $state('');
  let scope = $state<'document' | 'global'>(untrack(() => (open ? 'document' : 'global')));
  let keyMissing = $state(false);
  let passphrase = $state('');
  const needsKey = $derived(keyMissing && scope === 'global');

  async function submit(): Promise<boolean> {
    const name = typed.trim() === '' ? fallbackName : typed;
    if (needsKey) {
      keyMissing = false;
      host.repoKeyCreated(await createRepoKey(host.context.kernel, passphrase));
    }
    try {
      announce(host, await createNode.run(host.context, { name, scope, documentId: open?.id }), t('saved', { name }));
      return true;
    } catch (error) {
      if (!isError(error, 'repo_key_missing')) throw error;
      keyMissing = true;
      return false;
    }
  }
</script>

<Form submitLabel={t(needsKey ? 'createKeyAndSave' : 'saveShort')} {submit} {close}>
  <input
    class="b3-text-field fn__block"
    type="text"
    maxlength="1000"
    placeholder={t('namePlaceholder')}
    aria-label={t('name')}
    bind:value={typed}
  />
  {#if open}
    <label>
      <input type="radio" name="archivist-scope" value="document" bind:group={scope} />
      <span class="fn__ellipsis">{t('scopeDocument', { title: open.title })}</span>
    </label>
  {/if}
  <label><input type="radio" name="archivist-scope" value="global" bind:group={scope} />{t('scopeGlobal')}</label>
  {#if needsKey}
    <div class="archivist-banner" role="alert"><span>{t('keyExplanation')}</span></div>
    <input
      class="b3-text-field fn__block"
      type="password"
      autocomplete="new-password"
      placeholder={t('passphrase')}
      aria-label={t('passphrase')}
      bind:value={passphrase}
    />
  {/if}
</Form>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 8px;
  }
</style>

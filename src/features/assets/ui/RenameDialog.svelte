<script lang="ts">
  import { sleep } from '../../../common/async';
  import Form from '../../../ui/Form.svelte';
  import { useHost } from '../../../ui/host';
  import { announce } from '../../../ui/perform';
  import { describeError } from '../../../ui/wording';
  import { renameAsset } from '../actions';
  import { baseNameOf, partsOf } from '../names';
  import type { AuditState } from './audit-state.svelte';
  import PlaceList from './PlaceList.svelte';
  import { t } from './strings';

  type Preview = Awaited<ReturnType<typeof renameAsset.preview>>;

  const TYPING_LULL = 250;

  const { panel, path, close }: { panel: AuditState; path: string; close: () => void } = $props();

  const host = useHost();

  let name = $derived(partsOf(path).stem);
  const request = $derived({ oldPath: path, newName: name, force: panel.despite.length > 0 });
  const changed = $derived(name.trim() !== '' && name !== partsOf(path).stem);
  const mentions = $derived(panel.byPath.get(path)?.places.filter(({ kind }) => kind === 'mention').length ?? 0);
  const preview = $derived(changed ? previewOf(request) : undefined);

  async function previewOf(wanted: typeof request): Promise<Preview | undefined> {
    await sleep(TYPING_LULL);
    return wanted === request ? renameAsset.preview(host.context, wanted) : undefined;
  }

  async function submit(): Promise<void> {
    const outcome = await renameAsset.run(host.context, request);
    announce(host, outcome, t('renamed', { name: baseNameOf(outcome.newPath) }));
    panel.openPath = outcome.newPath;
    if (panel.filter.query === baseNameOf(path)) panel.filter.query = baseNameOf(outcome.newPath);
  }
</script>

<Form submitLabel={t('rename')} disabled={!changed} {submit} {close}>
  <input class="b3-text-field fn__block" type="text" aria-label={t('newName')} bind:value={name} />
  <!-- It scrolls, and holds nothing else that takes the focus. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="preview archivist-form" role="status" tabindex="0">
    {#await preview}
      <p class="archivist-muted">{t('previewing')}</p>
    {:then shown}
      {#if shown}
        {const { newPath, references, oldFileKept } = $derived(shown.plan.result)}
        <p>{t('renamePreview', { name: baseNameOf(newPath), count: references.length })}</p>
        {#if oldFileKept}<p>{t('oldFileKept')}</p>{:else if mentions > 0}<p>
            {t('mentionsStay', { count: mentions })}
          </p>{/if}
        {#if request.force}<p>{t('despiteNote', { count: panel.despite.length })}</p>{/if}
        <PlaceList places={references} />
      {:else}
        <p class="archivist-muted">{t('renameHint')}</p>
      {/if}
    {:catch error}
      <p class="ft__error">{describeError(error)}</p>
    {/await}
  </div>
</Form>

<style>
  /* Of one height, so that the buttons stay where they are while the preview changes. */
  .preview {
    height: 240px;
    margin: 0 -6px;
    padding: 0 6px;
    overflow: auto;
  }
</style>

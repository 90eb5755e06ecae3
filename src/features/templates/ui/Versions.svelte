<!-- @component Each earlier text of a template, compared with what is in the editor. -->
<script lang="ts">
  import Source from '../../../ui/blocks/Source.svelte';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import { formatMoment } from '../../../ui/dates';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { listTemplateVersions, readTemplateVersion, type TemplateVersion } from '../history';
  import type { Editing } from './editing.svelte';
  import { Latest } from './latest.svelte';
  import { t } from './strings';

  /** Stands for the file as it is saved, among the copies. */
  const FILE = 'file';

  const { editing }: { editing: Editing } = $props();

  const host = useHost();
  const { kernel } = host.context;

  const versions = new Latest(() => (signal) => listTemplateVersions(kernel, editing.path, { signal }));
  $effect(() => host.on('recorded', versions.refresh));

  let picked = $state<string>();
  const offersFile = $derived(editing.draft !== undefined && editing.saved !== undefined);
  const version = $derived(
    versions.value?.find(({ copy }) => copy === picked) ?? (offersFile ? undefined : versions.value?.[0]),
  );
  const past = new Latest(() => {
    const wanted = version;
    return wanted && (async () => ({ copy: wanted.copy, text: await readTemplateVersion(kernel, wanted) }));
  });
  const old = $derived(
    version ? (past.value?.copy === version.copy ? past.value.text : undefined) : editing.saved?.text,
  );
  const failed = $derived(versions.error ? versions : version && past.error ? past : undefined);

  const labelOf = ({ replaced }: TemplateVersion): string => t('until', { time: formatMoment(replaced) });

  function restore(text: string): Promise<void> {
    editing.edit(text);
    return editing.save();
  }
</script>

{#if version ?? offersFile}
  <div class="archivist-toolbar">
    <select
      class="b3-select archivist-fill"
      aria-label={t('versions')}
      bind:value={() => version?.copy ?? FILE, (copy) => (picked = copy)}
    >
      {#if offersFile}<option value={FILE}>{t('savedFile')}</option>{/if}
      {#each versions.value ?? [] as other (other.copy)}<option value={other.copy}>{labelOf(other)}</option>{/each}
    </select>
    {#if version}
      <ConfirmButton
        class="b3-button b3-button--outline"
        disabled={old === undefined || old === editing.text}
        note={() => t(editing.draft ? 'restoreOverDraftNote' : 'restoreNote')}
        onconfirm={() => restore(old ?? editing.text)}
      >
        {t('restore')}
      </ConfirmButton>
    {/if}
  </div>
{/if}
<!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls, so the keyboard has to reach it.) -->
<div class="archivist-fill changes" role="region" aria-label={t('versions')} tabindex="0">
  {#if failed}
    <Failure error={failed.error} onretry={failed.refresh} />
  {:else if !version && !offersFile && versions.value}
    <Placeholder icon="History" text={t('noVersions')} hint={t('noVersionsHint')} />
  {:else if old === undefined || !(version ?? offersFile)}
    <Progress />
  {:else if old === editing.text}
    <Placeholder icon="Check" text={t('sameText')} />
  {:else}
    <Source {old} current={editing.text} shown="both" label={t('sinceThen')} language="" />
  {/if}
</div>

<style>
  .changes {
    padding: 8px 12px;
    overflow: auto;
  }
</style>

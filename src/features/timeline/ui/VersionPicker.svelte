<script lang="ts">
  import type { Version } from '../../../versions/version';
  import { labelOf, t } from './strings';

  interface Props {
    label: string;
    /** Nothing stands for the document as it is now. */
    tag: string | undefined;
    versions: readonly Version[];
    offersNow?: boolean;
    /** The full list is only fetched for someone who comes near. */
    onapproach: () => void;
    onpick: (tag: string | undefined) => void;
  }

  const { label, tag, versions, offersNow = false, onapproach, onpick }: Props = $props();
</script>

<select
  class="b3-select"
  aria-label={label}
  value={tag ?? ''}
  onpointerenter={onapproach}
  onfocus={onapproach}
  onchange={(event) => onpick(event.currentTarget.value || undefined)}
>
  {#if offersNow}<option value="">{t('now')}</option>{/if}
  {#if tag && !versions.some((version) => version.tag === tag)}<option value={tag}>…</option>{/if}
  {#each versions as version (version.tag)}<option value={version.tag}>{labelOf(version)}</option>{/each}
</select>

<style>
  select {
    flex: 1 1 0;
    min-width: 0;
    max-width: 340px;
    text-overflow: ellipsis;
  }
</style>

<!-- @component Work under way. It fades in late, so that quick work shows nothing. -->
<script lang="ts">
  import { t } from './i18n';

  interface Props {
    label?: string;
    done?: number;
    total?: number;
    oncancel?: () => void;
  }

  const { label = t('loading'), done, total, oncancel }: Props = $props();
</script>

<div class="archivist-progress" role="status">
  {#if total}<progress value={done} max={total} aria-label={label}></progress>{:else}<progress aria-label={label}
    ></progress>{/if}
  <span class="archivist-muted">{label}</span>
  {#if oncancel}<button type="button" class="b3-button b3-button--cancel" onclick={oncancel}>{t('cancel')}</button>{/if}
</div>

<style>
  .archivist-progress {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 8px;
    padding: 32px 16px;
    animation: appear 0.2s 0.3s backwards;
  }

  progress {
    width: min(200px, 100%);
    accent-color: var(--b3-theme-primary);
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>

<!-- @component Work that goes on behind a list that is already shown. -->
<script lang="ts">
  import { t } from './i18n';
  import type { Task } from './task.svelte';

  const { task, label }: { task: Pick<Task<unknown>, 'running' | 'done' | 'total' | 'cancel'>; label: string } =
    $props();
</script>

{#if task.running}
  <div class="archivist-toolbar" role="status">
    {#if task.total}<progress value={task.done} max={task.total} aria-label={label}></progress>{:else}<progress
        aria-label={label}
      ></progress>{/if}
    <span class="archivist-muted archivist-fill">{label}</span>
    <button type="button" class="b3-button b3-button--cancel" onclick={task.cancel}>{t('cancel')}</button>
  </div>
{/if}

<style>
  div {
    margin-top: auto;
    border-top: 1px solid var(--b3-border-color);
    border-bottom: 0;
    animation: appear 0.2s 0.3s backwards;
  }

  progress {
    width: 120px;
    accent-color: var(--b3-theme-primary);
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>

<script lang="ts">
  import { t } from './i18n';
  import { overlays } from './overlay-state.svelte';
  import Toast from './Toast.svelte';
  import './styles.css';

  const GAP = 6;

  let width = $state(0);
  let height = $state(0);

  /** Above the button, clear of what it acts on, or below where there is no room. */
  const place = $derived.by(() => {
    const button = overlays.note?.beside;
    if (!button) return undefined;
    const above = button.top - height - GAP;
    return {
      left: Math.max(GAP, button.right - width),
      top: above > GAP ? above : button.bottom + GAP,
    };
  });
</script>

<div class="archivist archivist-overlays">
  <div aria-live="assertive">
    {#if overlays.note && place}
      <div
        class="note"
        style:left="{place.left}px"
        style:top="{place.top}px"
        bind:offsetWidth={width}
        bind:offsetHeight={height}
      >
        {overlays.note.text}
        <small>{t('confirmHint')}</small>
      </div>
    {/if}
  </div>
  <div class="messages" role="status">
    {#each overlays.messages as message (message)}
      <Toast {message} />
    {/each}
  </div>
</div>

<style>
  .note,
  .messages {
    position: fixed;
    /* SiYuan counts its dialogs and menus up from a few hundred. */
    z-index: 100000;
    pointer-events: none;
  }

  .note {
    width: max-content;
    max-width: min(320px, calc(100vw - 36px));
    padding: 8px 12px;
    border-radius: var(--b3-border-radius);
    background: var(--b3-tooltips-background);
    box-shadow: var(--b3-tooltips-shadow);
    color: #fff;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }

  small {
    display: block;
    margin-top: 2px;
    opacity: 0.85;
  }

  .messages {
    inset: auto 12px 48px;
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 8px;
  }
</style>

<script lang="ts">
  import { t } from './i18n';
  import Icon from './Icon.svelte';
  import { type Message, overlays } from './overlay-state.svelte';

  const SHOWN_FOR = 12_000;

  const { message }: { message: Message } = $props();

  let attended = $state(false);

  // A failure or a warning stays until it has been seen.
  $effect(() => {
    if (attended || message.failed || message.notes?.length) return;
    const timer = setTimeout(() => overlays.dismiss(message), SHOWN_FOR);
    return () => clearTimeout(timer);
  });

  function press(): void {
    const { button } = message;
    overlays.dismiss(message);
    button?.run();
  }
</script>

<div
  class="archivist-toast"
  role={message.failed ? 'alert' : 'group'}
  onpointerenter={() => (attended = true)}
  onpointerleave={() => (attended = false)}
  onfocusin={() => (attended = true)}
  onfocusout={() => (attended = false)}
>
  {#if message.failed}<Icon name="TriangleAlert" />{/if}
  <div class="text">
    {message.text}
    {#each message.notes ?? [] as note, index (index)}<small>{note}</small>{/each}
  </div>
  {#if message.button}<button type="button" class="action" onclick={press}>{message.button.label}</button>{/if}
  <button type="button" aria-label={t('close')} onclick={() => overlays.dismiss(message)}><Icon name="Close" /></button>
</div>

<style>
  .archivist-toast {
    display: flex;
    align-items: center;
    gap: 10px;
    max-width: 560px;
    padding: 8px 10px 8px 16px;
    border-radius: var(--b3-border-radius);
    background: var(--b3-tooltips-background);
    box-shadow: var(--b3-tooltips-shadow);
    color: #fff;
    pointer-events: auto;
  }

  .text {
    min-width: 0;
    overflow-wrap: anywhere;
  }

  small {
    display: block;
    margin-top: 4px;
  }

  button {
    display: flex;
    flex: none;
    padding: 4px 6px;
    border: 0;
    border-radius: var(--b3-border-radius);
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }

  button:hover {
    background: rgb(255 255 255 / 15%);
  }

  .action {
    font-weight: 600;
    text-decoration: underline;
    text-underline-offset: 3px;
  }
</style>

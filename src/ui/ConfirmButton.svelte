<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { type ConfirmationNote, overlays } from './overlay-state.svelte';
  import { showError } from './perform';

  interface Props extends HTMLButtonAttributes {
    /** Exactly what the second click will do. It is asked for on the first, so it may make a plan. */
    note: () => string | Promise<string>;
    onconfirm: () => Promise<unknown>;
    children: Snippet;
  }

  /** The usual system setting. A click sooner than this after the note is part of a double click, or has not read it. */
  const DOUBLE_CLICK = 500;
  const ARMED_FOR = 6000;

  const { note, onconfirm, children, class: className, ...attributes }: Props = $props();

  let shown = $state.raw<ConfirmationNote>();
  let busy = $state(false);
  let armedAt = 0;
  /** Whether the button has kept the focus while its note was being made. */
  let attended = false;
  const armed = $derived(shown !== undefined && overlays.note === shown);

  function disarm(): void {
    attended = false;
    if (armed) overlays.note = undefined;
  }

  function arm(text: string, button: HTMLElement): void {
    if (!attended) return;
    armedAt = Date.now();
    overlays.note = shown = { text, beside: button.getBoundingClientRect() };
  }

  async function onclick(event: MouseEvent & { currentTarget: HTMLElement }): Promise<void> {
    event.stopPropagation();
    if (busy || (armed && Date.now() - armedAt < DOUBLE_CLICK)) return;
    const button = event.currentTarget;
    busy = true;
    try {
      if (armed) {
        disarm();
        await onconfirm();
      } else {
        attended = true;
        arm(await note(), button);
      }
    } catch (error) {
      showError(error);
    } finally {
      busy = false;
    }
  }

  function onkeydown(event: KeyboardEvent): void {
    // Holding Enter down is one press.
    if (event.repeat && event.key === 'Enter') event.preventDefault();
    if (event.key !== 'Escape' || !armed) return;
    event.stopPropagation();
    disarm();
  }

  $effect(() => {
    if (!armed) return;
    const mine = shown;
    const timer = setTimeout(disarm, ARMED_FOR);
    return () => {
      clearTimeout(timer);
      // Also when the button goes away, as a row does that scrolls out of its list.
      if (overlays.note === mine) overlays.note = undefined;
    };
  });
</script>

<button
  type="button"
  class={[className, { 'archivist-armed': armed }]}
  aria-busy={busy}
  {...attributes}
  {onclick}
  {onkeydown}
  onblur={disarm}
  onpointerleave={(event) => event.pointerType === 'mouse' && armed && disarm()}
>
  {@render children()}
</button>

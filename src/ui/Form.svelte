<!-- @component The inside of a dialog that does one thing. It stays open, with the reason, if that fails. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from './i18n';
  import { describeError } from './wording';

  interface Props {
    submitLabel: string;
    disabled?: boolean;
    /** The dialog closes when this ends, unless it gives `false`. */
    submit: () => Promise<unknown>;
    close: () => void;
    children: Snippet;
  }

  const { submitLabel, disabled = false, submit, close, children }: Props = $props();

  const SETTLING = 1000;
  const opened = performance.now();

  let busy = $state(false);
  let error = $state.raw<unknown>();

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (busy || disabled) return;
    busy = true;
    error = undefined;
    try {
      if ((await submit()) !== false) close();
    } catch (cause) {
      error = cause;
    }
    busy = false;
  }

  /** An editor handles the last key typed a moment late, and puts the caret back in itself as it does. */
  function onfocusout({ target, relatedTarget }: FocusEvent): void {
    if (
      performance.now() - opened < SETTLING &&
      !busy &&
      relatedTarget instanceof HTMLElement &&
      relatedTarget.isContentEditable
    )
      queueMicrotask(() => (target as HTMLElement).focus());
  }

  function focusFirst(form: HTMLElement): void {
    const first =
      form.querySelector<HTMLElement>('input, textarea, select') ?? form.querySelector<HTMLElement>('[type=submit]');
    // Once the values are bound.
    queueMicrotask(() => {
      first?.focus();
      if (first instanceof HTMLInputElement) first.select();
    });
  }
</script>

<form class="archivist" {onsubmit} {onfocusout} {@attach focusFirst}>
  <div class="b3-dialog__content archivist-form">
    {@render children()}
    {#if error}<p class="ft__error" role="alert">{describeError(error)}</p>{/if}
  </div>
  <div class="b3-dialog__action">
    <button type="button" class="b3-button b3-button--cancel" onclick={close}>{t('cancel')}</button>
    <div class="fn__space"></div>
    <button type="submit" class="b3-button b3-button--text" {disabled} aria-busy={busy}>
      {busy ? t('working') : submitLabel}
    </button>
  </div>
</form>

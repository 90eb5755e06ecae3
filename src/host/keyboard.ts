import { Caret } from './caret';

// SiYuan leaves the keyboard where it was when a plugin opens a tab, a dock or a dialog. In an editor, Tab then types.

const CONTROLS = 'button, input, select, textarea, summary, [tabindex]';

/** Makes the next Tab go to the first control of a panel. */
export function giveKeyboard(panel: HTMLElement | null | undefined): void {
  if (!panel || panel.contains(document.activeElement)) return;
  panel.tabIndex = -1;
  panel.classList.add('archivist-entered');
  panel.focus({ preventScroll: true });
}

/** Takes the keyboard into a dialog and keeps Tab inside it. Gives the function that hands it back. */
export function holdKeyboard(dialog: HTMLElement, title: string): () => void {
  const handBack = rememberFocus();
  Object.assign(dialog, { role: 'dialog', ariaModal: 'true', ariaLabel: title });
  giveKeyboard(dialog);

  const wrapAround = (event: KeyboardEvent): void => {
    const isOnTop = window.siyuan.dialogs.at(-1)?.element.contains(dialog);
    if (event.key !== 'Tab' || event.ctrlKey || event.metaKey || event.altKey || !isOnTop) return;
    const stops = [...dialog.querySelectorAll<HTMLElement>(CONTROLS)].filter(
      (control) => control.tabIndex >= 0 && !control.matches(':disabled') && control.offsetParent !== null,
    );
    if (event.shiftKey) stops.reverse();
    const focused = document.activeElement;
    if (focused !== stops.at(-1) && focused !== dialog && dialog.contains(focused)) return;
    event.preventDefault();
    event.stopPropagation();
    stops[0]?.focus();
  };
  window.addEventListener('keydown', wrapAround, true);
  return () => {
    window.removeEventListener('keydown', wrapAround, true);
    // Unless the dialog has sent it somewhere itself.
    if (document.activeElement === document.body) handBack();
  };
}

function rememberFocus(): () => void {
  const focused = document.activeElement as HTMLElement;
  const selection = getSelection();
  const range = focused.isContentEditable && selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const caret = range && new Caret(focused.closest<HTMLElement>('.protyle-wysiwyg') ?? focused, range);
  const panel = focused.closest<HTMLElement>('.archivist-panel');
  return () => {
    if (!caret) focused.focus({ preventScroll: true });
    else if (caret.editable.clientHeight > 0) caret.restore();
    // What the dialog did may have taken its button away.
    giveKeyboard(panel);
  };
}

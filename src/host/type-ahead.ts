import { until } from '../common/async';
import { Caret } from './caret';

/** What the browser does for a key that the editor leaves to it, and does not do for a key that is played back. */
const KEY_DEFAULTS: Partial<Record<string, () => void>> = {
  Enter: () => undefined,
  Tab: () => undefined,
  Backspace: () => edit('delete'),
  Delete: () => edit('forwardDelete'),
  ArrowLeft: () => getSelection()?.modify('move', 'left', 'character'),
  ArrowRight: () => getSelection()?.modify('move', 'right', 'character'),
  ArrowUp: () => getSelection()?.modify('move', 'backward', 'line'),
  ArrowDown: () => getSelection()?.modify('move', 'forward', 'line'),
  Home: () => getSelection()?.modify('move', 'backward', 'lineboundary'),
  End: () => getSelection()?.modify('move', 'forward', 'lineboundary'),
};

const LONGEST_COMPOSITION = 30_000;

function edit(command: string, text?: string): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else edits as typing does, with its `input` event.
  document.execCommand(command, false, text);
}

/**
 * Takes the keyboard from a paused editor, and gives it back with everything that was typed meanwhile.
 * The keys go to a hidden text field, since an input method cannot be stopped by cancelling events.
 */
export class TypeAhead {
  private readonly field = document.createElement('textarea');
  private readonly caret: Caret;
  private readonly playbacks: (() => void)[] = [];
  private composing = false;

  /** `settle` makes the editor take in what was just inserted. */
  constructor(
    private readonly editable: HTMLElement,
    range: Range,
    private readonly settle: () => void,
  ) {
    this.caret = new Caret(editable, range);
    const { field } = this;
    // Where the caret was, so that an input method's candidates appear there.
    const { left, top } = range.getBoundingClientRect();
    field.style.cssText = `position:fixed;left:${left}px;top:${top}px;width:1px;height:1em;opacity:0`;
    field.addEventListener('compositionstart', () => (this.composing = true));
    field.addEventListener('compositionend', () => (this.composing = false));
    field.addEventListener('keydown', (event) => this.keepKey(event));
    field.addEventListener('paste', (event) => this.keepPaste(event));
    document.body.append(field);
    field.focus({ preventScroll: true });
  }

  async release(): Promise<void> {
    await until(() => !this.composing, LONGEST_COMPOSITION);
    this.keepText();
    // Someone who has clicked elsewhere without typing keeps their new place.
    const wanted =
      this.playbacks.length > 0 || document.activeElement === this.field || document.activeElement === document.body;
    this.field.remove();
    if (!wanted) return;
    this.caret.restore();
    for (const playBack of this.playbacks) {
      playBack();
      this.settle();
      await editorHandlers();
    }
  }

  private keepText(): void {
    const text = this.field.value;
    this.field.value = '';
    if (text !== '') this.playbacks.push(() => edit('insertText', text));
  }

  private keepKey(event: KeyboardEvent): void {
    event.stopPropagation();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- SiYuan matches its hotkeys by `keyCode`.
    const { key, code, keyCode, shiftKey, altKey, ctrlKey, metaKey } = event;
    const fallback = KEY_DEFAULTS[key];
    if (!fallback || event.isComposing) return;
    event.preventDefault();
    this.keepText();

    const init = {
      key,
      code,
      keyCode,
      shiftKey,
      altKey,
      ctrlKey,
      metaKey,
      bubbles: true,
      cancelable: true,
    };
    this.playbacks.push(() => this.editable.dispatchEvent(new KeyboardEvent('keydown', init)) && fallback());
  }

  private keepPaste(event: ClipboardEvent): void {
    event.preventDefault();
    this.keepText();
    // The event's own data is gone once it has been handled.
    const clipboardData = new DataTransfer();
    for (const type of event.clipboardData?.types ?? [])
      clipboardData.setData(type, event.clipboardData?.getData(type) ?? '');
    for (const file of event.clipboardData?.files ?? []) clipboardData.items.add(file);
    const target = (): Element => getSelection()?.anchorNode?.parentElement ?? this.editable;
    this.playbacks.push(() =>
      target().dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true })),
    );
  }
}

/** The editor's handlers are async. Microtasks let them finish, where a timer would let a real key jump the queue. */
async function editorHandlers(): Promise<void> {
  for (let turn = 0; turn < 32; turn++) await Promise.resolve();
}

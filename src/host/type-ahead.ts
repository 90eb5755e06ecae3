import type { Protyle } from 'siyuan';
import { until } from '../common/async';
import { Caret, putCaretAtEnd } from './caret';
import { flushInput, insertParagraph } from './editors';
import { edit, editorHandlers, isEditingKey, recordKey, recordPaste } from './playback';

const LONGEST_COMPOSITION = 30_000;

/** What was typed at one place. A click starts another. */
interface Stint {
  editor: Protyle;
  caret: Caret;
  playbacks: ((editable: Element) => void)[];
}

/**
 * Takes the keyboard from paused editors, and gives it back with everything that was typed meanwhile.
 * The keys go to a hidden text field, since an input method cannot be stopped by cancelling events.
 */
export class TypeAhead {
  private readonly field = document.createElement('textarea');
  private readonly stints: Stint[] = [];
  private composing = false;

  constructor() {
    const { field } = this;
    field.addEventListener('compositionstart', () => (this.composing = true));
    field.addEventListener('compositionend', () => (this.composing = false));
    field.addEventListener('keydown', (event) => {
      event.stopPropagation();
      if (isEditingKey(event.key) && !event.isComposing) this.keep(event, recordKey(event));
    });
    field.addEventListener('paste', (event) => this.keep(event, recordPaste(event)));
  }

  get carets(): { editor: Protyle; caret: Caret }[] {
    return this.stints;
  }

  /** From now on keys are meant for this place. */
  aimAt(editor: Protyle, editable: HTMLElement, range: Range): void {
    this.keepText();
    this.stints.push({ editor, caret: new Caret(editable, range), playbacks: [] });
    // Where the caret is, so that an input method's candidates appear there.
    const { left, top } = range.getBoundingClientRect();
    this.field.style.cssText = `position:fixed;left:${left}px;top:${top}px;width:1px;height:1em;opacity:0`;
    if (!this.field.isConnected) document.body.append(this.field);
    this.grab();
  }

  grab(): void {
    this.field.focus({ preventScroll: true });
  }

  async release(): Promise<void> {
    await until(() => !this.composing, LONGEST_COMPOSITION);
    this.keepText();
    const focused = document.activeElement;
    // Someone who has gone on to a dialog or a panel stays there.
    const elsewhere =
      focused instanceof HTMLElement && focused !== this.field && focused !== document.body ? focused : undefined;
    this.field.remove();
    for (const stint of this.stints)
      if (stint.playbacks.length > 0 || (!elsewhere && stint === this.stints.at(-1))) await playBack(stint);
    elsewhere?.focus({ preventScroll: true });
  }

  private keep(event: Event, playback: Stint['playbacks'][number]): void {
    event.preventDefault();
    this.keepText();
    this.stints.at(-1)?.playbacks.push(playback);
  }

  private keepText(): void {
    const text = this.field.value;
    this.field.value = '';
    if (text !== '') this.stints.at(-1)?.playbacks.push(() => edit('insertText', text));
  }
}

async function playBack({ editor, caret, playbacks }: Stint): Promise<void> {
  caret.restore();
  // Its block was taken away, and what was typed for it must not end up inside another.
  if (caret.isLost && playbacks.length > 0) putCaretAtEnd(insertParagraph(editor, caret.editable, caret.neighbour));
  for (const playback of playbacks) {
    playback(caret.editable);
    flushInput(editor);
    await editorHandlers();
  }
}

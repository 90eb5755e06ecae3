import type { Protyle } from 'siyuan';
import { sleep, until } from '../common/async';
import { drain, flushInput, liveEditors } from './editors';
import { TypeAhead } from './type-ahead';

/** Holds the label. On each editor, since a change to the body would restyle the whole window. */
const PAUSED = 'data-archivist-paused';
/** A title is saved 256 ms after its last key, outside the editor's queue. */
const TITLE_SAVE_DELAY = 400;
const RELOAD_TIMEOUT = 5000;

/** Makes an editor load a block that it does not show, and says whether there is one. */
export type Reveal = (blockId: string) => Promise<boolean>;

/**
 * Every editor of this window, paused for a write. All of them, since the kernel also rewrites and reloads the
 * documents that refer to the one being restored. Keys and clicks are kept, so a pause costs the typist nothing.
 */
export class EditorHold {
  private readonly editors = liveEditors();
  private readonly reloaded = new Set<string>();
  private readonly listeners = new AbortController();
  private readonly typeAhead = new TypeAhead();

  constructor(private readonly reveal: Reveal) {}

  /** Returns once everything typed so far has reached the kernel. */
  async begin(label: string, recentlyEdited: (editor: Protyle) => boolean): Promise<void> {
    const options = { signal: this.listeners.signal, capture: true };
    for (const { protyle } of this.editors) protyle.element.setAttribute(PAUSED, label);
    this.editors[0]?.protyle.ws?.ws.addEventListener(
      'message',
      (event) => this.noteReload(event as MessageEvent<string>),
      options,
    );

    const inTitle = document.activeElement?.matches('.protyle-title__input');
    this.editors.forEach(flushInput);
    this.takeKeyboard();
    document.addEventListener('focusin', () => queueMicrotask(() => this.takeKeyboard()), options);
    for (const type of ['mousedown', 'click', 'dblclick', 'drop'] as const)
      document.addEventListener(type, (event) => this.takePointer(event), options);
    const busy = this.editors.filter((editor) => recentlyEdited(editor) && !editor.protyle.disabled);
    await Promise.all([...busy.map(drain), inTitle && sleep(TITLE_SAVE_DELAY)]);
  }

  /** Waits for the editors of these documents to show the result. With no list, the writer is gone and any may be stale. */
  async end(documentIds: readonly string[] | undefined): Promise<void> {
    try {
      if (documentIds?.length !== 0 && this.editors.length > 0) await this.awaitReload(documentIds);
      // A zoomed editor reloads only its one block, without the siblings that were typed beside it.
      for (const { caret } of this.typeAhead.carets) {
        if (caret.blockId && caret.isLost && (await this.reveal(caret.blockId)))
          await until(() => !caret.isLost, RELOAD_TIMEOUT);
      }
    } finally {
      this.listeners.abort();
      for (const { protyle } of this.editors) protyle.element.removeAttribute(PAUSED);
      await this.typeAhead.release();
    }
  }

  private takeKeyboard(): void {
    const selection = getSelection();
    const focused = document.activeElement;
    if (!selection?.rangeCount || !(focused instanceof HTMLElement) || !focused.isContentEditable) return;
    // A reloading editor may focus itself, which says nothing about where the user is typing.
    if (this.typeAhead.carets.at(-1)?.editor.protyle.element.contains(focused)) this.typeAhead.grab();
    else this.aimAt(focused, selection.getRangeAt(0));
  }

  /** A click could tick a task or add a block. All that it does now is say where the next keys go. */
  private takePointer(event: MouseEvent): void {
    if (!(event.target instanceof HTMLElement) || !event.target.closest('.protyle-content > *')) return;
    event.preventDefault();
    event.stopPropagation();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Its successor is too new for the WebViews that SiYuan runs in.
    const range = event.type === 'mousedown' ? document.caretRangeFromPoint(event.clientX, event.clientY) : null;
    const start = range?.startContainer;
    const element = start instanceof HTMLElement ? start : start?.parentElement;
    if (range && element?.isContentEditable) this.aimAt(element, range);
  }

  private aimAt(element: HTMLElement, range: Range): void {
    const editor = liveEditors().find(({ protyle }) => protyle.element.contains(element));
    const content = editor?.protyle.wysiwyg?.element;
    if (editor) this.typeAhead.aimAt(editor, content?.contains(element) ? content : element, range);
  }

  private noteReload({ data }: MessageEvent<string>): void {
    const push = JSON.parse(data) as { cmd?: string; data?: unknown };
    if (push.cmd === 'reload' && typeof push.data === 'string') this.reloaded.add(push.data);
  }

  private async awaitReload(documentIds: readonly string[] | undefined): Promise<void> {
    const pushed = documentIds && (await until(() => documentIds.every((id) => this.reloaded.has(id)), RELOAD_TIMEOUT));
    const stale = liveEditors().filter(
      ({ protyle }) => [...(documentIds ?? []), ...this.reloaded].includes(protyle.block.rootID ?? '') || !documentIds,
    );
    if (!pushed) for (const editor of stale) editor.reload(false);
    // Each editor hears of the reload on a socket of its own.
    await sleep(30);
    await until(
      () =>
        stale.every(({ protyle }) => protyle.element.dataset.loading === 'finished' || protyle.options.backlinkData),
      RELOAD_TIMEOUT,
    );
  }
}

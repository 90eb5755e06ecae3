import { getAllEditor, type IOperation, type Protyle } from 'siyuan';
import { sleep, until } from '../common/async';
import { TypeAhead } from './type-ahead';

const PAUSED_CLASS = 'archivist-paused';
/** A title is saved 256 ms after its last key, outside the editor's queue. */
const TITLE_SAVE_DELAY = 400;
const RELOAD_TIMEOUT = 5000;

/** In SiYuan since 3.7.3, but not in its published types. */
interface PendingInput {
  flushPendingInput?: () => void;
}

function liveEditors(): Protyle[] {
  return getAllEditor().filter((editor) => editor.protyle.block.rootID && editor.protyle.wysiwyg?.element.isConnected);
}

function flushInput(editor: Protyle): void {
  (editor.protyle.wysiwyg as PendingInput).flushPendingInput?.();
}

/**
 * Resolves when all that an editor has queued has been answered by the kernel. The queue is private, but it turns a
 * transaction into JSON only when its turn has come, so an empty one tells us without anything to refuse.
 */
function drain(editor: Protyle): Promise<void> {
  return new Promise((resolve) => {
    const toJSON = (): [] => (resolve(), []);
    editor.transaction(Object.assign([{ action: 'barrier' } as unknown as IOperation], { toJSON }));
  });
}

/**
 * Every editor of this window, paused for a write. All of them, since the kernel also rewrites and reloads the
 * documents that refer to the one being restored. Keys are kept, so a pause costs the typist nothing.
 */
export class EditorHold {
  private readonly editors = liveEditors();
  private readonly reloaded = new Set<string>();
  private readonly listeners = new AbortController();
  private typeAhead: TypeAhead | undefined;

  /** Returns once everything typed so far has reached the kernel. */
  async begin(label: string, recentlyEdited: (editor: Protyle) => boolean): Promise<void> {
    const { signal } = this.listeners;
    document.body.classList.add(PAUSED_CLASS);
    document.body.style.setProperty('--archivist-paused-label', JSON.stringify(label));
    this.editors[0]?.protyle.ws?.ws.addEventListener(
      'message',
      (event) => this.noteReload(event as MessageEvent<string>),
      { signal },
    );

    const inTitle = document.activeElement?.matches('.protyle-title__input');
    this.editors.forEach(flushInput);
    this.takeKeyboard();
    document.addEventListener('focusin', () => queueMicrotask(() => this.takeKeyboard()), { signal });
    const busy = this.editors.filter((editor) => recentlyEdited(editor) && !editor.protyle.disabled);
    await Promise.all([...busy.map(drain), inTitle && sleep(TITLE_SAVE_DELAY)]);
  }

  /** Waits for the editors of these documents to show the result. With no list, the writer is gone and any may be stale. */
  async end(documentIds: readonly string[] | undefined): Promise<void> {
    try {
      if (documentIds?.length !== 0 && this.editors.length > 0) await this.awaitReload(documentIds);
    } finally {
      await this.release();
    }
  }

  async release(): Promise<void> {
    this.listeners.abort();
    document.body.classList.remove(PAUSED_CLASS);
    document.body.style.removeProperty('--archivist-paused-label');
    await this.typeAhead?.release();
  }

  private takeKeyboard(): void {
    const editable = document.activeElement;
    const editor = this.editors.find(({ protyle }) => protyle.element.contains(editable));
    const selection = getSelection();
    if (
      this.typeAhead ||
      !editor ||
      !(editable instanceof HTMLElement) ||
      !editable.isContentEditable ||
      !selection?.rangeCount
    )
      return;
    const content = editor.protyle.wysiwyg?.element;
    this.typeAhead = new TypeAhead(content?.contains(editable) ? content : editable, selection.getRangeAt(0), () =>
      flushInput(editor),
    );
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

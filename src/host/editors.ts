import { getAllEditor, type IOperation, type Protyle } from 'siyuan';
import { newId } from '../blocks/ids';

// What pausing needs from SiYuan's editor, including the parts that its published types leave out.

/** In SiYuan since 3.7.3. */
interface PendingInput {
  flushPendingInput?: () => void;
}

export function liveEditors(): Protyle[] {
  return getAllEditor().filter((editor) => editor.protyle.block.rootID && editor.protyle.wysiwyg?.element.isConnected);
}

/** Makes the editor queue what was just typed, without waiting for its timer. */
export function flushInput(editor: Protyle): void {
  (editor.protyle.wysiwyg as PendingInput).flushPendingInput?.();
}

/**
 * Resolves when all that an editor has queued has been answered by the kernel. The queue is private, but it turns a
 * transaction into JSON only when its turn has come, so an empty one tells us without anything to refuse.
 */
export function drain(editor: Protyle): Promise<void> {
  return new Promise((resolve) => {
    const toJSON = (): [] => (resolve(), []);
    editor.transaction(Object.assign([{ action: 'barrier' } as unknown as IOperation], { toJSON }));
  });
}

/** Adds an empty paragraph after a top-level block, or else before the first. */
export function insertParagraph(editor: Protyle, content: HTMLElement, previous: HTMLElement | undefined): Element {
  const id = newId();
  const data = `<div data-node-id="${id}" data-type="NodeParagraph" class="p"><div contenteditable="true" spellcheck="false"></div><div class="protyle-attr" contenteditable="false">\u200b</div></div>`;
  const place = previous
    ? { previousID: previous.dataset.nodeId }
    : { nextID: (content.firstElementChild as HTMLElement).dataset.nodeId };
  (previous ?? content).insertAdjacentHTML(previous ? 'afterend' : 'afterbegin', data);
  editor.transaction(
    [{ action: 'insert', id, data, parentID: editor.protyle.block.parentID, ...place }],
    [{ action: 'delete', id }],
  );
  return previous?.nextElementSibling ?? content.firstElementChild ?? content;
}

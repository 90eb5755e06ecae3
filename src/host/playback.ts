// What the browser does for a key that the editor leaves to it, and does not do for a key that is played back.

type Motion = [direction: string, unit: string];

const MOTIONS: Partial<Record<string, Motion>> = {
  ArrowLeft: ['left', 'character'],
  ArrowRight: ['right', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
  Backspace: ['backward', 'character'],
  Delete: ['forward', 'character'],
};

export function isEditingKey(key: string): boolean {
  return key in MOTIONS || key === 'Enter' || key === 'Tab';
}

export function edit(command: 'insertText' | 'delete' | 'forwardDelete', text?: string): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else edits as typing does, with its `input` event.
  document.execCommand(command, false, text);
}

/** Gives the function that presses this key again, in an editor. */
export function recordKey(event: KeyboardEvent): (editable: Element) => void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- SiYuan matches its hotkeys by `keyCode`.
  const { key, code, keyCode, shiftKey, altKey, ctrlKey, metaKey } = event;
  const init = { key, code, keyCode, shiftKey, altKey, ctrlKey, metaKey, bubbles: true, cancelable: true };
  return (editable) => {
    const motion = MOTIONS[key];
    if (!editable.dispatchEvent(new KeyboardEvent('keydown', init)) || !motion) return;
    const [direction, plainUnit] = motion;
    const unit =
      plainUnit !== 'character' ? plainUnit : metaKey ? 'lineboundary' : ctrlKey || altKey ? 'word' : plainUnit;
    const selection = getSelection();
    if (key !== 'Backspace' && key !== 'Delete')
      return selection?.modify(shiftKey ? 'extend' : 'move', direction, unit);
    if (unit !== 'character' && selection?.isCollapsed) selection.modify('extend', direction, unit);
    edit(key === 'Delete' ? 'forwardDelete' : 'delete');
  };
}

/** The event's own data is gone once it has been handled, so it is copied. */
export function recordPaste({ clipboardData: original }: ClipboardEvent): (editable: Element) => void {
  const clipboardData = new DataTransfer();
  for (const type of original?.types ?? []) clipboardData.setData(type, original?.getData(type) ?? '');
  for (const file of original?.files ?? []) clipboardData.items.add(file);
  return (editable) => {
    const target = getSelection()?.anchorNode?.parentElement ?? editable;
    target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  };
}

/** The editor's handlers are async. Microtasks let them finish, where a timer would let a real key jump the queue. */
export async function editorHandlers(): Promise<void> {
  for (let turn = 0; turn < 32; turn++) await Promise.resolve();
}

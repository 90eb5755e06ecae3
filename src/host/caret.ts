/** A place in an editor, kept in terms that survive a reload of its blocks. */
export class Caret {
  private readonly nodes: Parameters<Selection['setBaseAndExtent']>;
  private readonly blockId: string | undefined;
  /** Which cell of a table, or which editable part of any other block. */
  private readonly part: number;
  private readonly offsets: [number, number];

  /** `editable` is the editor's content or its title. */
  constructor(
    private readonly editable: HTMLElement,
    { startContainer, startOffset, endContainer, endOffset }: Range,
  ) {
    this.nodes = [startContainer, startOffset, endContainer, endOffset];
    const start = startContainer instanceof Element ? startContainer : startContainer.parentElement;
    const block = start?.closest<HTMLElement>('.protyle-wysiwyg [data-node-id]');
    const parts = block ? partsOf(block) : [editable];
    this.blockId = block?.dataset.nodeId;
    this.part = Math.max(
      0,
      parts.findIndex((part) => part.contains(startContainer)),
    );
    const scope = parts[this.part] ?? editable;
    const from = offsetIn(scope, startContainer, startOffset);
    this.offsets = [from, scope.contains(endContainer) ? offsetIn(scope, endContainer, endOffset) : from];
  }

  /** If its block is gone, the caret goes to the end of the editor, so that what was typed still lands somewhere. */
  restore(): void {
    this.editable.focus({ preventScroll: true });
    const [startNode, , endNode] = this.nodes;
    if (startNode.isConnected && endNode.isConnected) return getSelection()?.setBaseAndExtent(...this.nodes);

    const block = this.blockId
      ? this.editable.querySelector(`[data-node-id="${CSS.escape(this.blockId)}"]`)
      : undefined;
    const scope = block ? partsOf(block)[this.part] : undefined;
    const [from, to] = scope || !this.blockId ? this.offsets : [Infinity, Infinity];
    const target = scope ?? partsOf(this.editable).at(-1) ?? this.editable;
    getSelection()?.setBaseAndExtent(...pointAt(target, from), ...pointAt(target, to));
  }
}

function partsOf(block: Element): Element[] {
  return [...block.querySelectorAll('td, th, div[contenteditable="true"][spellcheck]')];
}

/** Leaves out the text of rendered formulas, which comes and goes. */
function textsIn(scope: Element): Text[] {
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode())
    if (walker.currentNode.parentElement?.isContentEditable) texts.push(walker.currentNode as Text);
  return texts;
}

function offsetIn(scope: Element, node: Node, offset: number): number {
  const before = new Range();
  before.setStart(scope, 0);
  before.setEnd(node, offset);
  return textsIn(scope).reduce(
    (sum, text) => sum + (text === node ? offset : before.intersectsNode(text) ? text.length : 0),
    0,
  );
}

function pointAt(scope: Element, offset: number): [Node, number] {
  let rest = offset;
  for (const text of textsIn(scope)) {
    if (rest <= text.length) return [text, rest];
    rest -= text.length;
  }
  return [scope, scope.childNodes.length];
}

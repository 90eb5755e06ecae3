/** A place in an editor, kept in terms that survive a reload of its blocks. */
export class Caret {
  /** Absent in the title. */
  readonly blockId: string | undefined;
  private readonly nodes: Parameters<Selection['setBaseAndExtent']>;
  /** Which cell of a table, or which editable part of any other block. */
  private readonly part: number;
  private readonly offsets: [number, number];
  /** The top-level blocks down to its own, nearest first. */
  private readonly above: string[];

  /** `editable` is the editor's content or its title. */
  constructor(
    readonly editable: HTMLElement,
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
    const top = [...editable.children] as HTMLElement[];
    this.above = top
      .slice(0, top.findIndex((child) => child.contains(startContainer)) + 1)
      .flatMap((child) => child.dataset.nodeId ?? [])
      .reverse();
  }

  /** Whether the editor no longer shows its block. */
  get isLost(): boolean {
    return this.blockId !== undefined && !this.find(this.blockId);
  }

  /** The nearest block above it that the editor still shows. */
  get neighbour(): HTMLElement | undefined {
    return this.above.map((id) => this.find(id)).find((block) => block?.parentElement === this.editable) ?? undefined;
  }

  /** A lost caret goes where it would after deleting its block. */
  restore(): void {
    this.editable.focus({ preventScroll: true });
    const [startNode, , endNode] = this.nodes;
    if (startNode.isConnected && endNode.isConnected) return getSelection()?.setBaseAndExtent(...this.nodes);
    if (this.isLost) return putCaretAtEnd(this.neighbour ?? this.editable.firstElementChild ?? this.editable);
    const block = this.blockId === undefined ? null : this.find(this.blockId);
    const parts = block ? partsOf(block) : [];
    const scope = parts[this.part] ?? parts.at(-1) ?? block ?? this.editable;
    getSelection()?.setBaseAndExtent(...pointAt(scope, this.offsets[0]), ...pointAt(scope, this.offsets[1]));
  }

  private find(id: string): HTMLElement | null {
    return this.editable.querySelector(`[data-node-id="${CSS.escape(id)}"]`);
  }
}

export function putCaretAtEnd(block: Element): void {
  getSelection()?.collapse(...pointAt(partsOf(block).at(-1) ?? block, Infinity));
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

import type { Entry } from './entry';
import { type Block, childBlocks, isContainer } from './node';
import { refill } from './tidy';

/** A block of the document being restored. Siblings are linked, so that thousands of moves stay linear. */
export class Draft {
  parent: Draft | undefined;
  previous: Draft | undefined;
  private next: Draft | undefined;
  private first: Draft | undefined;
  private changed = false;
  private lostChild = false;

  /** For a container, `block` gives everything but the child blocks. */
  constructor(private own: Block) {}

  /** Mirrors a tree, and notes each entry's draft in `drafts` at the entry's order. */
  static of(entry: Entry, drafts: Draft[]): Draft {
    const draft = new Draft(entry.block);
    drafts[entry.order] = draft;
    let previous: Draft | undefined;
    for (const child of entry.children) previous = draft.attach(Draft.of(child, drafts), previous);
    return draft;
  }

  get block(): Block {
    return this.own;
  }

  set block(block: Block) {
    this.own = block;
    this.touch();
  }

  /** Moves the draft into this container, after a child or else to the start. */
  insert(draft: Draft, after: Draft | undefined): void {
    if (draft === after) return;
    draft.remove();
    this.attach(draft, after);
    this.touch();
  }

  remove(): void {
    const { parent, previous, next } = this;
    if (!parent) return;
    if (previous) previous.next = next;
    else parent.first = next;
    if (next) next.previous = previous;
    this.parent = this.previous = this.next = undefined;
    parent.lostChild = true;
    parent.touch();
  }

  /** The ancestor, or the draft itself, that is a child of the container. */
  branchOf(container: Draft): Draft | undefined {
    return this.parent === container ? this : this.parent?.branchOf(container);
  }

  /** The finished block, sharing all that is unchanged. An emptied container is dropped, as the kernel would drop it. */
  build(): Block | undefined {
    if (!this.changed || !isContainer(this.own)) return this.own;
    const blocks: Block[] = [];
    for (let child = this.first; child; child = child.next) {
      const block = child.build();
      if (block) blocks.push(block);
    }
    const emptied = blocks.length === 0 && (this.lostChild || this.first !== undefined);
    if (emptied && this.own.Type !== 'NodeDocument') return undefined;
    return refill(this.own, blocks, Math.max(childBlocks(this.own)[0]?.ListData?.Num ?? 1, 0));
  }

  private attach(draft: Draft, after: Draft | undefined): Draft {
    draft.parent = this;
    draft.previous = after;
    draft.next = after ? after.next : this.first;
    if (draft.next) draft.next.previous = draft;
    if (after) after.next = draft;
    else this.first = draft;
    return draft;
  }

  private touch(): void {
    if (this.changed) return;
    this.changed = true;
    this.parent?.touch();
  }
}

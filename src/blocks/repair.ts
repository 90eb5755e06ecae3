import { isTaskList } from './content';
import { withId } from './ids';
import { type Block, childOfType, isBlock, isContainer, type SyNode, TASK_LIST } from './node';

const DROPPED_WHEN_EMPTY = /^Node(List|ListItem|Blockquote|SuperBlock)$/;

/**
 * Makes, in place, the repairs that the kernel makes when it loads a file. A version then compares equal to what the
 * kernel turns it into, and every block has an ID of its own. `count` is told of each block and its depth.
 */
export function repair(root: Block, count: (depth: number) => void): void {
  const seen = new Set([root.ID]);
  let invented = 0;
  // Derived from the document, so that reading the same bytes twice gives the same tree.
  const inventId = (): string =>
    `${root.ID.slice(0, 15)}${((parseInt(root.ID.slice(15), 36) + ++invented) % 36 ** 7).toString(36).padStart(7, '0')}`;

  const repairChildren = (parent: SyNode, depth: number): void => {
    const children = parent.Children ?? [];
    let kept = 0;
    for (let child of children) {
      if (!child.Type.endsWith('Marker') && !child.Type.endsWith('IAL')) {
        count(depth);
        while (!child.ID || seen.has(child.ID)) child = withId(child, inventId());
        seen.add(child.ID);
        if (isContainer(child)) repairChildren(child, depth + 1);
        else if (child.Children?.at(-1)?.Type === 'NodeBr') child.Children.pop();
        if (isHollow(child)) continue;
        if (child.Type === 'NodeList') settleListType(child);
      }
      children[kept++] = child;
    }
    children.length = kept;
  };
  repairChildren(root, 1);
}

function isHollow(block: SyNode): boolean {
  if (block.Type === 'NodeCodeBlock')
    return (block.Children?.length ?? 0) < 4 && !childOfType(block, 'NodeCodeBlockCode');
  if (block.Type === 'NodeMathBlock' || block.Type === 'NodeBlockQueryEmbed') return !block.Children?.length;
  return isContainer(block) && !block.Children?.some(isBlock) && DROPPED_WHEN_EMPTY.test(block.Type);
}

function settleListType(list: SyNode): void {
  const first = list.Children?.[0];
  if (list.ListData && first && isTaskList(first)) list.ListData.Typ = TASK_LIST;
}

import { isTaskList } from './content';
import type { Entry } from './entry';
import type { Block } from './node';

/** Turning a list into a task list, or back, gives or takes every item's box. That is one change: the list's. */
export function boxBelongsToList(item: Entry): boolean {
  const list = item.parent;
  if (list?.block.Type !== 'NodeList' || !list.twin || list.twin !== item.twin?.parent) return false;
  return isTaskList(list.block) !== isTaskList(list.twin.block);
}

/** A copy of a list item with the task box of another, or with none if that has none. */
export function withBoxOf(item: Block, source: Block): Block {
  const isBox = (child: { Type: string }): boolean => child.Type === 'NodeTaskListItemMarker';
  const box = source.Children?.filter(isBox) ?? [];
  return {
    ...item,
    ListData: source.ListData,
    Children: [...box, ...(item.Children ?? []).filter((child) => !isBox(child))],
  };
}

import { type Action, defineRead } from '../../actions/action';
import { paginate, pagingInput } from '../../actions/paging';
import { undoOperation } from '../../actions/undo';
import { listOperations as listJournal, summarizeOperations } from '../../journal/operations';

const tool = 'recovery';

export const listOperations = defineRead({
  tool,
  name: 'list_operations',
  description: 'List what Archivist has done in this workspace, newest first, with operations that a crash cut off.',
  permission: 'r',
  input: pagingInput(50),
  async run({ kernel }, input) {
    const [listed, page] = paginate(await listJournal(kernel), input);
    return { operations: await summarizeOperations(kernel, listed), ...page };
  },
});

export const recoveryActions: readonly Action[] = [listOperations, undoOperation];

import * as z from 'zod/mini';
import { type Action, defineRead, defineWrite } from '../../actions/action';
import { paginate, pagingInput } from '../../actions/paging';
import { blockId, described } from '../../actions/schema';
import { undoOperation } from '../../actions/undo';
import { listOperations as listJournal, summarizeOperations } from '../../journal/operations';

import { listDeleted as listBin } from '../../versions/deleted';
import { BinDescriber, planRestoreDeleted } from './bin';
import { findLosses } from './losses';
import { resolveSince } from './since';
import { assertVisibleInBin, visibleInBin, visibleLosses, visibleOperations } from './visible';

const tool = 'recovery';

export const listOperations = defineRead({
  tool,
  name: 'list_operations',
  description: 'List what Archivist has done in this workspace, newest first, with operations that a crash cut off.',
  permission: 'r',
  input: pagingInput(50),
  async run({ kernel }, input) {
    const [listed, page] = paginate(await visibleOperations(kernel, await listJournal(kernel)), input);
    return { operations: await summarizeOperations(kernel, listed), ...page };
  },
});

export const listDeleted = defineRead({
  tool,
  name: 'list_deleted',
  description: 'List the deleted documents that history, snapshots or the journal still have, most recent first.',
  permission: 'r',
  input: pagingInput(50),
  async run({ kernel, signal, onProgress }, input) {
    const bin = await visibleInBin(kernel, await listBin(kernel.unlimited, { signal, onProgress }));
    const [shown, page] = paginate(bin, input);
    return { documents: await new BinDescriber(kernel, bin).describeAll(shown), ...page };
  },
});

export const restoreDeleted = defineWrite({
  tool,
  name: 'restore_deleted',
  description: 'Bring back a deleted document with its subtree, IDs, order, database rows and assets.',
  permission: 'rw',
  input: {
    id: described(blockId, "The document's ID, from list_deleted."),
    notebook: described(z.optional(blockId), 'Put it at the top of this notebook, not where it was.'),
  },
  async plan({ kernel, signal, onProgress }, input) {
    await assertVisibleInBin(kernel, input.id, { signal });
    return planRestoreDeleted(kernel, input.id, input.notebook, { signal, onProgress });
  },
});

export const listLosses = defineRead({
  tool,
  name: 'list_losses',
  description: 'List deleted documents, large text losses, and newly broken references and assets.',
  permission: 'r',
  input: {
    since: described(
      z.optional(z.union([z.string(), z.number()])),
      "A date or time such as 2026-03-01, or a global version's tag. By default a week ago.",
    ),
  },
  async run({ kernel, signal, onProgress }, input) {
    const since = await resolveSince(kernel, input.since);
    const all = await findLosses(kernel.unlimited, since, { signal, onProgress });
    const { changedDocuments, ...losses } = await visibleLosses(kernel, all);
    return { since: since.time, ...losses, changedDocuments: changedDocuments.length };
  },
});

export const recoveryActions: readonly Action[] = [
  listOperations,
  undoOperation,
  listDeleted,
  restoreDeleted,
  listLosses,
];

import { inParallel } from '../common/async';
import { isError } from '../common/errors';
import type { Kernel } from '../kernel/client';
import { documentIdAt } from '../kernel/paths';
import { OPERATIONS, PENDING, timeOfOperation } from './layout';
import { type Caller, findOperation, listFinished, listInterrupted, listUndone } from './records';

export type OperationState = 'done' | 'undone' | 'interrupted';

export interface ListedOperation {
  operationId: string;
  state: OperationState;
}

export interface OperationSummary extends ListedOperation {
  summary: string;
  created: number;
  /** Whether undo can be tried. It still refuses if there are later edits. */
  undoable: boolean;
  /** The rest is absent for a record that cannot be read. */
  action?: string;
  subject?: string;
  by?: Caller;
  undoes?: string;
  documentIds?: string[];
  /** Those of the documents that were there before and after, and so can be compared. */
  editedIds?: string[];
}

/** Every operation, newest first, from three listings and without opening a record. */
export async function listOperations(kernel: Kernel): Promise<ListedOperation[]> {
  const [finished, interrupted, undoneIds] = await Promise.all([
    listFinished(kernel),
    listInterrupted(kernel),
    listUndone(kernel),
  ]);
  const undone = new Set(undoneIds);
  return [
    ...finished.map((operationId): ListedOperation => ({
      operationId,
      state: undone.has(operationId) ? 'undone' : 'done',
    })),
    ...interrupted.map((operationId): ListedOperation => ({ operationId, state: 'interrupted' })),
  ].sort((a, b) => (a.operationId < b.operationId ? 1 : -1));
}

/** One unreadable record does not hide the others. */
export function summarizeOperations(kernel: Kernel, listed: readonly ListedOperation[]): Promise<OperationSummary[]> {
  return inParallel(listed, async ({ operationId, state }): Promise<OperationSummary> => {
    const unreadable = (summary: string): OperationSummary => ({
      operationId,
      summary,
      created: timeOfOperation(operationId),
      undoable: false,
      state,
    });
    try {
      const operation = await findOperation(kernel, state === 'interrupted' ? PENDING : OPERATIONS, operationId);
      if (!operation) return unreadable('Its record is gone.');
      const { steps, nursery, ...heading } = operation;
      const writes = steps.filter((step) => step.kind === 'write');
      const idsOf = (some: typeof writes): string[] => some.flatMap(({ path }) => documentIdAt(path) ?? []);
      const editedIds = idsOf(writes.filter(({ before, after }) => before && after));
      return { ...heading, undoable: state !== 'undone', state, documentIds: idsOf(writes), editedIds };
    } catch (error) {
      if (isError(error, 'record_damaged', 'newer_format')) return unreadable(error.message);
      throw error;
    }
  });
}

/** The newest operation that is no undo and still stands, so that undoing again and again walks back in time. */
export async function findLastUndoable(kernel: Kernel): Promise<OperationSummary | undefined> {
  for (const listed of await listOperations(kernel)) {
    if (listed.state === 'undone') continue;
    const [operation] = await summarizeOperations(kernel, [listed]);
    if (operation?.undoable && !operation.undoes) return operation;
  }
  return undefined;
}

export async function findInterrupted(kernel: Kernel): Promise<OperationSummary[]> {
  const interrupted = await listInterrupted(kernel);
  return summarizeOperations(
    kernel,
    interrupted.map((operationId) => ({ operationId, state: 'interrupted' })),
  );
}

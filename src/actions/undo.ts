import * as z from 'zod/mini';
import { OPERATION_ID_PATTERN } from '../journal/layout';
import { planUndo } from '../journal/undo';
import { defineWrite } from './action';
import { Areas } from './areas';
import { described } from './schema';

/** Defined below the features, since every panel offers it. */
export const undoOperation = defineWrite({
  tool: 'recovery',
  name: 'undo',
  description:
    'Take an operation back, or roll back one that was cut off. It never overwrites later edits, and can be undone.',
  permission: 'rwd',
  dangerous: true,
  input: {
    operationId: described(
      z.string().check(z.trim(), z.regex(OPERATION_ID_PATTERN, 'expected an ID from a write or from list_operations')),
      'From the result of a write, or from list_operations.',
    ),
  },
  async plan({ kernel }, { operationId }, stage) {
    // Ahead of the plan, whose refusals name the documents.
    await new Areas(kernel).requireOperation(operationId, 'rwd');
    return planUndo(kernel, operationId, stage);
  },
});

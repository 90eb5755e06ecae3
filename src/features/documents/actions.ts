import type { Action } from '../../actions/action';

export const documentActions: readonly Action[] = [];

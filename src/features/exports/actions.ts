import type { Action } from '../../actions/action';

export const exportActions: readonly Action[] = [];

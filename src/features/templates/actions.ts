import type { Action } from '../../actions/action';

export const templateActions: readonly Action[] = [];

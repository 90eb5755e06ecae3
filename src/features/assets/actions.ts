import type { Action } from '../../actions/action';

export const assetActions: readonly Action[] = [];

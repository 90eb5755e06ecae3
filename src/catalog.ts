import type { Action } from './actions/action';
import { recoveryActions } from './features/recovery/actions';
import { timelineActions } from './features/timeline/actions';

/** Every action that scripts and agents can call. The CLI and the reference page are made from this list. */
export const catalog: readonly Action[] = [...timelineActions, ...recoveryActions];

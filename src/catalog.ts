import type { Action } from './actions/action';
import { assetActions } from './features/assets/actions';
import { documentActions } from './features/documents/actions';
import { exportActions } from './features/exports/actions';
import { recoveryActions } from './features/recovery/actions';
import { templateActions } from './features/templates/actions';
import { timelineActions } from './features/timeline/actions';

/** Every action that scripts and agents can call. The CLI and the reference pages are made from this list. */
export const catalog: readonly Action[] = [
  ...timelineActions,
  ...recoveryActions,
  ...assetActions,
  ...templateActions,
  ...exportActions,
  ...documentActions,
];

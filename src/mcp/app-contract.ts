import type { APP_ACTIONS } from '../actions/settings';

// What the server and the App's page agree on.

export const APP_ACTION_TOOL = 'timeline_app_action';

export type AppAction = (typeof APP_ACTIONS)[number];

/** How long a person may take to answer a confirmation, in milliseconds. */
export const PATIENCE = 600_000;

/** What `timeline_app` opens on. */
export interface Opening {
  documentId?: string;
  tag?: string;
  scope: 'global' | 'document' | 'all';
}

import type { Action } from './action';
import { APP_ACTIONS, type Settings } from './settings';

export function keyOf({ tool, name }: Action): string {
  return `${tool}.${name}`;
}

/** What turns the clock back, or deletes a way back, is the user's to hand over. */
export function startsOff(action: Action): boolean {
  if (action.tool === 'recovery') return action.writes;
  return (action.tool === 'timeline' && action.permission === 'rwd') || keyOf(action) === 'file.delete_template';
}

export function needsConfirmation(action: Action): boolean {
  return action.dangerous === true || startsOff(action) || keyOf(action) === 'file.upload_asset';
}

export function isOn(settings: Settings, action: Action): boolean {
  return settings.actions[keyOf(action)] ?? !startsOff(action);
}

export function isOnInApp(settings: Settings, { tool, name }: Action): boolean {
  const offered = APP_ACTIONS.find((candidate) => candidate === name);
  return tool === 'timeline' && offered !== undefined && (settings.appActions[offered] ?? true);
}

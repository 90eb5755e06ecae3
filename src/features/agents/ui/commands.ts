import type { Action, Question } from '../../../actions/action';
import type { Host } from '../../../ui/host';
import ApprovalDialog from './ApprovalDialog.svelte';
import type { Connection } from './connection';
import SettingsPage from './SettingsPage.svelte';
import { t } from './strings';

export function showSettings(host: Host, actions: readonly Action[], connection: Connection): void {
  host.showDialog(t('settings'), SettingsPage, { actions, connection });
}

export function askUser(host: Host, question: Question): Promise<boolean> {
  return new Promise((answer) => host.showDialog(t('approval'), ApprovalDialog, { question, answer }));
}

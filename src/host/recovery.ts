import { askToUndoLast } from '../features/recovery/ui/commands';
import { t } from '../features/recovery/ui/strings';
import { recoveryView } from '../features/recovery/ui/view';
import type { Shell } from './shell';

export function addRecovery(shell: Shell): void {
  shell.addView(recoveryView);
  shell.addCommand('openRecovery', t('openRecovery'), () => shell.showView(recoveryView, {}));
  shell.addCommand('undoLast', t('undoLast'), () => askToUndoLast(shell));
}

import { askToUndoLast } from '../features/recovery/ui/commands';
import { t } from '../features/recovery/ui/strings';
import type { Shell } from './shell';

export function addRecovery(shell: Shell): void {
  shell.addCommand('undoLast', t('undoLast'), () => askToUndoLast(shell));
}

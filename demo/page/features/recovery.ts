import { askToUndoLast } from '../../../src/features/recovery/ui/commands';
import { t } from '../../../src/features/recovery/ui/strings';
import { recoveryView } from '../../../src/features/recovery/ui/view';
import type { DemoCommand, DemoHost } from '../host.svelte';

export const commands = (host: DemoHost): DemoCommand[] => [
  [t('openRecovery'), () => host.showView(recoveryView, {})],
  [t('undoLast'), () => askToUndoLast(host)],
];

import { askToUndoLast } from '../../../src/features/recovery/ui/commands';
import { t } from '../../../src/features/recovery/ui/strings';
import type { DemoCommand, DemoHost } from '../host.svelte';

export const commands = (host: DemoHost): DemoCommand[] => [[t('undoLast'), () => askToUndoLast(host)]];

import { findLastUndoable } from '../../../journal/operations';
import type { Host } from '../../../ui/host';
import { overlays } from '../../../ui/overlay-state.svelte';
import { t } from './strings';
import UndoDialog from './UndoDialog.svelte';

/** It asks first, since the last operation may be days old and in another document. */
export async function askToUndoLast(host: Host): Promise<void> {
  const operation = await findLastUndoable(host.context.kernel);
  if (operation) host.showDialog(t('undoLast'), UndoDialog, { operation });
  else overlays.show({ text: t('nothingToUndo') });
}

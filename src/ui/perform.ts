import { isError } from '../common/errors';
import type { Outcome } from '../journal/commit';
import { undoOperation } from '../actions/undo';
import type { Host } from './host';
import { t } from './i18n';
import { type MessageButton, overlays } from './overlay-state.svelte';
import { describeError, describeWarning } from './wording';

export function showError(error: unknown, button?: MessageButton): void {
  if (!isError(error, 'cancelled')) overlays.show({ text: describeError(error), failed: true, button });
}

/** Says what a write did, and offers to undo it. */
export function announce(host: Host, { operationId, warnings }: Outcome<object>, text: string): void {
  const button = operationId ? { label: t('undo'), run: () => void undo(host, operationId) } : undefined;
  overlays.show({ text: operationId ? text : t('nothingToDo'), notes: warnings.map(describeWarning), button });
}

/** Waits for a write and reports how it went. Gives nothing if it failed. */
export async function perform<Result extends object>(
  host: Host,
  write: Promise<Outcome<Result>>,
  describe: (result: Result) => string,
): Promise<Outcome<Result> | undefined> {
  try {
    const outcome = await write;
    announce(host, outcome, describe(outcome));
    return outcome;
  } catch (error) {
    showError(error);
    return undefined;
  }
}

/** `isRedo` only changes the words: a redo is the undo of an undo. */
export async function undo(host: Host, operationId: string, isRedo = false): Promise<void> {
  try {
    const outcome = await undoOperation.run(host.context, { operationId });
    const again = (): void => void undo(host, outcome.operationId ?? '', !isRedo);
    const button = { label: t(isRedo ? 'undo' : 'redo'), run: again };
    overlays.show({ text: t(isRedo ? 'redone' : 'undone'), notes: outcome.warnings.map(describeWarning), button });
  } catch (error) {
    const { documentId, tag } = isError(error, 'state_changed') ? error.details : {};
    if (typeof documentId !== 'string' || typeof tag !== 'string') return showError(error);
    const button = { label: t('compare'), run: () => host.showComparison(documentId, tag) };
    overlays.show({ text: t('undoRefused'), failed: true, button });
  }
}

import { App } from '@modelcontextprotocol/ext-apps';
import { version } from '../../../package.json';
import { ArchivistError, type ErrorType } from '../../common/errors';
import type { RolledBack } from '../../features/timeline/rollback';
import type { Outcome, Preflight } from '../../journal/commit';
import { overlays } from '../../ui/overlay-state.svelte';
import { t } from '../../ui/i18n';
import { describeWarning } from '../../ui/wording';
import { APP_ACTION_TOOL, type AppAction, PATIENCE } from '../app-contract';
import { words } from './strings';

type ToolResult = Awaited<ReturnType<App['callServerTool']>>;
type Arguments = Record<string, unknown>;

/** The page's only way out: the host passes its calls on to the server. */
export const app = new App({ name: 'Archivist timeline', version });

export function unwrap({ isError, structuredContent, content }: ToolResult): unknown {
  if (!isError) return structuredContent;
  const { error } = (structuredContent ?? {}) as { error?: { type: ErrorType; message: string } };
  // A refusal by the host itself is only text.
  if (!error) throw new Error(content.map((block) => (block.type === 'text' ? block.text : '')).join(' '));
  const { type, message, ...details } = error;
  throw new ArchivistError(type, message, details);
}

export async function call<Result>(action: AppAction, args: Arguments): Promise<Result> {
  const request = { name: APP_ACTION_TOOL, arguments: { action, ...args } };
  return unwrap(await app.callServerTool(request, { timeout: PATIENCE })) as Result;
}

export interface PlannedWrite extends Pick<Preflight<object>, 'warnings'> {
  /** How many changes a rollback takes back. That may be more than were shown, if the document was edited since. */
  count: number;
  /** Does exactly what was planned, and says so in these words. */
  commit: (done: string) => Promise<void>;
}

/** Every write is planned first, which keeps an edit between two clicks safe. */
export async function planWrite(action: AppAction, args: Arguments): Promise<PlannedWrite> {
  const { plan, warnings, requestId, expectedStructureHash } = await call<Preflight<Partial<RolledBack>>>(action, {
    ...args,
    validateOnly: true,
  });
  return {
    warnings,
    count: Object.values(plan.result.restored ?? {}).reduce((sum, count) => sum + count, 0),
    async commit(done) {
      const outcome = await call<Outcome<object>>(action, { ...args, requestId, expectedStructureHash });
      const text = outcome.operationId ? `${done} ${words('undoHint')}` : t('nothingToDo');
      overlays.show({ text, notes: outcome.warnings.map(describeWarning) });
    },
  };
}

import { ArchivistError } from '../common/errors';
import { absolutePath } from '../kernel/workspace';
import type { Action, Context, Question } from './action';
import { invokeWithin } from './guard';
import { parseArguments } from './schema';
import { AGENT_DEFAULT, readSettings, type Settings } from './settings';
import { isOn, isOnInApp, keyOf, needsConfirmation } from './switches';

export interface AgentOptions {
  /** Puts a question to the user. Absent if the client has no way to. */
  confirm?: (question: Question) => Promise<boolean>;
  /** A click in the MCP App, which has its own switches and needs no preflight. */
  fromApp?: boolean;
}

/** The one way in for agents: under the user's switches, permissions, strict mode and confirmation. */
export async function callAsAgent(
  action: Action,
  context: Context,
  args: unknown,
  { confirm, fromApp = false }: AgentOptions = {},
): Promise<object> {
  const settings = await readSettings(context.kernel);
  if (!(fromApp ? isOnInApp : isOn)(settings, action)) {
    throw new ArchivistError(
      'action_disabled',
      `${keyOf(action)} is switched off for ${fromApp ? 'the timeline App' : 'agents'}. Only the user can switch it on, in Archivist's settings in SiYuan.`,
    );
  }
  if (settings.strict && !fromApp) assertPreflighted(action, args);
  const path = await checkLocalPath(action, context, args);
  const asks = action.localPath ? path !== undefined : needsConfirmation(action);
  const ask = asks ? approver(settings, confirm) : undefined;
  const approve: Context['approve'] =
    ask && path ? (question) => ask({ ...question, localPath: { path, reads: action.writes } }) : ask;
  return invokeWithin(action, { ...context, caller: 'agent', settings, approve }, args, AGENT_DEFAULT);
}

/** Gives where it really leads. The workspace holds every notebook, the token and these settings, so it is no local folder. */
async function checkLocalPath(action: Action, { kernel, local }: Context, args: unknown): Promise<string | undefined> {
  const given = action.localPath?.(parseArguments(action.name, action.schema, args));
  if (given === undefined || !local) return undefined;
  const path = local.realPath(given);
  const folded = (folder: string): string => `${folder.replaceAll('\\', '/').toLowerCase()}/`;
  const spellings = (place: string): string[] => [local.resolve(place), local.realPath(place)].map(folded);
  // Some people keep `data/` on another disk, behind a link.
  const own = [await absolutePath(kernel, ''), await absolutePath(kernel, 'data')].flatMap(spellings);
  if (!spellings(given).some((spelling) => own.some((folder) => spelling.startsWith(folder)))) return path;
  throw new ArchivistError('permission_denied', `${path} is inside SiYuan's workspace. Give a path outside it.`);
}

function assertPreflighted(action: Action, args: unknown): void {
  if (!action.writes || action.onlyReads?.(args)) return;
  const { validateOnly, requestId, expectedStructureHash } = parseArguments(action.name, action.schema, args);
  if (validateOnly === true || (requestId && expectedStructureHash)) return;
  throw new ArchivistError(
    'preflight_required',
    'Strict mode is on. Call this with validateOnly first, then again with the requestId and expectedStructureHash that it returns.',
  );
}

function approver(settings: Settings, confirm: AgentOptions['confirm']): Context['approve'] {
  if (!confirm && settings.trustClientPrompt) return undefined;
  return async (question) => {
    if (!confirm) {
      throw new ArchivistError(
        'confirmation_required',
        "This needs the user's confirmation, which this client cannot ask for. The user can do it in SiYuan, or choose in Archivist's settings to trust the client's own approval prompt.",
        { summary: question.summary || question.subject },
      );
    }
    if (!(await confirm(question)))
      throw new ArchivistError(
        'confirmation_declined',
        'The user declined, so nothing was done. Do not try again unasked.',
      );
  };
}

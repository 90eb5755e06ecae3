import * as z from 'zod/mini';
import type { Context } from '../../actions/action';
import { type AgentOptions, callAsAgent } from '../../actions/agent';
import { invalidArguments } from '../../actions/schema';
import type { AgentTool } from '../../actions/tools';
import { toArchivistError } from '../../common/errors';
import { parseJson } from '../../common/json';
import { describeQuestion } from './question';

interface Answer {
  result?: string;
  error?: string;
}

interface Registration {
  name: string;
  description: string;
  handler: (args: Record<string, unknown>) => Promise<Answer>;
}

interface Effects {
  localRead: boolean;
  localWrite: boolean;
}

/** What a plugin has for adding to SiYuan's own agent: the first in 3.7, the second from 3.8. */
export interface AgentRegistry {
  addAgentAction?: (action: Registration) => unknown;
  addAgentCapability?: (
    capability: Registration & { inputSchema: object; effects: Effects; actionEffects: Record<string, Effects> },
  ) => unknown;
}

const IN_QUERY = 'Put all arguments into query as one JSON object, with the name of one of these as its "action".';

const pictured = z.looseObject({ content: z.array(z.object({ type: z.literal('image') })) });

export function registerTools(
  registry: AgentRegistry,
  tools: readonly AgentTool[],
  context: Context,
  ask: AgentOptions['confirm'],
): void {
  const confirm: typeof ask = ask && ((question) => ask({ ...question, summary: describeQuestion(question) }));
  for (const { name, description, inputSchema, actions, dispatch } of tools) {
    const call = (args: unknown): Promise<Answer> =>
      dispatch(args, (action, rest) => callAsAgent(action, context, rest, { confirm })).then(success, failure);
    if (registry.addAgentCapability) {
      const effectsOf = (localWrite: boolean): Effects => ({ localRead: true, localWrite });
      const actionEffects = Object.fromEntries(
        actions.map((action) => [action.name, effectsOf(action.writes || action.dangerous === true)]),
      );
      const effects = effectsOf(true);
      registry.addAgentCapability({ name, description, inputSchema, effects, actionEffects, handler: call });
    } else {
      // In 3.7 all plugins share one tool, whose only fields are `action` (taken by our name), `id` and `query`.
      const handler: Registration['handler'] = async ({ query }) => {
        const args = typeof query === 'string' ? parseJson(query, z.unknown()) : query;
        return args ? call(args) : failure(invalidArguments(`${IN_QUERY} ${actions.map((a) => a.name).join(', ')}.`));
      };
      registry.addAgentAction?.({ name, description: `${IN_QUERY}\n${description}`, handler });
    }
  }
}

/** Only text reaches this agent's model, so an image would be so much Base64. */
function success(result: object): Answer {
  const unseen = pictured.safeParse(result).success && { content: 'An image cannot be shown to this agent.' };
  return { result: JSON.stringify({ ...result, ...unseen }) };
}

function failure(cause: unknown): Answer {
  return { error: JSON.stringify({ error: toArchivistError(cause) }) };
}

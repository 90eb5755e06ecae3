import { RESOURCE_URI_META_KEY } from '@modelcontextprotocol/ext-apps/server';
import type { Tool } from '@modelcontextprotocol/server';
import * as z from 'zod/mini';
import type { Context } from '../actions/action';
import { type AgentOptions, callAsAgent } from '../actions/agent';
import { blockId, invalidArguments, parseArguments } from '../actions/schema';
import { APP_ACTIONS } from '../actions/settings';
import { type AgentTool, toolsOf } from '../actions/tools';
import { catalog } from '../catalog';
import { compareNode, listNodes, timelineActions } from '../features/timeline/actions';
import { APP_ACTION_TOOL, type Opening } from './app-contract';

export const APP_URI = 'ui://archivist/timeline.html';

export interface ServedTool {
  listing: Tool;
  call: (context: Context, args: unknown, confirm: AgentOptions['confirm']) => Promise<object>;
}

function served({ name, description, inputSchema, dispatch }: AgentTool, fromApp = false): ServedTool {
  return {
    listing: { name, description, inputSchema: inputSchema as Tool['inputSchema'] },
    call: (context, args, confirm) =>
      dispatch(args, (action, rest) => callAsAgent(action, context, rest, { confirm, fromApp })),
  };
}

export const actionTools = toolsOf(catalog).map((tool) => served(tool));

const opening = z.strictObject({
  documentId: z.nullish(blockId),
  tag: z.nullish(z.string()),
  scope: z.nullish(z.enum(['global', 'document', 'all'])),
});

const openApp: ServedTool = {
  listing: {
    name: 'timeline_app',
    description:
      "Show the user a document's timeline inline, where they can save, compare and roll back by clicking. With tag it opens that comparison; with no documentId, only global versions.",
    inputSchema: {
      type: 'object',
      properties: {
        documentId: { type: 'string' },
        tag: { type: 'string' },
        scope: { type: 'string', enum: ['global', 'document', 'all'] },
      },
    },
    annotations: { readOnlyHint: true },
    _meta: { ui: { resourceUri: APP_URI }, [RESOURCE_URI_META_KEY]: APP_URI },
  },
  async call(context, args): Promise<Opening> {
    const input = parseArguments('timeline_app', opening, args);
    const [documentId, tag] = [input.documentId ?? undefined, input.tag ?? undefined];
    const scope = input.scope ?? (documentId ? 'all' : 'global');
    if (tag && !documentId) throw invalidArguments('To open a comparison, give documentId with tag.');
    // Fails as the App would. What it reads is not for the model, whose switches are other ones.
    await callAsAgent(listNodes, context, { scope, documentId, pageSize: 1 }, { fromApp: true });
    if (tag) await callAsAgent(compareNode, context, { documentId, tag, pageSize: 1 }, { fromApp: true });
    return { documentId, tag, scope };
  },
};

const appActions = toolsOf(timelineActions.filter(({ name }) => APP_ACTIONS.some((offered) => offered === name)))
  .map((tool) => served(tool, true))
  .map(({ listing, call }): ServedTool => {
    const description = "The timeline App's own calls.";
    return {
      listing: { ...listing, name: APP_ACTION_TOOL, description, _meta: { ui: { visibility: ['app'] } } },
      call,
    };
  });

/** Only for a client that shows apps. Any other would hand the App's switches to its model. */
export const appTools = [openApp, ...appActions];

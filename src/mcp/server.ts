import { getUiCapability, RESOURCE_MIME_TYPE } from '@modelcontextprotocol/ext-apps/server';
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { serveStdio, type StdioServerHandle } from '@modelcontextprotocol/server/stdio';
import appPage from 'virtual:mcp-app';
import { version } from '../../package.json';
import type { Context, Question } from '../actions/action';
import { wholeQuestion } from '../features/agents/question';
import { readLanguage } from '../kernel/language';
import { setLanguage } from '../ui/i18n';
import { PATIENCE } from './app-contract';
import { Calls } from './calls';
import skill from './skill.md?raw';
import { actionTools, APP_URI, appTools, type ServedTool } from './tools';

const SKILL_URI = 'siyuan://skills/siyuan-mcp-timeline';

/** Serves on stdin and stdout, until the client closes them. */
export function serve(context: Context): StdioServerHandle {
  return serveStdio(
    () => {
      const instructions = `Archivist works on the user's SiYuan notes, within the permissions that they set there. Its writes can be undone. Before a rollback, read ${SKILL_URI}.`;
      const mcp = new McpServer(
        { name: 'archivist', title: 'Archivist', version },
        { instructions, inputRequired: { roundTimeoutMs: PATIENCE } },
      );
      addTools(mcp, context);
      addTexts(mcp);
      return mcp;
    },
    { onerror: (error) => console.error(error.message) },
  );
}

/** By hand, as `registerTool` has one list for all clients, and would refuse arguments in words that teach nothing. */
function addTools({ server }: McpServer, context: Context): void {
  const calls = new Calls();
  const capabilitiesOf = ({ mcpReq }: ServerContext): ClientCapabilities | undefined =>
    (mcpReq.envelope as Partial<Record<string, ClientCapabilities>> | undefined)?.[CLIENT_CAPABILITIES_META_KEY] ??
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Clients before 2026-07-28 say it only at the start.
    server.getClientCapabilities();
  const toolsFor = (request: ServerContext): ServedTool[] =>
    getUiCapability(capabilitiesOf(request))?.mimeTypes?.includes(RESOURCE_MIME_TYPE)
      ? [...actionTools, ...appTools]
      : actionTools;

  server.registerCapabilities({ tools: {} });
  server.setRequestHandler('tools/list', (_, request) => ({ tools: toolsFor(request).map(({ listing }) => listing) }));
  server.setRequestHandler('tools/call', ({ params }, request) => {
    const tools = toolsFor(request);
    const tool = tools.find(({ listing }) => listing.name === params.name);
    if (!tool) {
      const names = tools.map(({ listing }) => listing.name).join(', ');
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `There is no tool "${params.name}". There are ${names}.`,
      );
    }
    const { elicitation } = capabilitiesOf(request) ?? {};
    // A client that names no mode has forms.
    const canAsk = elicitation && (elicitation.form ?? !elicitation.url);
    return calls.handle(request, (job, ask) => {
      const confirm = async (question: Question): Promise<boolean> => {
        setLanguage(await readLanguage(context.kernel));
        return ask(wholeQuestion(question));
      };
      return tool.call({ ...context, ...job }, params.arguments ?? {}, canAsk ? confirm : undefined);
    });
  });
}

function addTexts(mcp: McpServer): void {
  const description = 'How to save, compare and roll back versions of SiYuan documents safely.';
  mcp.registerPrompt('siyuan_timeline', { description }, () => ({
    messages: [{ role: 'user', content: { type: 'text', text: skill.slice(skill.indexOf('# ')) } }],
  }));
  const resources = [
    { name: 'siyuan-mcp-timeline', uri: SKILL_URI, description, mimeType: 'text/markdown', text: skill },
    {
      name: 'timeline-app',
      uri: APP_URI,
      description: "timeline_app's page.",
      mimeType: RESOURCE_MIME_TYPE,
      text: appPage,
    },
  ];
  for (const { name, uri, text, ...listing } of resources)
    mcp.registerResource(name, uri, listing, () => ({ contents: [{ uri, mimeType: listing.mimeType, text }] }));
}

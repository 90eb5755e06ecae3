import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { defaultSettings, writeSettings } from '../../src/actions/settings';
import { catalog } from '../../src/catalog';
import { WORKSPACE_FILES } from '../../src/kernel/access';

export const SHOWS_APPS = {
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
};

/**
 * The official client on a process of the built server. `answer` is the user behind its elicitation, and without one it
 * has none. `modern` speaks the protocol of 2026-07-28.
 */
export async function connect({ url, token }, { answer, capabilities, modern = false, ...options } = {}) {
  const client = new Client(
    { name: 'test', version: '1' },
    {
      capabilities: { ...(answer && { elicitation: {} }), ...capabilities },
      versionNegotiation: { mode: modern ? { pin: '2026-07-28' } : 'legacy' },
      ...options,
    },
  );
  const questions = [];
  if (answer) {
    client.setRequestHandler('elicitation/create', async ({ params }) => {
      questions.push(params.message);
      const action = await answer();
      return action === 'accept' ? { action, content: {} } : { action };
    });
  }
  const env = { SIYUAN_API_URL: url, SIYUAN_TOKEN: token };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: ['dist/cli.cjs', 'mcp'], env }));
  return {
    client,
    questions,
    /** Calls an action, such as `timeline.list_nodes`, and gives its structured result, be that an error. */
    async call(name, args = {}, requestOptions = undefined) {
      const [tool, action] = name.split('.');
      return (await client.callTool({ name: tool, arguments: { action, ...args } }, requestOptions)).structuredContent;
    },
  };
}

/** Settings under which an agent may do anything to these notebooks. */
export function allowAll(kernel, notebooks, others = {}) {
  return writeSettings(kernel, {
    ...defaultSettings(),
    permissions: Object.fromEntries([...notebooks, WORKSPACE_FILES].map((area) => [area, 'rwd'])),
    actions: Object.fromEntries(catalog.map(({ tool, name }) => [`${tool}.${name}`, true])),
    ...others,
  });
}

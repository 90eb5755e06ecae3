/** How an MCP client on the kernel's computer starts the server. */
export interface Connection {
  cliPath: string;
  url: string;
  token: string;
}

export function clientConfiguration({ cliPath, url, token }: Connection): string {
  const archivist = { command: 'node', args: [cliPath, 'mcp'], env: { SIYUAN_API_URL: url, SIYUAN_TOKEN: token } };
  return JSON.stringify({ mcpServers: { archivist } }, undefined, 2);
}

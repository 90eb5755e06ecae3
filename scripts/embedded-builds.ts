import { svelte } from '@sveltejs/vite-plugin-svelte';
import { deflateSync } from 'node:zlib';
import { build, type Plugin, type Rolldown } from 'vite';

/** A host loads the MCP App as one HTML text that may fetch nothing, so its script and styles go inside. */
async function buildPage(): Promise<string> {
  const { output } = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [svelte()],
    build: {
      write: false,
      cssCodeSplit: false,
      cssTarget: 'chrome123',
      modulePreload: false,
      chunkSizeWarningLimit: 1000,
      rolldownOptions: { input: 'src/mcp/app/main.ts', output: { codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput;
  const script = output[0].code.replace(/<(?=!--|\/?script)/gi, '\\x3C');
  const styles = output.map((file) => (file.type === 'asset' ? file.source : '')).join('');
  return `<!doctype html><html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Archivist</title><style>${styles}</style></head><body><script type="module">${script}</script></body></html>`;
}

async function buildServer(): Promise<string> {
  const { output } = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [embed('virtual:mcp-app', buildPage)],
    ssr: { noExternal: true },
    build: {
      write: false,
      ssr: 'src/mcp/main.ts',
      target: 'node20',
      minify: true,
      rolldownOptions: {
        checks: { bundlerTimings: false },
        output: { format: 'cjs', codeSplitting: false, dynamicImportInCjs: false },
      },
    },
  })) as Rolldown.RolldownOutput;
  return deflateSync(output[0].code).toString('base64');
}

/** A module whose default export is the text of another build. */
function embed(name: string, buildText: () => Promise<string>): Plugin {
  return {
    name,
    resolveId: (id) => (id === name ? `\0${name}` : undefined),
    load: async (id) => (id === `\0${name}` ? `export default ${JSON.stringify(await buildText())};` : undefined),
  };
}

/** Puts the MCP server, with its App, inside the CLI's one file. */
export function embedMcpServer(): Plugin {
  return embed('virtual:mcp-server', buildServer);
}

import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, type Rolldown } from 'vite';
import type { RunningStandIn } from './stand-in/server';

/** Builds the demo page in memory, has the stand-in serve it, and gives the address that opens it. */
export async function servePage({ page, url, token }: RunningStandIn): Promise<string> {
  const { output } = (await build({
    configFile: false,
    root: 'demo/page',
    logLevel: 'error',
    plugins: [svelte({ configFile: false })],
    build: { write: false, assetsDir: 'page', cssTarget: 'chrome123' },
  })) as Rolldown.RolldownOutput;
  for (const file of output) page.set(file.fileName, file.type === 'chunk' ? file.code : file.source);
  return `${url}/?token=${token}`;
}

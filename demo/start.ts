import { spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { Kernel } from '../src/kernel/client';
import { copyPlugin, enablePlugin } from './install';
import { servePage } from './page';

import type { RunningKernel } from './server';
import { RESOURCES, startSiyuan } from './siyuan';
import { startStandIn } from './stand-in/server';

// `npm start [-- <workspace folder>]`. The folder is copied and never written to.

/** Not `conf/`, which holds the user's keys and would let the copy sync. Not their plugins, which could call out. */
const COPIED = ['data', 'history', 'archivist'];
const isCopied = (path: string) => !path.includes(`${sep}data${sep}plugins`);

const notes = process.argv[2] && resolve(process.env.INIT_CWD ?? '.', process.argv[2]);
if (notes && !existsSync(join(notes, 'data'))) {
  console.error(`${notes} is not a SiYuan workspace: it has no data folder.`);
  process.exit(1);
}
const folders = notes ? COPIED.filter((folder) => existsSync(join(notes, folder))) : [];

async function onSiyuan(): Promise<[RunningKernel, string]> {
  const running = await startSiyuan({
    prepare(workspace) {
      const options = { recursive: true, dereference: true, preserveTimestamps: true, filter: isCopied };
      for (const folder of folders) cpSync(join(notes, folder), join(workspace, folder), options);
    },
  });
  copyPlugin(running.workspace);
  await enablePlugin(new Kernel(running.url, running.token));
  console.log(`Access code: ${running.accessCode}`);
  return [running, `${running.url}/stage/build/desktop/`];
}

async function onStandIn(): Promise<[RunningKernel, string]> {
  const running = await startStandIn();
  for (const folder of folders) {
    for (const name of readdirSync(join(notes, folder), { recursive: true, encoding: 'utf8' })) {
      const path = join(notes, folder, name);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isFile() && isCopied(path))
        running.state.disk.put(`${folder}/${name.replaceAll(sep, '/')}`, readFileSync(path), stats.mtimeMs);
    }
  }
  running.state.indexDocuments('data');
  return [running, await servePage(running)];
}

const [running, address] = await (RESOURCES ? onSiyuan() : onStandIn());
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => running.stop().then(() => process.exit()));
for (const sample of notes ? [] : readdirSync('demo/samples').sort().reverse()) {
  const { addSample } = await import(`./samples/${sample}`);
  await addSample(new Kernel(running.url, running.token));
}

console.log(
  `Open ${address}\nFor the CLI: SIYUAN_API_URL=${running.url} SIYUAN_TOKEN=${running.token}\nCtrl+C stops it and throws the workspace away.`,
);
if (process.stdout.isTTY) {
  const opener = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open';
  // Without a desktop, the printed address will do.
  spawn(opener, [address], { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}

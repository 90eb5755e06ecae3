import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { until } from '../src/common/async';
import { listen, type RunningKernel } from './server';

/** An installed SiYuan's `resources` folder, if tests and the demo are to run on it. */
export const RESOURCES = process.env.SIYUAN_RESOURCES || undefined;

export interface RunningSiyuan extends RunningKernel {
  workspace: string;
  accessCode: string;
}

export interface SiyuanOptions {
  lang?: 'en' | 'zh-CN';
  /** Fills the workspace folder before the first boot. */
  prepare?: (workspace: string) => void | Promise<void>;
}

/** Starts the installed SiYuan on a throwaway workspace, port and access code. */
export async function startSiyuan({ lang = 'en', prepare }: SiyuanOptions = {}): Promise<RunningSiyuan> {
  const program = join(RESOURCES ?? '', 'kernel', `SiYuan-Kernel${process.platform === 'win32' ? '.exe' : ''}`);
  if (!existsSync(program))
    throw new Error(`There is no ${program}. SIYUAN_RESOURCES must be SiYuan's resources folder.`);

  // No flag turns off the kernel's version check, so it gets a proxy that hangs up.
  const proxy = createServer((socket) => socket.destroy()).unref();
  const networkProxy = { scheme: 'http', host: '127.0.0.1', port: String(await listen(proxy)) };
  const workspace = realpathSync(mkdtempSync(join(tmpdir(), 'archivist-')));
  const [token, accessCode] = [randomBytes(8).toString('hex'), randomBytes(8).toString('hex')];
  mkdirSync(join(workspace, 'conf'));
  writeFileSync(
    join(workspace, 'conf/conf.json'),
    JSON.stringify({ fileTree: {}, api: { token }, system: { networkProxy } }),
  );
  await prepare?.(workspace);

  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  let kernel: ChildProcess;
  const killOnExit = () => kernel.kill('SIGKILL');
  const kill = async () => {
    process.off('exit', killOnExit);
    if (kernel.kill('SIGKILL')) await once(kernel, 'exit');
  };
  const boot = async ({ readOnly = false } = {}) => {
    const flags = { workspace, wd: RESOURCES, port, lang, accessAuthCode: accessCode, readonly: readOnly };
    kernel = spawn(program, ['serve', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)], {
      stdio: 'ignore',
    });
    process.on('exit', killOnExit);
    await until(async () => kernel.exitCode !== null || (await hasBooted(url)), 600_000, 50);
    forgetWorkspace(workspace);
    if (kernel.exitCode !== null) throw new Error(`SiYuan did not start. See ${join(workspace, 'temp/siyuan.log')}.`);
  };
  await boot();
  return {
    url,
    token,
    workspace,
    accessCode,
    kill,
    async restart(options) {
      await kill();
      await boot(options);
    },
    async stop() {
      await kill();
      proxy.close();
      forgetWorkspace(workspace);
      rmSync(workspace, { recursive: true, force: true });
    },
  };
}

async function freePort(): Promise<number> {
  const probe = createServer();
  const port = await listen(probe);
  await once(probe.close(), 'close');
  return port;
}

async function hasBooted(url: string): Promise<boolean> {
  const reply = await fetch(`${url}/api/system/bootProgress`)
    .then((response) => response.json())
    .catch(() => undefined);
  return reply?.data.progress >= 100;
}

/** The kernel adds its workspace to the account's list, where the desktop app would offer it. */
function forgetWorkspace(workspace: string): void {
  const list = join(userInfo().homedir, '.config/siyuan/workspace.json');
  const text = existsSync(list) ? readFileSync(list, 'utf8') : '';
  if (!text.includes(JSON.stringify(workspace))) return;
  writeFileSync(list, JSON.stringify(JSON.parse(text).filter((path: string) => path !== workspace)));
}

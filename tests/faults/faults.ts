import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import { listen } from '../../demo/server';
import { ArchivistError } from '../../src/common/errors';
import { nodeFiles } from '../../src/local/node';
import { intercepted } from '../support/workspace';

// The ways in which a write can be cut off. Each makes the write with its fault at one request, and gives the outcome
// if the writer saw success.

const local = nodeFiles(createRequire(import.meta.url));

/** Requests that leave files and indexes as they are. A crash after one finds the workspace as one before it would. */
const CHANGES_NOTHING =
  /^\/webdav\/|^\/api\/(system|broadcast|ui|query|sqlite)\/|\/(get|ls|list|read|check|search|stat)\w*$/;

const cut = () => Promise.reject(new ArchivistError('kernel_unreachable', 'Cut off.'));

/** Counts the requests that a fault can strike, and lets `strike` handle the chosen one. */
export class Trap {
  routes = [];
  /** The route and path of the chosen request, once it has come. */
  sprung;

  constructor(at = Infinity, everyRequest = false) {
    Object.assign(this, { at, everyRequest });
  }

  pass({ route, path, send }, strike) {
    const counts = this.everyRequest || !CHANGES_NOTHING.test(route);
    if (counts && this.routes.push(route) - 1 === this.at) {
      this.sprung = `${route} ${path ?? ''}`;
      return strike(send);
    }
    // As if every file had long been quiet, which spares each try the wait.
    if (!route.endsWith('currentTime')) return send();
    return { status: 200, body: Buffer.from(JSON.stringify({ code: 0, data: Date.now() + 2000 })) };
  }
}

export function writeHere({ running }, action, args, handle = (request) => new Trap().pass(request)) {
  return action.invoke({ kernel: intercepted(running, handle), caller: 'cli', local }, args);
}

function here(strike, { fatal = false } = {}) {
  return (workspace, action, args, trap) =>
    writeHere(workspace, action, args, (request) =>
      fatal && trap.sprung ? cut() : trap.pass(request, (send) => strike(send, workspace)),
    ).catch((error) => {
      if (error.type !== 'kernel_unreachable') throw error;
    });
}

async function killKernel(workspace, action, args, trap) {
  const strike = (send) => send().finally(workspace.running.kill);
  const outcome = await here(strike)(workspace, action, args, trap);
  if (trap.sprung) await workspace.running.restart();
  return outcome;
}

/** The built CLI talks to the kernel through a relay, which kills it in place of an answer. */
async function killCli({ running, kernel }, { tool, name }, args, trap) {
  const underWay = [];
  const relay = createServer(async (request, response) => {
    const { method, url: route, headers } = request;
    const passed = Object.fromEntries(Object.entries(headers).filter(([key]) => /^(content-type|depth)$/.test(key)));
    const send = async () => kernel.request(method, route, await buffer(request), passed);
    const reply = trap.pass({ route, send }, () => send().finally(() => cli.kill('SIGKILL')));
    underWay.push(reply);
    await Promise.resolve(reply).then(
      ({ status, body }) => response.writeHead(status).end(body),
      () => response.destroy(),
    );
  });
  const flags = Object.entries(args).flatMap(([key, value]) => [`--${key}-json`, JSON.stringify(value)]);
  const connection = ['--url', `http://127.0.0.1:${await listen(relay)}`, '--token', running.token];
  const cli = spawn(process.execPath, ['dist/cli.cjs', tool, name, '--json', ...connection, ...flags]);
  const [printed, [code]] = await Promise.all([buffer(cli.stdout), once(cli, 'exit')]);
  relay.close().closeAllConnections();
  await Promise.allSettled(underWay);
  if (code) throw new Error(String(printed));
  return trap.sprung ? undefined : JSON.parse(printed);
}

export const FAULTS = {
  'a request fails': { everyRequest: true, write: here(cut) },
  'an answer is lost': { write: here((send) => send().then(cut)) },
  'the connection is lost': { write: here((send) => send().then(cut), { fatal: true }) },
  'the CLI is killed': { write: killCli, needsCli: true, slow: true },
  'the kernel is killed': { write: killKernel, slow: true },
};

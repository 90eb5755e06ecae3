import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { type WebSocket, WebSocketServer } from 'ws';
import { sleep } from '../../src/common/async';
import { listen, type RunningKernel } from '../server';
import { propfind } from './files';
import { answer } from './routes';
import { Raw, Workspace } from './workspace';

const CONTENT_TYPES: Partial<Record<string, string>> = {
  html: 'text/html',
  js: 'text/javascript',
  css: 'text/css',
  svg: 'image/svg+xml',
};

export interface RunningStandIn extends RunningKernel {
  state: Workspace;
  /** Files of the demo page, by name. */
  page: Map<string, Uint8Array | string>;
}

/** An in-memory stand-in for SiYuan's kernel. It answers only to its token, or to a cookie that `/?token=` sets. */
export async function startStandIn(): Promise<RunningStandIn> {
  const state = new Workspace();
  const page: RunningStandIn['page'] = new Map();
  const token = randomBytes(8).toString('hex');
  const cookie = `archivist-${token}=1`;

  const isAllowed = ({ headers }: IncomingMessage): boolean =>
    headers.authorization === `Token ${token}` ||
    (headers.cookie?.includes(cookie) === true && (headers.origin ?? url) === url);

  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<Raw> => {
    const { pathname, searchParams } = new URL(request.url ?? '/', url);
    const path = decodeURIComponent(pathname.slice(1)) || 'index.html';
    if (searchParams.get('token') === token) response.setHeader('Set-Cookie', `${cookie}; HttpOnly; SameSite=Strict`);
    else if (!isAllowed(request)) return new Raw('Open the address that npm start printed.', 401);
    if (path.startsWith('api/')) return answer(state, path.slice('api/'.length), await readArguments(request));
    if (request.method === 'PROPFIND')
      return propfind(state, path.slice('webdav/'.length), request.headers.depth as string);
    const asset = path.startsWith('assets/') ? state.disk.get(`data/${path}`)?.bytes : undefined;
    if (asset) response.setHeader('Content-Security-Policy', 'sandbox');
    response.setHeader('Content-Type', CONTENT_TYPES[path.split('.').at(-1) ?? ''] ?? 'application/octet-stream');
    const body = asset ?? page.get(path);
    return body ? new Raw(body) : new Raw('Not Found', 404);
  };
  const server = createServer((request, response) => {
    respond(request, response).then(
      ({ status, body }) => response.writeHead(status).end(body),
      () => response.writeHead(400).end(),
    );
  });

  const sockets = new WebSocketServer({ server, verifyClient: ({ req }: { req: IncomingMessage }) => isAllowed(req) });
  const channels = new WeakMap<WebSocket, string | null>();
  sockets.on('connection', (socket, request) =>
    channels.set(socket, new URL(request.url ?? '', url).searchParams.get('channel')),
  );
  state.broadcast = (channel, message) => {
    const listeners = [...sockets.clients].filter((socket) => channels.get(socket) === channel);
    for (const socket of listeners) socket.send(message);
    return listeners.length;
  };

  const port = await listen(server);
  const url = `http://127.0.0.1:${port}`;
  const kill = async () => {
    if (!server.listening) return;
    const closed = once(server.close(), 'close');
    for (const socket of sockets.clients) socket.terminate();
    server.closeAllConnections();
    await closed;
    // Clients in this process need a turn of the event loop to drop their kept-alive sockets.
    await sleep(20);
  };
  const restart = async ({ readOnly = false } = {}) => {
    await kill();
    state.readOnly = readOnly;
    await listen(server, port);
  };
  return { url, token, state, page, kill, restart, stop: kill };
}

async function readArguments(request: IncomingMessage): Promise<unknown> {
  const type = request.headers['content-type'] ?? '';
  const body = new Response(await buffer(request), { headers: { 'Content-Type': type } });
  return type.startsWith('multipart/') ? Object.fromEntries(await body.formData()) : body.json();
}

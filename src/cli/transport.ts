import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { isLoopback, type Transport, viaFetch } from '../kernel/transport';

/** As long as `fetch` waits. */
const PATIENCE = 300_000;

/** Merely loading Node's `fetch` takes as long as starting Node. It is kept for a network, where TLS and gzip matter. */
export function transportTo(url: string): Transport {
  return /^http:/i.test(url) && isLoopback(url) ? viaHttp : viaFetch;
}

const viaHttp: Transport = async (url, { method, headers, body }) => {
  const sent = request(url, { method, headers, timeout: PATIENCE });
  // An error that comes with the answer under way is heard through the answer.
  sent.on('timeout', () => sent.destroy()).on('error', () => undefined);
  const answering = once(sent, 'response');
  const send = async (): Promise<void> => {
    if (typeof body === 'object') {
      const encoded = new Response(body);
      sent.setHeader('Content-Type', encoded.headers.get('Content-Type') ?? '');
      for await (const part of encoded.body ?? []) sent.write(part);
      sent.end();
    } else sent.end(body);
  };
  const [[response]] = (await Promise.all([answering, send()])) as [[IncomingMessage], unknown];
  const whole = Buffer.concat(await response.toArray());
  return { status: response.statusCode ?? 0, body: new Uint8Array(whole.buffer, whole.byteOffset, whole.length) };
};

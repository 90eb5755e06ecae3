import type { Bytes } from '../common/bytes';

export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body?: string | FormData;
}

export interface Reply {
  status: number;
  body: Bytes;
}

/** One HTTP exchange. It fails only if there is no answer. */
export type Transport = (url: string, outgoing: Outgoing) => Promise<Reply>;

export function isLoopback(url: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
}

/** Not SiYuan's own helpers, which raise a toast for each error and then never call back. */
export const viaFetch: Transport = async (url, { method, headers, body }) => {
  // The kernel gzips every reply, which on one machine costs more than it saves. Pages may not set
  // `Accept-Encoding`, but `fetch` asks for no encoding when there is a `Range`, which API routes ignore.
  const plain = isLoopback(url) && { Range: 'bytes=0-' };
  const response = await fetch(url, { method, body, headers: { ...plain, ...headers }, cache: 'no-store' });
  return { status: response.status, body: new Uint8Array(await response.arrayBuffer()) };
};

import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';

/** A kernel that this process started, on a workspace that it will throw away. */
export interface RunningKernel {
  url: string;
  token: string;
  /** Ends it at once, as a crash would. The workspace stays. */
  kill(): Promise<void>;
  /** Starts it again on the same workspace and address. */
  restart(options?: { readOnly?: boolean }): Promise<void>;
  stop(): Promise<void>;
}

/** Listens on loopback, on a free port unless one is given. */
export async function listen(server: Server, port = 0): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

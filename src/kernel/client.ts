import * as z from 'zod/mini';
import { toText } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import { parseJson } from '../common/json';
import { Access } from './access';
import { type Outgoing, type Reply, viaFetch } from './transport';

const envelope = z.object({ code: z.number(), msg: z.optional(z.string()), data: z.optional(z.unknown()) });

const ENCRYPTED = -3;

/** The kernel said no. `code` is its own, and means different things on different routes. */
export class Refusal extends ArchivistError {
  constructor(
    route: string,
    readonly code: number,
    readonly reason: string,
  ) {
    super(
      'kernel_error',
      `SiYuan refused ${route}: ${reason || `code ${code}`}. Its log (temp/siyuan.log) may say more.`,
      { route },
    );
  }
}

/** For `catch`: turns a refusal with one of these codes, or with any if none is given, into `undefined`. */
export function tolerateRefusal(...codes: number[]): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof Refusal) || (codes.length > 0 && !codes.includes(error.code))) throw error;
  };
}

export class Kernel {
  readonly url: string;
  private readonly headers: Record<string, string> = {};
  private limited: Kernel | undefined;

  /** Inside SiYuan the session cookie stands in for the token. */
  constructor(
    url: string,
    private readonly token?: string,
    private readonly transport = viaFetch,
    readonly access = new Access(),
    private readonly whole?: Kernel,
  ) {
    this.url = url.replace(/\/+$/, '');
    if (token) this.headers.Authorization = `Token ${token}`;
  }

  /** For what has to reckon with hidden notebooks. Whoever asks for it must keep them out of the result. */
  get unlimited(): Kernel {
    return this.whole ?? this;
  }

  /** The same workspace, for a caller who may do less there. Reused while the limits stay, as caches go by the kernel. */
  limitedTo(access: Access): Kernel {
    if (!this.limited?.access.equals(access))
      this.limited = new Kernel(this.url, this.token, this.transport, access, this.unlimited);
    return this.limited;
  }

  /** Calls an API route and checks the shape of its `data`: a handler that panics still answers with code 0. */
  async call<Data>(route: string, body: object, schema: z.ZodMiniType<Data>): Promise<Data> {
    const data = schema.safeParse(openEnvelope(route, await this.post(route, body)));
    if (data.success) return data.data;
    throw new ArchivistError(
      'kernel_error',
      `SiYuan's reply to ${route} has a shape that Archivist does not know. Update the plugin.`,
      { route },
    );
  }

  /** Calls a route that answers with no data. Only reading back shows that it worked. */
  async send(route: string, body: object = {}): Promise<void> {
    openEnvelope(route, await this.post(route, body));
  }

  post(route: string, body: object): Promise<Reply> {
    return this.request('POST', route, JSON.stringify(body));
  }

  async request(
    method: string,
    route: string,
    body?: Outgoing['body'],
    headers?: Record<string, string>,
  ): Promise<Reply> {
    const outgoing = { method, body, headers: { ...this.headers, ...headers } };
    const reply = await this.transport(this.url + route, outgoing).catch(() => {
      throw new ArchivistError(
        'kernel_unreachable',
        `SiYuan does not answer at ${this.url}. Start it, or check the address.`,
      );
    });
    if (reply.status === 401 || reply.status === 403) {
      throw new ArchivistError(
        'unauthorized',
        "SiYuan did not accept the token. Copy it again from SiYuan's settings, or log in again.",
      );
    }
    return reply;
  }
}

/** The `data` of a reply in the kernel's envelope, or the refusal that it holds. */
export function openEnvelope(route: string, { status, body }: Reply): unknown {
  const reply = parseJson(toText(body), envelope);
  if (!reply) {
    throw new ArchivistError(
      'kernel_error',
      `${route} answered with HTTP ${status}, but not as SiYuan does. Check the address.`,
      { route },
    );
  }
  if (reply.code === ENCRYPTED) {
    throw new ArchivistError(
      'encrypted_notebook',
      'That file is in an encrypted notebook, which Archivist does not read.',
    );
  }
  if (reply.code !== 0) throw new Refusal(route, reply.code, reply.msg ?? '');
  return reply.data;
}

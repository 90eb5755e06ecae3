import type { Plugin, Protyle } from 'siyuan';
import { until } from '../common/async';
import { randomHex } from '../common/bytes';
import { parseJson } from '../common/json';
import { answerPause, CHANNEL, type ChannelMessage, channelMessage, PAUSE_HEARTBEAT } from '../journal/pause';
import type { Kernel } from '../kernel/client';
import { channelUrl } from '../kernel/system';
import { t } from '../ui/i18n';
import { EditorHold, type Reveal } from './editor-hold';

const RECONNECT_DELAY = 1000;
const WRITER_GONE_AFTER = 3 * PAUSE_HEARTBEAT;
/** A pause is least felt between two words, but a steady typist is not waited for. */
const LULL = 120;
const LONGEST_WAIT_FOR_LULL = 500;
/** An editor untouched for this long has nothing left in its queue. */
const QUEUE_LIFETIME = 60_000;

interface Request {
  lastHeard: number;
  /** Set by the writer's `resume`. */
  reloading?: string[];
}

/** This window's end of the writers' channel: it pauses the editors when asked, and always resumes them. */
export class WindowChannel {
  private readonly name = randomHex(8);
  private readonly closed = new AbortController();
  private readonly requests = new Map<string, Request>();
  private readonly touched = new WeakMap<Element, number>();
  private socket: WebSocket | undefined;
  /** One pause at a time, so that an editor never reloads in the middle of the next write. */
  private queue = Promise.resolve();
  private lastKey = 0;
  private composing = false;
  private syncing = false;

  constructor(
    plugin: Plugin,
    private readonly kernel: Kernel,
    private readonly onRecorded: () => void,
    private readonly reveal: Reveal,
  ) {
    const options = { capture: true, passive: true, signal: this.closed.signal };
    for (const type of ['keydown', 'input', 'pointerup', 'drop'])
      document.addEventListener(type, (event) => this.noteTouch(event), options);
    document.addEventListener('compositionstart', () => (this.composing = true), options);
    for (const type of ['compositionend', 'focusout'])
      document.addEventListener(type, () => (this.composing = false), options);
    plugin.eventBus.on('sync-start', () => (this.syncing = true));
    for (const type of ['sync-end', 'sync-fail'] as const) plugin.eventBus.on(type, () => (this.syncing = false));
    this.connect();
  }

  close(): void {
    this.closed.abort();
    this.socket?.close();
  }

  private connect(): void {
    if (this.closed.signal.aborted) return;
    this.socket = new WebSocket(channelUrl(this.kernel, CHANNEL));
    this.socket.onmessage = ({ data }) => this.receive(parseJson(String(data), channelMessage));
    this.socket.onclose = () => {
      // The kernel has restarted, and any sync with it.
      this.syncing = false;
      if (!this.closed.signal.aborted) setTimeout(() => this.connect(), RECONNECT_DELAY);
    };
  }

  private noteTouch({ type, target }: Event): void {
    const editor = target instanceof Element ? target.closest('.protyle') : null;
    if (!editor) return;
    this.touched.set(editor, Date.now());
    if (type === 'input') this.lastKey = Date.now();
  }

  private receive(message: ChannelMessage | undefined): void {
    if (message?.type === 'recorded') return this.onRecorded();
    if (!message) return;

    const known = this.requests.get(message.id);
    if (known) {
      known.lastHeard = Date.now();
      if (message.type === 'resume') known.reloading = message.reloading;
    } else if (message.type === 'pause') {
      const request: Request = { lastHeard: Date.now() };
      this.requests.set(message.id, request);
      // A failed answer means that the kernel is gone, which the writer finds out for itself.
      answerPause(this.kernel, message.id, this.name, 'heard').catch(() => undefined);
      this.queue = this.queue.then(() => this.serve(message.id, request)).catch(() => undefined);
    }
  }

  private async serve(id: string, request: Request): Promise<void> {
    const isOver = (): boolean =>
      request.reloading !== undefined ||
      Date.now() - request.lastHeard > WRITER_GONE_AFTER ||
      this.closed.signal.aborted;
    await until(() => Date.now() - this.lastKey > LULL, LONGEST_WAIT_FOR_LULL);
    await until(() => (!this.composing && !this.syncing) || isOver(), Infinity);

    const hold = new EditorHold(this.reveal);
    const recentlyEdited = ({ protyle }: Protyle): boolean =>
      Date.now() - (this.touched.get(protyle.element) ?? 0) < QUEUE_LIFETIME;
    try {
      // Not awaited: an editor whose queue is stuck must not stay paused after the writer has given up.
      hold
        .begin(t('paused'), recentlyEdited)
        .then(() => (isOver() ? undefined : answerPause(this.kernel, id, this.name, 'paused')))
        .catch(() => undefined);
      await until(isOver, Infinity);
    } finally {
      await hold.end(this.closed.signal.aborted ? [] : request.reloading);
      // Kept a little longer, so that a heartbeat that was already on its way is not taken for a new request.
      setTimeout(() => this.requests.delete(id), PAUSE_HEARTBEAT);
    }
  }
}

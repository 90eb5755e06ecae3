import type { Host, HostEvents } from './host';

/** Carries the host's events to the panels that listen. */
export class HostEventBus {
  private readonly target = new EventTarget();

  readonly on = <Name extends keyof HostEvents>(
    name: Name,
    listener: (detail: HostEvents[Name]) => void,
  ): (() => void) => {
    const relay = (event: Event): void => listener((event as CustomEvent<HostEvents[Name]>).detail);
    this.target.addEventListener(name, relay);
    return () => this.target.removeEventListener(name, relay);
  };

  emit<Name extends keyof HostEvents>(name: Name, detail: HostEvents[Name]): void {
    this.target.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** Calls back once a document has been edited and then left alone for a while. Gives the function that stops it. */
export function afterEdits(host: Host, documentId: string, lull: number, callback: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = host.on('edited', (id) => {
    if (id && id !== documentId) return;
    clearTimeout(timer);
    timer = setTimeout(callback, lull);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

import type { HostEvents } from './host';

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

import { type Component, mount, unmount } from 'svelte';
import { type Host, hostContext } from '../ui/host';
import Overlays from '../ui/Overlays.svelte';

export interface Mounted<Props> {
  /** Assigning to these updates the panel. */
  readonly props: Props;
  remove: () => void;
}

/** Everything that we have put into SiYuan's window, so that unloading leaves nothing behind. */
export class Mounts {
  private removers: (() => void)[] = [];
  private hasOverlays = false;

  constructor(private readonly host: Host) {}

  add<Props extends object>(target: Element, component: Component<Props>, initial: Props): Mounted<Props> {
    this.ensureOverlays();
    const props = $state(initial);
    const instance = mount(component, { target, props, context: hostContext(this.host) });
    const remove = (): void => {
      if (this.removers.includes(remove)) void unmount(instance);
      this.removers = this.removers.filter((other) => other !== remove);
    };
    this.removers.push(remove);
    return { props, remove };
  }

  ensureOverlays(): void {
    if (this.hasOverlays) return;
    this.hasOverlays = true;
    this.add(document.body, Overlays, {});
  }

  removeAll(): void {
    for (const remove of this.removers) remove();
  }
}

import type { Custom, Plugin } from 'siyuan';
import { t } from '../features/timeline/ui/strings';
import { VIEW_TYPES, type ViewType } from '../ui/view-types';

export const DOCK = 'timeline';

type SlotType = ViewType | typeof DOCK;

/** Puts a panel into a tab or a dock, and gives the function that takes it out. */
type Filler = (slot: Custom) => () => void;

/**
 * Our tabs and our dock. SiYuan drops those that it does not know when it restores its layout, so they are added at
 * once, and stay empty until there is something to fill them with.
 */
export class Slots {
  private readonly fillers = new Map<SlotType, Filler>();
  private readonly open = new Map<Custom, { type: SlotType; empty?: () => void }>();

  constructor(plugin: Plugin) {
    for (const type of VIEW_TYPES) plugin.addTab(this.hooksOf(type));
    plugin.addDock({
      ...this.hooksOf(DOCK),
      data: {},
      config: { position: 'RightTop', size: { width: 280, height: 0 }, icon: 'iconArchivist', title: t('timeline') },
    });
  }

  fill(type: SlotType, filler: Filler): void {
    this.fillers.set(type, filler);
    for (const [slot, state] of this.open) if (state.type === type) state.empty = filler(slot);
  }

  /** SiYuan would leave them open, and empty, when the plugin is unloaded. */
  closeTabs(): void {
    for (const [slot, { type }] of [...this.open]) if (type !== DOCK) slot.tab.close();
  }

  private hooksOf(type: SlotType): { type: string; init: (this: object) => void; destroy: (this: object) => void } {
    const { fillers, open } = this;
    return {
      type,
      init() {
        open.set(this as Custom, { type, empty: fillers.get(type)?.(this as Custom) });
      },
      destroy() {
        open.get(this as Custom)?.empty?.();
        open.delete(this as Custom);
      },
    };
  }
}

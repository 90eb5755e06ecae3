import type * as editor from '../editor/index';

/** What the panels need from the page that they are on, beyond the `Host`. */
export interface Platform {
  loadEditor: () => Promise<typeof editor>;
  /** Whether the kernel has SiYuan's template engine. */
  renders: boolean;
}

let current: Platform | undefined;

/** Called once, before a panel is shown. */
export function setPlatform(platform: Platform): void {
  current = platform;
}

export function platform(): Platform {
  if (!current) throw new Error('The template panels were shown before setPlatform.');
  return current;
}

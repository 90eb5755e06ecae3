import type { Attachment } from 'svelte/attachments';

/** SiYuan keeps hidden tabs and closed docks mounted. This tells a panel when it has a size, and so can be seen. */
export function onVisibility(report: (visible: boolean) => void): Attachment {
  return (element) => {
    const observer = new ResizeObserver(() => report(element.clientWidth > 0 && element.clientHeight > 0));
    observer.observe(element);
    return () => observer.disconnect();
  };
}

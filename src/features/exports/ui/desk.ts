/** How a front end hands files to its user. Only the desktop app has folders. */
export interface Desk {
  /** Gives nothing if the user cancels. */
  pickFolder?: (start: string) => Promise<string | undefined>;
  /** Shows a file or folder in the system's file manager. */
  reveal?: (path: string, kind: 'file' | 'folder') => void;
  download: (name: string, content: Blob) => void | Promise<void>;
}

/** Long enough for the browser to have begun reading. */
const LINK_LIFETIME = 60_000;

export function downloadInBrowser(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFETIME);
}

/** Files outside the workspace. There are none to be had in a browser or on mobile. */
export interface LocalFiles {
  /** Reads a whole file, or fails with `limit_exceeded` before reading one of more bytes than the limit. */
  read: (path: string, limit: number) => Promise<Uint8Array<ArrayBuffer>>;
}

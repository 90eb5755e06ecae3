import { sha256 as digest } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

export type Bytes = Uint8Array<ArrayBuffer>;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function toBytes(text: string): Bytes {
  return encoder.encode(text);
}

/** Drops a leading BOM. */
export function toText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** `undefined` stands for a file that does not exist. */
export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Not `crypto.subtle`, which is absent when SiYuan is opened over plain HTTP. */
export function sha256(content: string | Uint8Array): string {
  return bytesToHex(digest(typeof content === 'string' ? toBytes(content) : content));
}

/** The same, for content that comes in pieces. */
export function hashing(): { add: (piece: Uint8Array) => void; end: () => string } {
  const hash = digest.create();
  return { add: (piece) => void hash.update(piece), end: () => bytesToHex(hash.digest()) };
}

export function randomHex(digits: number): string {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(digits))).slice(digits);
}

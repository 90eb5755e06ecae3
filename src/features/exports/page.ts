import { toBytes } from '../../common/bytes';
import { type Draft, fillGaps } from './draft';
import type { Output } from './managed-folder';
import { hashOf } from './manifest';

/** All of a file but its links. */
export interface PageDraft {
  text: string;
  modified: number;
}

export function pageDraftOf({ frontMatter, body, modified }: Draft): PageDraft {
  return { text: frontMatter + body, modified };
}

/** A draft as a file, given the address of each of its links. */
export function pageOf({ text, modified }: PageDraft, path: string, addresses: readonly string[], key = ''): Output {
  const bytes = toBytes(fillGaps(text, addresses));
  return { path, key, hash: hashOf(bytes), content: () => [bytes], modified };
}

import { toBytes } from '../../common/bytes';
import { type Draft, fillGaps } from './draft';
import type { Output } from './managed-folder';
import { hashOf } from './manifest';

/** A draft as a file, given the address of each of its links. */
export function pageOf(draft: Draft, path: string, addresses: readonly string[], key = ''): Output {
  const bytes = toBytes(fillGaps(draft.frontMatter + draft.body, addresses));
  return { path, key, hash: hashOf(bytes), content: () => [bytes], modified: draft.modified };
}

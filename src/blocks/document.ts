import { type Bytes, toBytes, toText } from '../common/bytes';
import { ArchivistError } from '../common/errors';
import { atOnce, type Sliced } from '../common/slices';
import { attribute } from './attributes';
import { flattenLegacy } from './legacy';
import type { Block, SyNode } from './node';
import { repair } from './repair';
import { assertShape } from './shape';

export const DOCUMENT_LIMITS = { bytes: 64 * 2 ** 20, blocks: 200_000, levels: 200 } as const;

/** Throws `document_damaged` or `limit_exceeded`. `name` says in the message what was being read. */
export function parseDocument(bytes: Uint8Array, name?: string): Block {
  return atOnce(parsing(bytes, name));
}

export function* parsing(bytes: Uint8Array, name = 'The document'): Sliced<Block> {
  const tooLarge = (limit: string): ArchivistError =>
    new ArchivistError('limit_exceeded', `${name} is past the limit of ${limit}. Split it into smaller documents.`);
  if (bytes.length > DOCUMENT_LIMITS.bytes) throw tooLarge('64 MiB');
  try {
    const root = JSON.parse(toText(bytes)) as Block;
    if (root.Type !== 'NodeDocument' || typeof root.ID !== 'string') throw new Error('it has no root block');
    yield;
    assertShape(root);
    yield;
    let blocks = 0;
    repair(root, (depth) => {
      if (++blocks > DOCUMENT_LIMITS.blocks) throw tooLarge('200,000 blocks');
      if (depth > DOCUMENT_LIMITS.levels) throw tooLarge('200 levels');
    });
    return root.Spec ? root : flattenLegacy(root);
  } catch (error) {
    if (error instanceof ArchivistError) throw error;
    throw new ArchivistError(
      'document_damaged',
      `${name} is not a readable SiYuan document (${(error as Error).message}).`,
    );
  }
}

export function serializeDocument(root: Block): Bytes {
  return toBytes(JSON.stringify(root));
}

export function titleOf(root: SyNode): string {
  return attribute(root, 'title');
}

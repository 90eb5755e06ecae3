import { parseDocument } from '../../blocks/document';
import { isContainer, walkBlocks } from '../../blocks/node';
import { tolerate } from '../../common/errors';
import { fetchFiles, type Fetched } from '../../kernel/batch';
import type { Kernel } from '../../kernel/client';
import { type ChangedDocument, type Leaf, leafOf, type Traffic } from './changed';

/** About a paragraph. Less is ordinary editing. */
const LARGE_LOSS = 200;

export type TextLoss = ChangedDocument & { characters: number };

/**
 * A block whose text or ID has turned up in any other document was moved. `unversioned` are the paths of the documents
 * with no past to compare with. After an import that is all of them, so they are read only if there is a loss to explain.
 */
export async function findTextLosses(
  kernel: Kernel,
  traffic: readonly Traffic[],
  unversioned: readonly string[],
  signal?: AbortSignal,
): Promise<TextLoss[]> {
  const arrived = traffic.flatMap((found) => found.arrived);
  if (lossesAmong(traffic, arrived).length === 0) return [];

  const sought = new Set(traffic.flatMap(({ removed }) => removed.flatMap(({ id, text }) => [id, text])));
  const take = (_: string, file: Fetched): void => {
    for (const leaf of leavesIn(file)) if (sought.has(leaf.id) || sought.has(leaf.text)) arrived.push(leaf);
  };
  await fetchFiles(kernel, unversioned, take, signal);
  return lossesAmong(traffic, arrived);
}

function leavesIn(file: Fetched): Leaf[] {
  const leaves: Leaf[] = [];
  try {
    if (typeof file !== 'string')
      walkBlocks(parseDocument(file), (block) => !isContainer(block) && leaves.push(leafOf(block)));
  } catch (error) {
    tolerate('document_damaged', 'limit_exceeded')(error);
  }
  return leaves;
}

function lossesAmong(traffic: readonly Traffic[], arrived: readonly Leaf[]): TextLoss[] {
  const texts = new Set(arrived.map(({ text }) => text));
  const lengths = new Map(arrived.map(({ id, text }) => [id, text.length]));
  const lost = ({ id, text }: Leaf): number =>
    texts.has(text) ? 0 : Math.max(0, text.length - (lengths.get(id) ?? 0));
  return traffic
    .map(({ document, removed, shrunk }) => ({
      ...document,
      characters: removed.reduce((sum, leaf) => sum + lost(leaf), shrunk),
    }))
    .filter(({ characters }) => characters >= LARGE_LOSS)
    .sort((a, b) => b.characters - a.characters);
}

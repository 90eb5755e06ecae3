import { signatureOf } from '../../blocks/content';
import { titleOf } from '../../blocks/document';
import { type Entry, indexSide } from '../../blocks/entry';
import { idsIn } from '../../blocks/ids';
import { type Block, childBlocks } from '../../blocks/node';
import { inParallel, type Job } from '../../common/async';
import { toText } from '../../common/bytes';
import { ArchivistError, tolerate } from '../../common/errors';
import { DOCUMENT_IMAGES } from '../../journal/layout';
import type { Kernel } from '../../kernel/client';
import { placeOfBlock, readDocument } from '../../kernel/documents';
import { readFile } from '../../kernel/files';
import { listFilesUnder } from '../../kernel/walk';
import { flush } from '../../kernel/system';

import { listHistoryCopies } from '../../versions/history-index';
import { listVersions } from '../../versions/list';
import { readVersion } from '../../versions/read';
import { VERSIONS } from '../../versions/records';
import type { Source } from '../../versions/version';

export interface BlockState {
  documentId: string;
  /** The document's title at the time. */
  title: string;
  /** The first version with this state. The block as it is now has `current` instead. */
  tag?: string;
  source?: Source;
  name?: string;
  created: number;
  current?: true;
  entry: Entry;
}

/** An ID starts with the local time of the device that made it, which can be this far from ours. */
const TIME_ZONE_SLACK = 26 * 3600_000;

/** Each state that a block has had, newest first. Arriving in another document counts as a new one. */
export async function readBlockHistory(kernel: Kernel, id: string, job: Job): Promise<BlockState[]> {
  await flush(kernel);
  const home = await placeOfBlock(kernel, id);
  if (home?.id === id)
    throw new ArchivistError('invalid_arguments', `${id} is a document. list_versions gives its past.`);
  const live = home && (await readDocument(kernel, home.id));
  const now = live ? stateIn(live.root, id, { created: Date.now(), current: true }) : [];
  const own = live ? await statesInVersions(kernel, live.id, id, job) : [];

  const arrival = own.reduce((earliest, { created }) => Math.min(earliest, created), Infinity);
  const others = (await findOtherHolders(kernel, id, arrival, job)).filter((documentId) => documentId !== live?.id);
  const earlier = await inParallel(others, (documentId) =>
    statesInVersions(kernel, documentId, id, { signal: job.signal }),
  );
  const all = [...[...own, ...earlier.flat()].sort((a, b) => a.created - b.created), ...now];
  if (all.length === 0)
    throw new ArchivistError('block_not_found', `No document or version has a block ${id}. Check the ID.`);

  const distinct: BlockState[] = [];
  let last = '';
  for (const state of all) {
    const essence = JSON.stringify([state.documentId, essenceOf(state.entry.block)]);
    if (essence !== last) distinct.push(state);
    else if (state.current) Object.assign(distinct.at(-1) ?? {}, { current: true });
    last = essence;
  }
  return distinct.reverse();
}

function essenceOf(block: Block): unknown {
  return [signatureOf(block), childBlocks(block).map(essenceOf)];
}

function stateIn(root: Block, id: string, facts: Omit<BlockState, 'documentId' | 'title' | 'entry'>): BlockState[] {
  const found = indexSide(root).entries.find(({ block }) => block.ID === id);
  // Cut loose from its tree, or every version of the document would stay in memory.
  const entry = found && indexSide({ ID: root.ID, Type: 'NodeDocument', Children: [found.block] }).entries[1];
  return entry ? [{ documentId: root.ID, title: titleOf(root), ...facts, entry }] : [];
}

async function statesInVersions(kernel: Kernel, documentId: string, id: string, job: Job): Promise<BlockState[]> {
  const { versions } = await listVersions(kernel, documentId);
  const read = async ({ tag, source, name, created }: (typeof versions)[number]): Promise<BlockState[]> => {
    const past = await readVersion(kernel, documentId, tag).catch(
      tolerate('not_in_version', 'version_missing', 'version_damaged', 'node_not_found'),
    );
    return past ? stateIn(past.root, id, { tag, source, name, created }) : [];
  };
  return (await inParallel(versions, read, job)).flat();
}

/** No index says which documents have held a block, so the plain copies from its lifetime until `before` are searched. */
async function findOtherHolders(kernel: Kernel, id: string, before: number, job: Job): Promise<string[]> {
  const born = Date.parse(id.replace(/^(....)(..)(..)(..)(..)(..).*/, '$1-$2-$3T$4:$5:$6')) - TIME_ZONE_SLACK;
  const [history, journal] = await Promise.all([
    listHistoryCopies(kernel),
    listFilesUnder(kernel, [DOCUMENT_IMAGES, VERSIONS]),
  ]);
  const copies = [...history, ...journal.map(({ path, updated }) => ({ location: path, time: updated * 1000 }))];
  const candidates = copies.filter(
    ({ location, time }) => location.endsWith('.sy') && !(time < born) && time <= before,
  );
  const holders = new Set<string>();
  const pattern = new RegExp(`"ID":\\s*"${id}"`);
  await inParallel(
    candidates,
    async ({ location }) => {
      const documentId = idsIn(location).at(-1);
      if (!documentId || holders.has(documentId)) return;
      const bytes = await readFile(kernel, location).catch(tolerate('encrypted_notebook'));
      if (bytes && pattern.test(toText(bytes))) holders.add(documentId);
    },
    job,
  );
  return [...holders];
}

import * as b from '../../demo/build-blocks';
import { serializeDocument } from '../../src/blocks/document';
import { blockIds, newId, replaceIds } from '../../src/blocks/ids';
import { type Block, childBlocks, withChildBlocks } from '../../src/blocks/node';
import { inParallel, sleep } from '../../src/common/async';
import { toText } from '../../src/common/bytes';
import { readFile } from '../../src/kernel/files';
import { type HistoryCopy, listHistoryCopies } from '../../src/versions/history-index';
import { allowAll, connect } from '../../tests/mcp/client';
import { launchBrowser, openWindow } from '../../tests/support/browser';
import { type Bench, cli, report, reportStall, time } from '../bench';
import { addToHistory, addVersioned, bareWrite, settle } from '../documents';
import { mixedBlocks, seededPick, sentence } from '../notes';
import { closeOurTab, pageRunner } from '../page';

// Documents of awkward shapes, through the panel, the CLI and MCP.

const VERSIONS = 2000;

const pick = seededPick(3);
const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
const shuffled = (blocks: Block[]) =>
  blocks
    .map((block) => [pick(1e9), block] as const)
    .sort(([x], [y]) => x - y)
    .map(([, block]) => block);

function editedInto(old: Block, current: Block): [Block, Block] {
  const root = b.doc('Shape', old);
  return [root, withChildBlocks(root, [b.edited(old, current)])];
}

const SHAPES: Record<string, () => [Block, Block]> = {
  'a list of 20,000 items, 1% removed': () => {
    const list = b.numbered(...times(20_000, () => sentence(pick, 6)));
    return editedInto(
      list,
      withChildBlocks(
        list,
        childBlocks(list).filter(() => pick(100) > 0),
      ),
    );
  },
  'a table of 2,000 rows, 1% edited': () => {
    const rows = times(2000, (index) => [String(index), sentence(pick, 3), sentence(pick, 3)]);
    return editedInto(
      b.table(['a', 'b', 'c'], ...rows),
      b.table(['a', 'b', 'c'], ...rows.map((row) => (pick(100) ? row : row.with(1, 'edited')))),
    );
  },
  '50,000 Chinese characters, 10 edits': () => {
    const characters = times(50_000, () => String.fromCharCode(0x4e00 + pick(3000)));
    return editedInto(
      b.p(characters.join('')),
      b.p(characters.map((character, index) => (index % 5000 === 9 ? '改' : character)).join('')),
    );
  },
  '20,000 blocks, every ID renewed': () => {
    const root = b.doc('Shape', ...mixedBlocks(pick, 20_000));
    return [root, replaceIds(root, new Map([...blockIds(root)].slice(1).map((id) => [id, newId()])))];
  },
  '20,000 blocks, all shuffled': () => {
    const root = b.doc('Shape', ...mixedBlocks(pick, 20_000));
    return [root, withChildBlocks(root, shuffled(childBlocks(root)))];
  },
  '20,000 blocks, all rewritten': () => {
    const root = b.doc('Shape', ...mixedBlocks(pick, 20_000));
    return [root, withChildBlocks(root, mixedBlocks(pick, 20_000))];
  },
};

/** A quarter of an hour apart in file history, each with one paragraph rewritten. */
async function addManyVersions(bench: Bench): Promise<Block> {
  let root = b.doc('Many versions', ...times(200, () => sentence(pick)));
  await addVersioned(bench, root);
  for (let age = VERSIONS; age > 0; age--) {
    const blocks = childBlocks(root);
    root = withChildBlocks(root, blocks.with(age % 7, b.edited(blocks[age % 7], b.p(sentence(pick)))));
    addToHistory(bench, root, age, 'update');
  }
  return root;
}

export async function run(bench: Bench): Promise<void> {
  const { running, kernel, notebook } = bench;
  await allowAll(kernel, [notebook.id]);
  const [browser, agent] = [await launchBrowser(), await connect(running)];
  const byCliAndMcp = async (name: string, args: Record<string, string>, beside: string, other: number) => {
    const flags = Object.entries(args).flatMap(([flag, value]) => [`--${flag}`, value]);
    report(
      `  ${name} by CLI`,
      await time(() => cli(running, 'timeline', name, ...flags), { rounds: 3 }),
      beside,
      other,
      { within: Infinity },
    );
    report(`  ${name} over MCP`, await time(() => agent.call(`timeline.${name}`, args), { rounds: 3 }), beside, other, {
      within: Infinity,
    });
  };
  try {
    const app = await openWindow(browser, bench);
    const inPage = await pageRunner(app.page);
    for (const [name, make] of Object.entries(SHAPES)) {
      const [old, current] = make();
      const { documentId, path, tag, copy } = await addVersioned(bench, old);
      await bareWrite(bench, documentId, path, serializeDocument(current));
      await settle(bench);
      reportStall(name, await inPage('show', [documentId, tag]));
      await byCliAndMcp('compare_node', { documentId, tag }, 'the floor', (await inPage('floor', [path, copy])).taken);
      reportStall('  restore it all', await inPage('restoreAll', [documentId, tag]));
      await closeOurTab(app.page);
    }

    const {
      ID: documentId,
      Children: [{ ID: id }],
    } = await addManyVersions(bench);
    await app.openDocument(documentId);
    await sleep(1000);
    const complete = '.archivist-dock:has(.archivist-version) [aria-label="Refresh"][aria-busy="false"]';
    reportStall('The dock on 2,000 versions', await inPage('command', ['openTimeline', complete]));
    const copies = await listHistoryCopies(kernel, documentId);
    const read = async ({ location }: HistoryCopy) => JSON.parse(toText((await readFile(kernel, location))!)).ID;
    const floor = await time(() => inParallel(copies, read), { rounds: 1 });
    const first = await time(() => cli(running, 'timeline', 'list_versions', '--document-id', documentId), {
      rounds: 1,
    });
    report('  list_versions by CLI, the first time', first, 'reading them all', floor, { within: Infinity });
    await byCliAndMcp('list_versions', { documentId }, 'reading them all', floor);
    await byCliAndMcp('block_history', { id }, 'reading them all', floor);
  } finally {
    await Promise.all([browser.close(), agent.client.close()]);
  }
}

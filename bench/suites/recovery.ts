import * as b from '../../demo/build-blocks';
import { serializeDocument } from '../../src/blocks/document';
import { inParallel, sleep } from '../../src/common/async';
import { undoOperation } from '../../src/actions/undo';
import { restoreDeleted } from '../../src/features/recovery/actions';
import { createNode } from '../../src/features/timeline/actions';
import { readDocument } from '../../src/kernel/documents';
import { writeFile } from '../../src/kernel/files';
import { indexDocuments } from '../../src/kernel/refresh';
import { flush } from '../../src/kernel/system';
import { listHistoryCopies } from '../../src/versions/history-index';
import { launchBrowser, openWindow } from '../../tests/support/browser';
import { type Bench, cli, report, ROUNDS, time } from '../bench';
import { addToHistory } from '../documents';
import { listHistory } from '../kernel-history';
import { mixedBlocks, seededPick } from '../notes';
import { pageTimer } from '../page';

const HISTORY_ENTRIES = 1000;
const SUBTREE = 500;

/** Copies of documents, a quarter of an hour apart. One in ten is of a deletion, and of a document that is gone. */
async function addHistory(bench: Bench): Promise<void> {
  const { kernel, notebook } = bench;
  const pick = seededPick(5);
  await inParallel([...Array(HISTORY_ENTRIES).keys()], async (index) => {
    const deleted = index % 10 === 0;
    const root = deleted
      ? b.doc(`Deleted ${index}`, ...mixedBlocks(pick, 40))
      : (await readDocument(kernel, notebook.documentIds[index]!)).root;
    addToHistory(bench, root, index + 1, deleted ? 'delete' : 'update');
  });
  await kernel.send('/api/history/reindexHistory');
  await sleep(15_000);
}

async function benchLists(bench: Bench): Promise<void> {
  const { kernel, running, context, notebook } = bench;
  for (const documentId of notebook.documentIds.slice(0, 50))
    await createNode.run(context, { name: 'Named', scope: 'document', documentId });
  const theirs = await time(() => listHistory(kernel), { rounds: 5 * ROUNDS });
  const list = () => cli(running, 'recovery', 'list-deleted');
  report('list_deleted by CLI, the first time', await time(list, { rounds: 1 }), "the kernel's listing", theirs);
  report('list_deleted by CLI', await time(list), "the kernel's listing", theirs);

  const browser = await launchBrowser();
  try {
    const app = await openWindow(browser, bench);
    const inPage = await pageTimer(app.page);
    await app.command('Open the recycle bin and activity');
    for (const [page, other] of [
      ['bin', 'activity'],
      ['activity', 'bin'],
      ['recent', 'activity'],
    ]) {
      const leave = () =>
        app.page
          .locator(`[data-page="${other}"]`)
          .click()
          .then(() => sleep(page === 'recent' ? 4000 : 700));
      const named = `.archivist-recovery:has([data-page="${page}"][aria-pressed="true"]):not(:has([title="…"])) .archivist-entry`;
      const ours = await inPage('click', [`[data-page="${page}"]`, named], leave);
      const beside = await inPage('listHistory', [], () => sleep(page === 'recent' ? 4000 : 700));
      report(`First screen of the ${page} list`, ours, "the kernel's listing", beside, { within: 3 });
      report('', ours, 'the same from Node', theirs, { within: 3 });
    }
  } finally {
    await browser.close();
  }
}

async function benchSubtree({ kernel, context, notebook }: Bench): Promise<void> {
  const pick = seededPick(9);
  const folders = [`data/${notebook.id}`];
  for (let index = 0; index < SUBTREE; index++) {
    const root = b.doc(`Chapter ${index}`, ...mixedBlocks(pick, 40));
    const folder = `${folders[Math.ceil(index / 25)]}/${root.ID}`;
    await writeFile(kernel, `${folder}.sy`, serializeDocument(root));
    folders.push(folder);
  }
  const top = folders[1]!;
  const id = top.split('/').at(-1)!;
  await indexDocuments(kernel, [`${top}.sy`, `${top}/`]);
  await flush(kernel);
  await kernel.send('/api/filetree/removeDocByID', { id });
  const settle = () => sleep(5000).then(() => flush(kernel));

  let operationId = '';
  const ours = await time(async () => (operationId = (await restoreDeleted.run(context, { id })).operationId ?? ''), {
    rounds: 1,
    before: settle,
  });
  await undoOperation.run(context, { operationId });
  const copies = (await listHistoryCopies(kernel))
    .filter(({ path }) => path.startsWith(top))
    .sort((x, y) => x.path.length - y.path.length);
  const oneByOne = async () => {
    for (const { location } of copies)
      await kernel.send('/api/history/rollbackDocHistory', { historyPath: `/${location}` });
  };
  report(
    `Restore ${copies.length} documents`,
    ours,
    "the kernel's rollback",
    await time(oneByOne, { rounds: 1, before: settle }),
    { faster: 2 },
  );
}

export async function run(bench: Bench): Promise<void> {
  await addHistory(bench);
  await benchLists(bench);
  await benchSubtree(bench);
}

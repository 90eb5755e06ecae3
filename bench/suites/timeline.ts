import assert from 'node:assert/strict';
import * as b from '../../demo/build-blocks';
import { serializeDocument } from '../../src/blocks/document';
import type { Block } from '../../src/blocks/node';
import { sleep } from '../../src/common/async';
import { compareNode, createNode } from '../../src/features/timeline/actions';
import { launchBrowser, openWindow } from '../../tests/support/browser';
import { type Bench, cli, cliMemory, report, reportMemory, runScript, SISYPHUS_CLI, time } from '../bench';
import { addVersioned, bareWrite, settle } from '../documents';
import { mixedBlocks, seededPick, sentence } from '../notes';
import { closeOurTab, pageTimer } from '../page';

const SIZES = process.env.BENCH_SIZES?.split(',').map(Number) ?? [200, 1000, 3000, 20_000];
const SISYPHUS_PATIENCE = 90_000;
const DOCK_BUTTON = '.dock__item[data-type="siyuan-plugin-archivisttimeline"]';

const pick = seededPick(11);

/** One block in a hundred edited, one added and one removed. */
function revised(root: Block): Block {
  const children = (root.Children as Block[]).flatMap((block, index) => {
    if (index % 75 === 10) return [b.edited(block, b.p(sentence(pick)))];
    return index % 75 === 30 ? [] : index % 75 === 50 ? [block, b.p(sentence(pick))] : [block];
  });
  return { ...root, Children: children };
}

/** Sisyphus compares against the snapshot that our version made, under a tag of its own format. */
async function sisyphusCompare({ running, kernel }: Bench, documentId: string, snapshotId?: string): Promise<number> {
  const tag = `sisyphustimeline_${documentId}_Theirs`;
  await kernel.send('/api/repo/tagSnapshot', { id: snapshotId, name: tag });
  const args = ['timeline', 'compare-node', '--document-id', documentId, '--tag', tag];
  const compare = async () =>
    assert.equal((await runScript(running, SISYPHUS_CLI!, args, SISYPHUS_PATIENCE)).noChanges, false);
  return time(compare, { rounds: 3 }).catch((error) => (error.killed ? SISYPHUS_PATIENCE : Promise.reject(error)));
}

export async function run(bench: Bench): Promise<void> {
  const { running, kernel, context } = bench;
  await kernel.send('/api/repo/initRepoKey');
  const browser = await launchBrowser();
  const app = await openWindow(browser, bench);
  const inPage = await pageTimer(app.page);
  const settled = () => settle(bench);
  try {
    for (const size of SIZES) {
      const root = b.doc(`${size} blocks`, ...mixedBlocks(pick, size));
      const { documentId, path, tag, snapshotId, copy } = await addVersioned(bench, root);
      const bytes = serializeDocument(revised(root));
      const edit = () =>
        settled()
          .then(() => bareWrite(bench, documentId, path, bytes))
          .then(settled);
      await edit();
      const theirs = SISYPHUS_CLI && (await sisyphusCompare(bench, documentId, snapshotId));
      const rival = theirs === SISYPHUS_PATIENCE ? 'Sisyphus, given up at' : 'Sisyphus';

      const compare = await inPage('compare', [documentId, tag]);
      report(`Compare ${size} blocks, plugin`, compare, 'the floor', await inPage('floor', [path, copy]), {
        within: 2,
      });
      if (theirs) report('', compare, rival, theirs, { faster: 10 });
      const args = ['timeline', 'compare-node', '--document-id', documentId, '--tag', tag];
      report(
        '  by CLI',
        await time(() => cli(running, ...args)),
        theirs ? rival : 'the plugin',
        theirs || compare,
        theirs && size === 3000 ? { faster: 6 } : undefined,
      );
      if (size === SIZES.at(-1)) reportMemory('  memory by CLI', await cliMemory(running, ...args), 300);

      await app.openDocument(documentId);
      await app.command('Open the timeline');
      await app.page
        .locator('.archivist-version', { hasText: 'Before' })
        .evaluate((row) => row.setAttribute('data-bench', ''));
      const untilQuiet = () => closeOurTab(app.page).then(() => sleep(1000 + size / 10));
      const show = ['[data-bench] .open', '.archivist-change'] as const;
      report('  first screen, opening the tab', await inPage('click', [...show], untilQuiet), 'the compare', compare, {
        within: 1.5,
      });
      console.log(`  elements in that tab: ${await app.page.locator('.archivist-comparison *').count()}`);
      await closeOurTab(app.page);
      await app.page.locator(DOCK_BUTTON).click();

      const { changeKey = '' } = (await compareNode.run(context, { documentId, tag })).changes[0] ?? {};
      const bare = await time(() => bareWrite(bench, documentId, path, bytes), { before: settled });
      report(
        '  restore a block',
        await inPage('restore', [documentId, tag, changeKey], edit),
        'compare + bare write',
        compare + bare,
        { within: 2 },
      );
      await settled();
    }
    await benchDock(bench, app, inPage);
  } finally {
    await browser.close();
  }
}

/** 30 named versions, and 200 others: half of them snapshots and half file history. */
async function benchDock(
  bench: Bench,
  app: Awaited<ReturnType<typeof openWindow>>,
  inPage: Awaited<ReturnType<typeof pageTimer>>,
): Promise<void> {
  const { kernel, context } = bench;
  let root = b.doc('Many versions', ...mixedBlocks(pick, 200));
  const { documentId, path } = await addVersioned(bench, root);
  for (let index = 1; index < 130; index++) {
    root = { ...root, Children: [...(root.Children ?? []), b.p(sentence(pick))] };
    await sleep(1000 - (Date.now() % 1000));
    await bareWrite(bench, documentId, path, serializeDocument(root));
    if (index < 30) await createNode.run(context, { name: `Named ${index}`, scope: 'document', documentId });
    else
      await Promise.all([
        kernel.send('/api/repo/createSnapshot', { memo: 'auto' }),
        kernel.send('/api/history/createDocHistory', { id: documentId }),
      ]);
  }
  await sleep(6000);
  await app.openDocument(documentId);
  const listings = [
    await time(() => kernel.send('/api/repo/searchRepoFile', { keyword: documentId, page: 1 })),
    await time(() => kernel.send('/api/repo/getRepoTagSnapshots')),
  ];
  const close = async () => {
    if (await app.page.locator('.archivist-version').count()) await app.page.locator(DOCK_BUTTON).click();
    await sleep(1500);
  };
  const complete = '.archivist-dock:has(.archivist-version) [aria-label="Refresh"][aria-busy="false"]';
  const forget = () => close().then(() => kernel.send('/api/file/removeFile', { path: 'temp/archivist' }));
  const slowest = ['slowest kernel listing', Math.max(...listings), { within: 2 }] as const;
  report('Open the dock on 230 versions', await inPage('click', [DOCK_BUTTON, complete], close), ...slowest);
  report(
    '  first rows, with no cache',
    await inPage('click', [DOCK_BUTTON, '.archivist-version'], () => sleep(3000).then(forget)),
    ...slowest,
  );
}

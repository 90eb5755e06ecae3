import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { catalog } from '../../src/catalog';
import { append } from '../../src/common/collections';
import { sleep } from '../../src/common/async';
import { createNode } from '../../src/features/timeline/actions';
import { scanReferences } from '../../src/references/scan';
import { documentIdAt } from '../../src/kernel/paths';
import { allowAll, connect } from '../../tests/mcp/client';
import { launchBrowser, openWindow } from '../../tests/support/browser';
import { type Bench, cli, median, ms, reportStall, ROUNDS } from '../bench';
import { pageRunner } from '../page';
import { type Call, tour } from '../tour';

// Every feature through every interface, to find the worst gap. Meant to be run at several `BENCH_SCALE`s.

function flagsOf(args: object): string[] {
  return Object.entries(args).flatMap(([name, value]) =>
    value === true
      ? [`--${name}`]
      : typeof value === 'object'
        ? [`--${name}-json`, JSON.stringify(value)]
        : [`--${name}`, value],
  );
}

async function timeActions({ running, kernel, context, notebook }: Bench, id: string): Promise<void> {
  await allowAll(kernel, [notebook.id]);
  const agent = await connect(running, { answer: () => 'accept' });
  const interfaces: Record<string, Call> = {
    running: (name, args = {}) =>
      catalog.find((action) => `${action.tool}.${action.name}` === name)!.invoke(context, args),
    CLI: (name, args = {}) => cli(running, ...name.split('.'), ...flagsOf(args)),
    MCP: (name, args) => agent.call(name, args, { timeout: 600_000 }),
  };
  const times = new Map<string, Map<string, number[]>>();
  const folder = mkdtempSync(join(tmpdir(), 'archivist-tour-'));
  try {
    for (let round = 0; round < Math.min(ROUNDS, 3); round++) {
      for (const [entry, call] of Object.entries(interfaces)) {
        const timed: Call = async (name, args, note) => {
          const start = performance.now();
          const result = await call(name, args);
          const row = note ? `${name}, ${note}` : name;
          times.set(row, times.get(row) ?? new Map());
          append(times.get(row)!, entry, performance.now() - start);
          assert(!result.error, `${name} by ${entry}: ${result.error?.message}`);
          return result;
        };
        await tour(timed, { notebook: notebook.id, id, folder });
        rmSync(folder, { recursive: true });
      }
    }
  } finally {
    await agent.client.close();
    rmSync(folder, { recursive: true, force: true });
  }
  console.log(
    ''.padEnd(46) +
      Object.keys(interfaces)
        .map((entry) => entry.padStart(9))
        .join(''),
  );
  for (const [row, byEntry] of times) console.log(row.padEnd(46) + [...byEntry.values()].map(median).map(ms).join(''));
}

async function timePanels(bench: Bench, documentId: string): Promise<void> {
  const { context, kernel } = bench;
  await createNode.run(context, { name: 'Before', scope: 'document', documentId });
  await kernel.send('/api/attr/setBlockAttrs', { id: documentId, attrs: { 'custom-tour': 'edited' } });
  await kernel.send('/api/template/docSaveAsTemplate', { id: documentId, name: 'tour', overwrite: true });
  const browser = await launchBrowser();
  try {
    const app = await openWindow(browser, bench);
    const inPage = await pageRunner(app.page);
    await app.openDocument(documentId);
    const entry = (page: string) =>
      `.archivist-recovery:has([data-page="${page}"][aria-pressed="true"]) .archivist-entry`;
    const steps = [
      ['The dock', 'command', 'openTimeline', '.archivist-version'],
      ['A comparison', 'command', 'compareWithLast', '.archivist-change'],
      ['The recycle bin', 'command', 'openRecovery', entry('bin')],
      ['Activity', 'click', '[data-page="activity"]', entry('activity')],
      [
        'Recent changes, to the end',
        'click',
        '[data-page="recent"]',
        `.archivist-recovery:not(:has(progress)) ${entry('recent').split(' ').at(-1)}`,
      ],
      ['The asset audit', 'command', 'auditAssets', '.archivist-assets [data-path]'],
      ['The template manager', 'command', 'openTemplates', '.archivist-template'],
      ['The settings', 'command', 'agentSettings', '.archivist-settings select'],
    ] as const;
    for (const [work, how, what, result] of steps) {
      await sleep(1500);
      reportStall(work, await inPage(how, [what, result]));
    }
  } finally {
    await browser.close();
  }
}

export async function run(bench: Bench): Promise<void> {
  const { sources } = await scanReferences(bench.kernel);
  const images = ({ links }: (typeof sources)[number]) => links.filter(({ kind }) => kind === 'image').length;
  const own = sources.filter(({ path }) => path.startsWith(`data/${bench.notebook.id}/`) && documentIdAt(path));
  const id = documentIdAt(own.reduce((best, source) => (images(source) > images(best) ? source : best)).path)!;
  await timeActions(bench, id);
  await timePanels(bench, id);
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as b from '../../demo/build-blocks';
import { serializeDocument } from '../../src/blocks/document';
import { exportMarkdownSnapshot, extractDoc, syncMirror } from '../../src/features/exports/actions';
import { readDocument } from '../../src/kernel/documents';
import { writeFile } from '../../src/kernel/files';
import { type Bench, cli, cliMemory, report, reportMemory, ROUNDS, time } from '../bench';

export async function run({ running, kernel, context, notebook }: Bench): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'archivist-bench-'));
  const [notebookID, id] = [notebook.id, notebook.documentIds.at(-1) ?? ''];
  let outputDir = '';
  const fresh = async () => void (outputDir = mkdtempSync(join(root, 'mirror-')));
  const mirror = (verify = false) => syncMirror.run(context, { notebookID, outputDir, verify });
  const words = () => ['file', 'sync-mirror', '--notebook-id', notebookID, '--output-dir', outputDir];
  const rounds = Math.min(ROUNDS, 3);
  try {
    const baseline = await time(() => kernel.send('/api/export/exportNotebookMd', { notebook: notebookID }), {
      rounds,
    });
    const row = (work: string, ours: number, faster?: number) =>
      report(work, ours, 'exportNotebookMd', baseline, faster ? { faster } : undefined);

    row('Mirror, first run', await time(mirror, { rounds, before: fresh }), 2);
    row('Mirror, nothing changed', await time(mirror), 10);
    row('Mirror, nothing changed, by CLI', await time(() => cli(running, ...words())));
    row('Mirror, verify', await time(() => mirror(true), { rounds }));
    const { path, root: document } = await readDocument(kernel, id);
    const edit = () => writeFile(kernel, path, serializeDocument({ ...document, Children: [b.p(String(Date.now()))] }));
    row('Mirror, one document changed', await time(mirror, { before: edit }));
    row(
      'Snapshot, a page of 200',
      await time(() => exportMarkdownSnapshot.run(context, { notebookID, roots: ['/'], limit: 200 })),
    );

    const [first = ''] = notebook.documentIds;
    const extraction = await time(() => extractDoc.run(context, { id: first, outputDir }), { before: fresh });
    report(
      'Extract a document',
      extraction,
      'exportMd',
      await time(() => kernel.send('/api/export/exportMd', { id: first, includeSubDocs: false })),
    );

    await fresh();
    reportMemory('Mirror, first run, by CLI', await cliMemory(running, ...words()), 500);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

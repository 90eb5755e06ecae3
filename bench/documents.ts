import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serializeDocument } from '../src/blocks/document';
import type { Block } from '../src/blocks/node';
import { sleep } from '../src/common/async';
import type { Bytes } from '../src/common/bytes';
import { createNode } from '../src/features/timeline/actions';
import { writeFile } from '../src/kernel/files';
import { clearEditorHistory, indexDocuments, reloadEditors, unindexDocuments } from '../src/kernel/refresh';
import { flush } from '../src/kernel/system';
import type { Bench } from './bench';

/** All that the kernel needs to take a new file for a document, with no check and no journal. */
export async function bareWrite({ kernel }: Bench, id: string, path: string, bytes: Bytes): Promise<void> {
  await writeFile(kernel, path, bytes);
  await unindexDocuments(kernel, [path]);
  await indexDocuments(kernel, [path]);
  await clearEditorHistory(kernel, [id]);
  await reloadEditors(kernel, [id]);
}

/** Puts a document into the notebook, and saves it as a version. */
export async function addVersioned(bench: Bench, root: Block) {
  const documentId = root.ID;
  const path = `data/${bench.notebook.id}/${documentId}.sy`;
  await bareWrite(bench, documentId, path, serializeDocument(root));
  const { tag, snapshotId } = (await createNode.run(bench.context, { name: 'Before', scope: 'document', documentId }))
    .node;
  return { documentId, path, tag, snapshotId, copy: `archivist/versions/${documentId}/${tag}/document.sy` };
}

/** Lets the kernel and the window finish with the last write. */
export function settle({ kernel }: Bench): Promise<void> {
  return flush(kernel).then(() => sleep(700));
}

/** A copy in SiYuan's file history, dated as the kernel would have left it. */
export function addToHistory(
  { running, notebook }: Bench,
  root: Block,
  quarterHoursAgo: number,
  occasion: string,
): void {
  const date = new Date(Date.now() - quarterHoursAgo * 900_000);
  const name = `${date.toLocaleString('sv').replace(' ', '-').replaceAll(':', '')}-${occasion}`;
  const folder = join(running.workspace, 'history', name);
  mkdirSync(join(folder, notebook.id), { recursive: true });
  writeFileSync(join(folder, notebook.id, `${root.ID}.sy`), serializeDocument(root));
  utimesSync(folder, date, date);
}

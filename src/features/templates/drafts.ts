import * as z from 'zod/mini';
import { inParallel } from '../../common/async';
import { sha256 } from '../../common/bytes';
import { tolerate } from '../../common/errors';
import { decodeRecord, encodeRecord } from '../../common/json';
import { JOURNAL } from '../../journal/layout';
import type { Kernel } from '../../kernel/client';
import { listFolder, readFile, removeFile, writeFile } from '../../kernel/files';
import type { Template } from './store';

// Unsaved text is kept in the workspace, not in the browser, whose storage goes by a port that SiYuan may change.

const DRAFTS = `${JOURNAL}/drafts`;

const draftRecord = z.object({ path: z.string(), text: z.string(), revision: z.string() });

/** Its `revision` is that of the file when the editing began. */
export type Draft = Template;

function draftFile(path: string): string {
  return `${DRAFTS}/${sha256(path).slice(0, 16)}.json`;
}

export async function listDrafts(kernel: Kernel): Promise<Draft[]> {
  const read = async (file: string): Promise<Draft | undefined> => {
    const bytes = await readFile(kernel, file);
    return bytes && decodeRecord(file, bytes, draftRecord);
  };
  const drafts = await inParallel(await listFolder(kernel, DRAFTS), ({ name }) =>
    read(`${DRAFTS}/${name}`).catch(tolerate('record_damaged', 'newer_format')),
  );
  return drafts.filter((draft) => draft !== undefined);
}

/** With no draft, forgets the one that was kept. */
export function keepDraft(kernel: Kernel, path: string, draft: Draft | undefined): Promise<void> {
  return draft ? writeFile(kernel, draftFile(path), encodeRecord(draft)) : removeFile(kernel, draftFile(path));
}

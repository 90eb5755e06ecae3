import { DOCUMENT_IMAGES, tagBefore, timeOfOperation } from '../journal/layout';
import type { Warning } from '../journal/plan';
import { type Kernel, Refusal } from '../kernel/client';
import { listSubfolder } from '../kernel/files';
import { listHistoryCopies } from './history-index';
import { listNamed } from './named';
import { listDocumentFiles } from './snapshots';
import { newestFirst, type Version } from './version';

export interface Timeline {
  versions: Version[];
  /** Sources and records that could not be read. The rest is still listed. */
  warnings: Warning[];
}

/** Every version of a document, newest first. `onPartial` hears as each source arrives, since snapshots can be slow. */
export async function listVersions(
  kernel: Kernel,
  documentId: string,
  onPartial?: (timeline: Timeline) => void,
): Promise<Timeline> {
  const warnings: Warning[] = [];
  let versions: Version[] = [];
  const sources = [
    listNamed(kernel, documentId, warnings),
    listPreImages(kernel, documentId),
    listHistory(kernel, documentId),
    listSnapshotted(kernel, documentId),
  ];
  await Promise.all(
    sources.map(async (source) => {
      try {
        const found = await source;
        versions = [...versions, ...found].sort(newestFirst);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        warnings.push({ type: 'source_unreadable', message: error.message });
      }
      onPartial?.({ versions, warnings: [...warnings] });
    }),
  );
  return { versions, warnings };
}

async function listPreImages(kernel: Kernel, documentId: string): Promise<Version[]> {
  return (await listSubfolder(kernel, DOCUMENT_IMAGES, documentId)).flatMap(({ name }): Version[] => {
    const [operationId, moment] = name.split('.');
    if (!operationId || moment !== 'before') return [];
    return [{ tag: tagBefore(documentId, operationId), source: 'operation', created: timeOfOperation(operationId) }];
  });
}

async function listHistory(kernel: Kernel, documentId: string): Promise<Version[]> {
  return (await listHistoryCopies(kernel, documentId)).map(({ folder, time }) => ({
    tag: `history_${documentId}_${folder.slice(folder.indexOf('/') + 1)}`,
    source: 'history',
    created: time,
  }));
}

async function listSnapshotted(kernel: Kernel, documentId: string): Promise<Version[]> {
  const files = await listDocumentFiles(kernel, documentId);
  return files.map(({ fileID, updated }) => ({
    tag: `snapshot_${documentId}_${fileID}`,
    source: 'snapshot',
    created: updated,
  }));
}

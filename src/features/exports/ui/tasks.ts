import type { Context } from '../../../actions/action';
import { timestamp } from '../../../blocks/ids';
import { type Chunks, collect } from '../../../local/folder';
import { ZipFolder } from '../../../local/zip';
import { exportResources, extractDoc, syncMirror } from '../actions';
import { extractDocument } from '../extract';
import type { Conflict } from '../managed-folder';
import { mirrorNotebook } from '../mirror';
import { safeName } from '../names';
import { packResources } from '../resources';
import { t } from './strings';

/** What an export came to, in the user's words. */
export interface Report {
  summary: string;
  notes: { heading: string; lines: string[] }[];
  output: { kind: 'file' | 'folder'; path: string } | { kind: 'zip'; name: string; content: Blob };
}

/** With no folder, the result is a zip. */
export type Task = (context: Context, folder: string | undefined) => Promise<Report>;

export function mirrorTask(notebook: { id: string; name: string }): Task {
  return async (context, outputDir) => {
    const zip = new ZipFolder();
    const result = outputDir
      ? await syncMirror.run(context, { notebookID: notebook.id, outputDir })
      : await mirrorNotebook(context, notebook.id, zip);
    const { written, removed, unchanged, conflicts, missing = [], errors = [] } = result;
    const changed = written + removed > 0 ? t('mirrorUpdated', { written, removed, unchanged }) : t('mirrorCurrent');
    return {
      summary: outputDir ? changed : t('packed', { count: written }),
      notes: [
        ...notesOf(conflicts, missing),
        { heading: t('unreadable'), lines: errors.map(({ message }) => message) },
      ],
      output: outputDir ? { kind: 'folder', path: outputDir } : await zipOf(notebook.name, (name) => zip.zip(name)),
    };
  };
}

export function verifyTask(notebookID: string): Task {
  return async (context, outputDir = '') => {
    const { unchanged, conflicts } = await syncMirror.run(context, { notebookID, outputDir, verify: true });
    return {
      summary: conflicts.length > 0 ? t('differing', { count: conflicts.length }) : t('verified', { count: unchanged }),
      notes: [{ heading: t('differences'), lines: conflicts.map(describeConflict) }],
      output: { kind: 'folder', path: outputDir },
    };
  };
}

export function extractTask(id: string): Task {
  return async (context, outputDir) => {
    const zip = new ZipFolder();
    const result = outputDir
      ? await extractDoc.run(context, { id, outputDir })
      : await extractDocument(context, id, () => zip);
    return {
      summary: t('extracted', { title: result.title, count: result.assets.length }),
      notes: notesOf(result.conflicts, result.missing),
      output: outputDir
        ? { kind: 'folder', path: result.extractedDir }
        : await zipOf(result.title, (name) => zip.zip(name)),
    };
  };
}

export function assetsTask(paths: string[]): Task {
  return async (context, folder) => {
    const name = `assets-${timestamp()}`;
    const packed = (count: number, output: Report['output']): Report => ({
      summary: t('packed', { count }),
      notes: [],
      output,
    });
    if (!folder) {
      const { files, content } = await packResources(context, paths, name);
      return packed(files, await zipOf(name, () => content));
    }
    const outputPath = `${folder}/${name}.zip`;
    const saved = await exportResources.run(context, { paths, name, outputPath });
    return packed(saved.files, { kind: 'file', path: saved.outputPath ?? outputPath });
  };
}

function notesOf(conflicts: readonly Conflict[], missing: string[]): Report['notes'] {
  return [
    { heading: t('conflicts'), lines: conflicts.map(describeConflict) },
    { heading: t('missingAssets'), lines: missing },
  ];
}

function describeConflict({ path, reason }: Conflict): string {
  return t(`conflict.${reason}`, { path });
}

async function zipOf(title: string, pack: (name: string) => Chunks): Promise<Report['output']> {
  const name = safeName(title);
  return {
    kind: 'zip',
    name: `${name}.zip`,
    content: new Blob(await collect(pack(name)), { type: 'application/zip' }),
  };
}

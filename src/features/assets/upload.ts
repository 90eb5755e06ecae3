import { invalidArguments } from '../../actions/schema';
import { newId } from '../../blocks/ids';
import { type Bytes, sameBytes } from '../../common/bytes';
import { append } from '../../common/collections';
import { ArchivistError } from '../../common/errors';
import { type Plan, type Step, writeStep } from '../../journal/plan';
import { statAsset } from '../../kernel/assets';
import type { Kernel } from '../../kernel/client';
import { listFolder, readFile } from '../../kernel/files';
import { folderOf } from '../../kernel/paths';
import { requireNotebook } from '../../kernel/tree';
import { readSizes } from '../../kernel/webdav';
import { linkPathAt, notebookAt } from '../../references/layout';
import { folded } from '../../references/resolve';
import { counted, partsOf, safeStem, sizeOf, subjectOf } from './names';

export const UPLOAD_LIMIT = 2 ** 30;

export interface Upload {
  name: string;
  bytes: Bytes;
}

export async function readUploads(files: readonly File[]): Promise<Upload[]> {
  if (sizeOf(files) > UPLOAD_LIMIT) {
    throw new ArchivistError('limit_exceeded', 'These files are past the limit of 1 GiB. Upload fewer at a time.');
  }
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

/** The workspace folder that an `assetsDirPath` names. */
export async function uploadFolder(kernel: Kernel, assetsDirPath: string): Promise<string> {
  const segments = assetsDirPath
    .trim()
    .split(/[\\/]/)
    .filter((segment) => segment !== '' && segment !== '.');
  if (segments[0] !== 'data') segments.unshift('data');
  const folder = segments.join('/');
  if (!linkPathAt(`${folder}/`)) {
    throw invalidArguments(`"${assetsDirPath}" is not an assets folder. Give /assets/ or a folder inside it.`);
  }
  const odd = segments.find((segment) => safeStem(segment) !== segment.normalize());
  if (odd) throw invalidArguments(`A link cannot lead through a folder named "${odd}". Choose a plainer name.`);
  const notebook = notebookAt(folder);
  if (notebook) await requireNotebook(kernel, notebook);
  return folder;
}

/** Gives each file's link path, in order. Nothing is overwritten, and a file that is already there under its name is reused. */
export async function planUpload(
  kernel: Kernel,
  uploads: readonly Upload[],
  folder = 'data/assets',
): Promise<Plan<{ paths: string[] }>> {
  const byName = new Map<string, string[]>();
  for (const { name } of await listFolder(kernel, folder)) {
    const { stem, extension } = partsOf(name);
    append(byName, folded(stem + extension), `${folder}/${name}`);
  }
  const [steps, paths]: [Step[], string[]] = [[], []];
  for (const { name, bytes } of uploads) {
    const parts = partsOf(name);
    const [stem, extension] = [safeStem(parts.stem) || 'file', parts.extension.toLowerCase()];
    // An ID that the name already has is kept if it is free, which mends the links to a file that was lost.
    const asNamed = linkPathAt(`${folder}/${stem}${parts.id}${extension}`) ?? '';
    const free = parts.id !== '' && !paths.includes(asNamed) && !(await statAsset(kernel, asNamed));
    const twin = free ? undefined : await findTwin(kernel, byName.get(folded(stem + extension)) ?? [], bytes);
    const path = twin ?? `${folder}/${stem}${free ? parts.id : `-${newId()}`}${extension}`;
    if (!twin) steps.push(writeStep(path, undefined, bytes));
    paths.push(linkPathAt(path) ?? path);
  }
  const names = uploads.map(({ name }) => name);
  const what = names.length === 1 ? subjectOf(names) : counted(names.length, 'file');
  const summary = `Upload ${what} to ${folderOf(paths[0] ?? '')}`;
  return { summary, subject: subjectOf(names), steps, result: { paths } };
}

async function findTwin(kernel: Kernel, namesakes: readonly string[], bytes: Bytes): Promise<string | undefined> {
  const sizes = await readSizes(kernel, namesakes);
  for (const path of namesakes) {
    if (sizes.get(path) === bytes.length && sameBytes(await readFile(kernel, path), bytes)) return path;
  }
  return undefined;
}

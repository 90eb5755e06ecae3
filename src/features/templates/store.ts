import { invalidArguments } from '../../actions/schema';
import { type Bytes, sha256, toBytes, toText } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import { type Kernel, tolerateRefusal } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { searchTemplates } from '../../kernel/templates';
import { absolutePath } from '../../kernel/workspace';
import { folded } from '../../references/resolve';
import { ambiguousPath, fileOf, findFolder, parsePath, withExtension } from './paths';

const LARGEST_TEMPLATE = 2 * 2 ** 20;
const IS_A_FOLDER = 409;

const strictDecoder = new TextDecoder('utf-8', { fatal: true });

export interface TemplateFile {
  path: string;
  bytes: Bytes;
}

export interface Template {
  path: string;
  /** With no BOM, and LF for every line end. */
  text: string;
  revision: string;
}

export function assertWithinLimit(size: number): void {
  if (size > LARGEST_TEMPLATE)
    throw new ArchivistError(
      'limit_exceeded',
      `A template may have ${LARGEST_TEMPLATE / 2 ** 20} MiB. Split this one.`,
    );
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Lines end as in the file that is replaced. A BOM is not kept, since SiYuan's own picker would insert it as text. */
export function encodeTemplate(text: string, replaced?: Bytes): Bytes {
  const lineEnd = /\r\n|\n/.exec(replaced ? toText(replaced) : '')?.[0] ?? '\n';
  const bytes = toBytes(withPlainLineEnds(text.replace(/^\uFEFF/, '')).replaceAll('\n', lineEnd));
  assertWithinLimit(bytes.length);
  return bytes;
}

export function revisionOf(bytes: Bytes): string {
  return `sha256:v1:${sha256(bytes)}`;
}

export async function listPaths(kernel: Kernel): Promise<string[]> {
  return (await searchTemplates(kernel, '')).map(({ relativePath }) => relativePath);
}

/** The files that a path may mean: the one at exactly that path, or else those that differ only in letter case. */
export async function findFiles(kernel: Kernel, path: string): Promise<TemplateFile[]> {
  const read = async (candidate: string): Promise<TemplateFile[]> => {
    const bytes = await readFile(kernel, fileOf(candidate)).catch(tolerateRefusal(IS_A_FOLDER));
    return bytes ? [{ path: candidate, bytes }] : [];
  };
  const exact = await read(path);
  if (exact.length > 0) return exact;
  const alike = (await listPaths(kernel)).filter((listed) => folded(listed) === folded(path));
  return (await Promise.all(alike.map(read))).flat();
}

export function templateNotFound(path: string): ArchivistError {
  const message = `There is no template ${path}. list_templates names those that there are.`;
  return new ArchivistError('template_not_found', message, { path });
}

export async function openFile(kernel: Kernel, typed: string): Promise<TemplateFile> {
  const given = await parsePath(kernel, typed);
  const path = withExtension(given);
  const [file, other] = await findFiles(kernel, path);
  if (!file) {
    const folder = findFolder(given, await listPaths(kernel));
    if (!folder) throw templateNotFound(path);
    const message = `${folder} is a folder, not a template. list_templates names those in it.`;
    throw new ArchivistError('template_not_found', message, { path });
  }
  if (!other) return file;
  throw ambiguousPath(path, file.path, other.path);
}

export async function openTemplate(kernel: Kernel, typed: string): Promise<Template> {
  const { path, bytes } = await openFile(kernel, typed);
  assertWithinLimit(bytes.length);
  try {
    return { path, text: withPlainLineEnds(strictDecoder.decode(bytes)), revision: revisionOf(bytes) };
  } catch {
    throw invalidArguments(`${path} is not UTF-8 text, so SiYuan cannot use it. Save it as UTF-8.`);
  }
}

/** How results name a template. */
export async function placeOf(kernel: Kernel, path: string): Promise<{ path: string; relativePath: string }> {
  return { path: await absolutePath(kernel, fileOf(path)), relativePath: path };
}

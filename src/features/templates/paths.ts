import { invalidArguments } from '../../actions/schema';
import { toBytes } from '../../common/bytes';
import type { Kernel } from '../../kernel/client';
import { absolutePath, TEMPLATES } from '../../kernel/templates';

// In this feature a `path` is relative to the templates folder, with forward slashes, unless it is called a file.

/** What the common file systems allow in one name. */
const LONGEST_NAME = 255;
const UNPORTABLE = /[:*?"<>|\p{Cc}]|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

export function fileOf(path: string): string {
  return `${TEMPLATES}/${path}`;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/\.md$/i, '');
}

export function withExtension(path: string): string {
  return /\.md$/i.test(path) ? path : `${path}.md`;
}

/** Windows and macOS take paths that are equal in this form for one file, so a sync would merge them. */
export function folded(path: string): string {
  return path.normalize().toLowerCase();
}

/** Where a path is after a file or folder has moved. `undefined` if the move did not take it along. */
export function afterMove(path: string, from: string, to: string): string | undefined {
  return path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : undefined;
}

/** A path as people and scripts give it: relative to the templates folder or the workspace, or absolute. */
export async function parsePath(kernel: Kernel, typed: string): Promise<string> {
  const isAbsolute = (path: string): boolean => /^(\/|[a-z]:\/|~\/)/i.test(path);
  let path = typed
    .trim()
    .replaceAll('\\', '/')
    .replace(/^\/?data\/templates\//, '');
  if (isAbsolute(path)) {
    const root = `${(await absolutePath(kernel, TEMPLATES)).replaceAll('\\', '/')}/`;
    if (path.toLowerCase().startsWith(root.toLowerCase())) path = path.slice(root.length);
  }
  const names = path
    .split('/')
    .map((name) => name.trim())
    .filter((name) => name !== '' && name !== '.');
  if (isAbsolute(path) || names.includes('..'))
    throw invalidArguments(`${typed} is outside the templates folder. Give a path inside it, like reports/monthly.md.`);
  if (names.length === 0) throw invalidArguments('The path is empty. Give one like reports/monthly.md.');
  if (names.some((name) => name.startsWith('.')))
    throw invalidArguments(`A name in ${typed} starts with a dot, and SiYuan ignores such files. Choose another.`);
  return names.join('/');
}

/** For a new file or folder: it has to survive a sync to any system, and SiYuan has to offer it. */
export function assertGoodName(path: string): void {
  for (const name of path.split('/')) {
    if (UNPORTABLE.test(name))
      throw invalidArguments(`"${name}" cannot be a file name on Windows. Avoid : * ? " < > | and device names.`);
    if (toBytes(name).length > LONGEST_NAME)
      throw invalidArguments(`"${name}" is longer than the ${LONGEST_NAME} bytes that a name may have.`);
  }
  if (/^([^/]+\/)?README\.md$/.test(path))
    throw invalidArguments('SiYuan does not offer README.md as a template. Choose another name.');
}

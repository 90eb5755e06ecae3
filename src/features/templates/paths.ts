import { invalidArguments } from '../../actions/schema';
import { toBytes } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import type { Kernel } from '../../kernel/client';
import { TEMPLATES } from '../../kernel/templates';
import { absolutePath } from '../../kernel/workspace';
import { folded } from '../../references/resolve';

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

/** Where a path is after a file or folder has moved. `undefined` if the move did not take it along. */
export function afterMove(path: string, from: string, to: string): string | undefined {
  return path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : undefined;
}

export function ambiguousPath(path: string, one: string, other: string): ArchivistError {
  return new ArchivistError('ambiguous_target', `${path} could be ${one} or ${other}. Spell it exactly.`);
}

/** The folder of one of the templates that a path means: the one spelled so, or else in another letter case. */
export function findFolder(path: string, templates: readonly string[]): string | undefined {
  const depth = path.split('/').length;
  const folders = templates.flatMap((template) => {
    const names = template.split('/');
    return names.length > depth ? names.slice(0, depth).join('/') : [];
  });
  if (folders.includes(path)) return path;
  const [folder, other] = new Set(folders.filter((candidate) => folded(candidate) === folded(path)));
  if (folder === undefined || other === undefined) return folder;
  throw ambiguousPath(path, folder, other);
}

/** A new path, with its folders spelled as those that are there, so that `work/` does not appear beside `Work/`. */
export function inKnownFolders(path: string, templates: readonly string[]): string {
  return path.split('/').reduce((above, name) => {
    const file = templates.find((template) => folded(template) === folded(above));
    if (file) throw invalidArguments(`${file} is a template, not a folder. Choose another path.`);
    return `${findFolder(above, templates) ?? above}/${name}`;
  });
}

function badName(name: string, message: string): ArchivistError {
  return new ArchivistError('invalid_arguments', message, { badName: name });
}

export function endsInSlash(typed: string): boolean {
  return /[/\\]\s*$/.test(typed);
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
  const hidden = names.find((name) => name.startsWith('.'));
  if (hidden)
    throw badName(hidden, `A name in ${typed} starts with a dot, and SiYuan ignores such files. Choose another.`);
  return names.join('/');
}

/** For a new file or folder: it has to survive a sync to any system, and SiYuan has to offer it. */
export function assertGoodName(path: string): void {
  for (const name of path.split('/')) {
    if (UNPORTABLE.test(name))
      throw badName(name, `"${name}" cannot be a file name on Windows. Avoid : * ? " < > | and device names.`);
    if (toBytes(name).length > LONGEST_NAME)
      throw badName(name, `"${name}" is longer than the ${LONGEST_NAME} bytes that a name may have.`);
  }
  if (/^([^/]+\/)?README\.md$/.test(path))
    throw badName('README', 'SiYuan does not offer README.md as a template. Choose another name.');
}

import type { Block } from '../../blocks/node';
import { inParallel } from '../../common/async';
import { type Bytes, toBytes, toText } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import { type Step, writeStep } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { readFile } from '../../kernel/files';
import { assertUsable } from '../../kernel/notebooks';
import { notebookAt } from '../../references/layout';
import { type AssetLink, type LinkVisitor, visitDatabase, visitDocument, visitMarkdown } from '../../references/links';
import type { Source } from '../../references/source';
import type { Asset, Audit, Use } from '../../references/usage';
import { type Place, placeFinder } from './places';

/** A link that a write changes, as it reads before and after. */
export interface LinkChange extends Place {
  before: string;
  after: string;
}

/** Where a link is to lead instead, and how many characters of its spelling that replaces. */
export type Redirect = (link: AssetLink) => { to: string; length: number } | undefined;

export function isRewritable({ kind }: Use): boolean {
  return kind === 'image' || kind === 'link';
}

/** Whether something that is never rewritten may load the file, and would break without it. Words in a note load nothing. */
export function isPinned({ uses }: Asset): boolean {
  return uses.some(
    ({ kind, source }) =>
      kind === 'indirect' || (kind === 'mention' && !/^(document|database|template)$/.test(source.type)),
  );
}

/** Sends the links that load some files to others, given by their link paths. */
export function redirectFiles({ resolver }: Audit, destinations: ReadonlyMap<Asset, string>): Redirect {
  return (link) => {
    const { target } = resolver.resolve(link);
    const to = target && destinations.get(target.file);
    return to && to !== target.reading.path ? { to, length: target.reading.length } : undefined;
  };
}

/** The writes that redirect links in the files that hold these uses. A page, query or annotation ID stays on its link. */
export async function planRewrite(
  kernel: Kernel,
  { index }: Audit,
  uses: readonly Use[],
  redirect: Redirect,
): Promise<{ steps: Step[]; references: LinkChange[] }> {
  const sources = [...new Set(uses.filter(isRewritable).map(({ source }) => source))];
  const notebooks = new Set(sources.map(({ path }) => notebookAt(path)));
  for (const notebook of index.notebooks) if (notebooks.has(notebook.id)) assertUsable(notebook);
  const placeOf = placeFinder(index);

  const rewritten = await inParallel(
    sources.sort((a, b) => a.path.localeCompare(b.path)),
    async (source) => {
      const references: LinkChange[] = [];
      const before = await readFile(kernel, source.path);
      const after =
        before &&
        rewrite(source, before, (link, spell) => {
          const found = link.kind === 'mention' ? undefined : redirect(link);
          if (!found) return undefined;
          const spelling = spell(found.to) + link.spelling.slice(found.length);
          references.push({ ...placeOf({ ...link, source }), before: link.spelling, after: spelling });
          return spelling;
        });
      if (!after) {
        const message = `${source.path} changed meanwhile or is not UTF-8 text, so nothing was written. Look at it, then retry.`;
        throw new ArchivistError('state_changed', message, { path: source.path });
      }
      return { references, steps: references.length > 0 ? [writeStep(source.path, before, after)] : [] };
    },
  );
  return {
    steps: rewritten.flatMap(({ steps }) => steps),
    references: rewritten.flatMap(({ references }) => references),
  };
}

/** `undefined` for a file that cannot be read without loss. */
function rewrite({ type }: Source, bytes: Bytes, visit: LinkVisitor): Bytes | undefined {
  try {
    if (type === 'template') {
      return toBytes(visitMarkdown(new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes), visit));
    }
    const json: unknown = JSON.parse(toText(bytes));
    if (type === 'document') visitDocument(json as Block, visit);
    else visitDatabase(json, visit);
    return toBytes(JSON.stringify(json));
  } catch {
    return undefined;
  }
}

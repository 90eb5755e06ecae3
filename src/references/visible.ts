import type { Job } from '../common/async';
import { append } from '../common/collections';
import { type Access, hiddenNotebook } from '../kernel/access';
import type { Kernel } from '../kernel/client';
import { databaseIdAt } from '../kernel/paths';
import { indexedDocuments } from './documents';
import { notebookAt, OCR_TEXTS } from './layout';
import { type Asset, type Audit, auditWorkspace, type Use } from './usage';

// What is in use has to be judged by every notebook, also for a caller from whom some are hidden.

/** Whether a workspace file is in a hidden notebook, or is a database or an asset that only such notebooks lead to. */
function hiddenTest({ index, assets }: Audit, access: Access): (path: string) => boolean {
  const showing = new Map<string, string[]>();
  for (const { notebook, databases } of indexedDocuments(index))
    for (const id of databases) append(showing, id, notebook);
  const liesHidden = (path: string): boolean => {
    const notebook = notebookAt(path);
    const areas = notebook ? [notebook] : showing.get(databaseIdAt(path) ?? '');
    return areas?.every((area) => !access.allows(area, 'r')) ?? false;
  };
  // Assets load each other, so each used one counts as hidden until something visible turns out to lead to it.
  const unreached = new Map(
    assets.filter(({ uses }) => uses.length > 0).map(({ path, uses }) => [`data/${path}`, uses]),
  );
  const isHidden = (path: string): boolean => unreached.has(path) || liesHidden(path);
  for (let before = Infinity; unreached.size < before;) {
    before = unreached.size;
    for (const [path, uses] of unreached) if (uses.some(({ source }) => !isHidden(source.path))) unreached.delete(path);
  }
  return isHidden;
}

/** The audit without hidden notebooks, and without the assets that only they use. */
export function visiblePart(audit: Audit, access: Access): Audit {
  if (!access.hidesNotebooks) return audit;
  const isHidden = hiddenTest(audit, access);
  const withVisibleUses = <File extends { path: string; uses: Use[] }>(file: File): File[] => {
    const uses = file.uses.filter(({ source }) => !isHidden(source.path));
    return isHidden(`data/${file.path}`) || (uses.length === 0 && file.uses.length > 0) ? [] : [{ ...file, uses }];
  };
  // SiYuan copies a notebook's own assets to the workspace's when one of its documents is removed.
  const originals = new Set(
    audit.assets.flatMap(({ path, linkPath }) => (path !== linkPath && isHidden(`data/${path}`) ? linkPath : [])),
  );
  return {
    ...audit,
    index: { ...audit.index, sources: audit.index.sources.filter(({ path }) => !isHidden(path)) },
    assets: audit.assets
      .flatMap(withVisibleUses)
      .filter(({ linkPath, uses }) => uses.length > 0 || !originals.has(linkPath)),
    missing: audit.missing.flatMap(withVisibleUses),
    unreadable: audit.unreadable.map((entry) =>
      isHidden(entry.path) ? { path: 'data', problem: entry.problem } : entry,
    ),
  };
}

export async function auditVisible(kernel: Kernel, job: Job): Promise<Audit> {
  return visiblePart(await auditWorkspace(kernel.unlimited, job), kernel.access);
}

/** Fails for an asset that a hidden notebook holds or uses. `audit` is the whole one. */
export function assertNoHiddenUse(audit: Audit, access: Access, { path, uses }: Asset): void {
  if (!access.hidesNotebooks) return;
  if ([`data/${path}`, ...uses.map(({ source }) => source.path)].some(hiddenTest(audit, access)))
    throw hiddenNotebook();
}

/** The link paths of the assets that only hidden notebooks hold or use, and of the text recognised in every image. */
export async function hiddenAssets(kernel: Kernel): Promise<Set<string>> {
  if (!kernel.access.hidesNotebooks) return new Set();
  const whole = await auditWorkspace(kernel.unlimited);
  const visible = new Set(visiblePart(whole, kernel.access).assets.map(({ linkPath }) => linkPath));
  return new Set([OCR_TEXTS, ...whole.assets.map(({ linkPath }) => linkPath).filter((path) => !visible.has(path))]);
}

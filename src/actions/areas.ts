import { inParallel } from '../common/async';
import { append } from '../common/collections';
import { JOURNAL, OPERATIONS, PENDING, TRASH, UNDONE } from '../journal/layout';
import { findOperation } from '../journal/records';
import { ANY_NOTEBOOK, denied, type Level, WORKSPACE_FILES } from '../kernel/access';
import type { Kernel } from '../kernel/client';
import { placeOfBlock } from '../kernel/documents';
import { databaseIdAt, documentIdAt } from '../kernel/paths';
import { MIRROR_INDEX } from '../kernel/rearrange';
import { tagPath } from '../kernel/repo';
import { indexedDocuments } from '../references/documents';
import { linkPathAt, notebookAt, OWN_STORAGE } from '../references/layout';
import { scanReferences } from '../references/scan';
import { VERSIONS } from '../versions/records';
import { splitTag } from '../versions/version';

/** A step of a plan, or of a recorded operation. */
type Touch = { kind: 'write'; path: string } | { kind: 'move'; from: string; to: string };

const IN_TRASH = new RegExp(`^${TRASH}/[^/]+/`);
const BOOKKEEPING = [OPERATIONS, PENDING, UNDONE].map((folder) => `${folder}/`);

function pathsOf(steps: readonly Touch[]): string[] {
  return steps.flatMap((step) => (step.kind === 'move' ? [step.from, step.to] : step.path));
}

/** Works out whose permission a file or an operation falls under. It remembers, so make one for each call. */
export class Areas {
  private readonly kernel: Kernel;
  private readonly homes = new Map<string, Promise<string>>();
  private scan: Promise<Map<string, string[]>> | undefined;

  constructor(private readonly caller: Kernel) {
    this.kernel = caller.unlimited;
  }

  async requireSteps(steps: readonly Touch[], needed: Level): Promise<void> {
    if (this.caller.access.limited) this.require(await this.ofSteps(steps), needed);
  }

  async requireOperation(operationId: string, needed: Level): Promise<void> {
    if (this.caller.access.limited) this.require(await this.ofOperation(operationId), needed);
  }

  async requireDocument(id: string, needed: Level): Promise<void> {
    if (!this.caller.access.allows(ANY_NOTEBOOK, needed)) this.require([await this.ofDocument(id)], needed);
  }

  /** Those of the items that the caller may read all of. */
  async readable<Item>(items: readonly Item[], areasOf: (item: Item) => Promise<string[]>): Promise<Item[]> {
    const { access } = this.caller;
    if (access.allows(ANY_NOTEBOOK, 'r') && access.allows(WORKSPACE_FILES, 'r')) return [...items];
    const areas = await inParallel(items, areasOf);
    return items.filter((_, index) => areas[index]?.every((area) => access.allows(area, 'r')));
  }

  /** A deleted document may have been in any notebook. */
  ofDocument(id: string): Promise<string> {
    const find = async (): Promise<string> =>
      (await placeOfBlock(this.kernel, id))?.notebook ?? (await this.holding([id]))[0] ?? ANY_NOTEBOOK;
    const home = this.homes.get(id) ?? find();
    this.homes.set(id, home);
    return home;
  }

  /** The notebooks that now hold these documents or show these databases, closed ones too. */
  async holding(ids: readonly string[]): Promise<string[]> {
    if (ids.length === 0) return [];
    const holders = await (this.scan ??= this.findHolders());
    return ids.flatMap((id) => holders.get(id) ?? []);
  }

  /** Where it acted, and where its documents have gone since: its summary has their titles. */
  async ofOperation(operationId: string): Promise<string[]> {
    const find = (folder: string): ReturnType<typeof findOperation> => findOperation(this.kernel, folder, operationId);
    const operation = (await find(OPERATIONS)) ?? (await find(PENDING));
    if (!operation) return [];
    const { steps, undoes, by } = operation;
    const paths = this.caller.access.hidesNotebooks ? pathsOf(steps) : [];
    const documentIds = paths.flatMap((path) => documentIdAt(path) ?? []);
    // The panel obeys no permissions, so the assets that it names may be any notebook's.
    const namesAssets = paths.some((path) => linkPathAt(path) !== undefined || path.startsWith(OWN_STORAGE));
    return [
      ...(await this.ofSteps(steps)),
      ...(await this.holding(documentIds)),
      ...(by === 'panel' && namesAssets && documentIds.length === 0 ? [ANY_NOTEBOOK] : []),
      ...(undoes ? await this.ofOperation(undoes) : []),
    ];
  }

  private async ofSteps(steps: readonly Touch[]): Promise<string[]> {
    const paths = [...new Set(pathsOf(steps).map((path) => path.replace(IN_TRASH, '')))];
    const areas = (await inParallel(paths, (path) => this.ofPath(path))).flat();
    // A database that nothing shows goes with the documents beside it, and with none may be anyone's.
    return areas.length === 0 && paths.some(databaseIdAt) ? [ANY_NOTEBOOK] : areas;
  }

  private async ofPath(path: string): Promise<string[]> {
    const [notebook, database, owner] = [notebookAt(path), databaseIdAt(path), versionOwnerAt(path)];
    if (notebook) return [notebook];
    if (database) return this.holding([database]);
    if (owner) return owner === 'global' ? [] : [await this.ofDocument(owner)];
    if (path === MIRROR_INDEX || BOOKKEEPING.some((folder) => path.startsWith(folder))) return [];
    if (path.startsWith(`${JOURNAL}/`)) throw denied(`${path} is Archivist's own.`);
    return [WORKSPACE_FILES];
  }

  private async findHolders(): Promise<Map<string, string[]>> {
    const holders = new Map<string, string[]>();
    for (const { id, notebook, databases } of indexedDocuments(await scanReferences(this.kernel)))
      for (const held of [id, ...databases]) append(holders, held, notebook);
    return holders;
  }

  /** Reading comes first, so that a refusal names no notebook beside a hidden one. */
  private require(areas: readonly string[], needed: Level): void {
    for (const level of ['r', needed] as const) for (const area of areas) this.caller.access.require(area, level);
  }
}

/** The document whose named version a file belongs to, or `global`. */
function versionOwnerAt(path: string): string | undefined {
  if (path.startsWith(`${VERSIONS}/`)) return path.slice(VERSIONS.length).split('/')[1];
  const tags = tagPath('');
  return path.startsWith(tags) ? (splitTag(path.slice(tags.length))?.owner ?? 'global') : undefined;
}

import { toBytes, toText } from '../../common/bytes';
import { type Folder, joined, OWN_FOLDER } from '../../local/folder';
import type { PageDraft } from './page';

interface Parked<Owner> {
  owner: Owner;
  modified: number;
  length: number;
}

/** Drafts wait for their links in the export's own folder, so that none is held in memory or has to be made twice. */
export class Spool<Owner> {
  private readonly batches: Parked<Owner>[][] = [];

  constructor(private readonly folder: Folder) {}

  async add(drafts: readonly (readonly [Owner, PageDraft])[]): Promise<void> {
    const parked: Parked<Owner>[] = [];
    const content = drafts.map(([owner, { text, modified }]) => {
      const bytes = toBytes(text);
      parked.push({ owner, modified, length: bytes.length });
      return bytes;
    });
    await this.folder.write(pathOf(this.batches.length), [await joined(content)]);
    this.batches.push(parked);
  }

  /** Gives the batches back. The last comes first, so that whatever is left always counts from zero. */
  async *drain(): AsyncGenerator<[Owner, PageDraft][]> {
    for (let parked; (parked = this.batches.pop());) {
      const path = pathOf(this.batches.length);
      const bytes = await joined(this.folder.read(path));
      this.folder.remove(path);
      let end = 0;
      yield parked.map(({ owner, modified, length }) => [
        owner,
        { text: toText(bytes.subarray(end, (end += length))), modified },
      ]);
    }
  }

  /** Also removes what a run left that was cut off. */
  clear(): void {
    let count = 0;
    while (typeof this.folder.stat(pathOf(count)) === 'object') count++;
    while (count > 0) this.folder.remove(pathOf(--count));
  }
}

function pathOf(index: number): string {
  return `${OWN_FOLDER}/drafts-${index}`;
}

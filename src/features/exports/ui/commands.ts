import { titleOf } from '../../../blocks/document';
import { inParallel } from '../../../common/async';
import { type LiveDocument, placeOfBlock, readDocument } from '../../../kernel/documents';
import { listNotebooks } from '../../../kernel/notebooks';
import { flush } from '../../../kernel/system';
import { requireNotebook } from '../../../kernel/tree';
import type { Host } from '../../../ui/host';
import { overlays } from '../../../ui/overlay-state.svelte';
import { locateAssets } from '../assets';
import { draftOf, standaloneMarkdown } from '../draft';
import AssetsDialog from './AssetsDialog.svelte';
import type { Desk } from './desk';
import ExtractDialog from './ExtractDialog.svelte';
import MirrorDialog from './MirrorDialog.svelte';
import { t } from './strings';

export class ExportCommands {
  constructor(
    private readonly host: Host,
    private readonly desk: Desk,
  ) {}

  /** For the palette: each by its name, on the document that is open. */
  palette(): [name: string, label: string, run: () => unknown][] {
    const onOpen = (run: (id: string) => unknown) => (): unknown => {
      const open = this.host.openDocument();
      return open ? run(open.id) : overlays.show({ text: t('noDocument') });
    };
    return [
      ['copyMarkdown', t('copy'), onOpen((id) => this.copy(id))],
      ['extractDocument', t('extract'), onOpen((id) => this.extract(id))],
      ['exportAssets', t('exportAssets'), onOpen((id) => this.exportAssets([id]))],
      ['updateMirror', t('mirror'), () => this.mirror()],
    ];
  }

  async copy(id: string): Promise<void> {
    const { root } = await this.read(id);
    this.host.copyText(await standaloneMarkdown(this.host.context.kernel, root));
    overlays.show({ text: t('copied', { title: titleOf(root) }) });
  }

  async extract(id: string): Promise<void> {
    const { root } = await this.read(id);
    this.host.showDialog(t('extract'), ExtractDialog, { desk: this.desk, id, title: titleOf(root) });
  }

  async exportAssets(ids: readonly string[]): Promise<void> {
    const { kernel } = this.host.context;
    await flush(kernel);
    const linked = await inParallel(ids, async (id) => draftOf(kernel, (await readDocument(kernel, id)).root));
    const { files } = await locateAssets(
      kernel,
      linked.flatMap(({ links }) => links),
    );
    if (files.length === 0) return overlays.show({ text: t('noAssets') });
    this.host.showDialog(t('exportAssets'), AssetsDialog, {
      desk: this.desk,
      paths: files.map(({ source }) => source.path),
    });
  }

  /** By default the notebook of the open document. */
  async mirror(notebookId?: string): Promise<void> {
    const { kernel } = this.host.context;
    if (notebookId) await requireNotebook(kernel, notebookId);
    const open = this.host.openDocument();
    const wanted = notebookId ?? (open && (await placeOfBlock(kernel, open.id))?.notebook);
    const notebooks = (await listNotebooks(kernel)).filter(({ closed, encrypted }) => !closed && !encrypted);
    const initial = notebooks.find(({ id }) => id === wanted) ?? notebooks[0];
    if (!initial) return overlays.show({ text: t('noNotebook') });
    this.host.showDialog(t('mirror'), MirrorDialog, { desk: this.desk, notebooks, initial });
  }

  private async read(id: string): Promise<LiveDocument> {
    await flush(this.host.context.kernel);
    return readDocument(this.host.context.kernel, id);
  }
}

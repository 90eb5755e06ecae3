import { escapeUTF8 } from 'entities/escape';
import { type Custom, Dialog, getFrontend, openMobileFileById, openTab, platformUtils, type Plugin } from 'siyuan';
import type { Component } from 'svelte';
import type { Context } from '../actions/action';
import { until } from '../common/async';
import { startComparison } from '../features/timeline/ui/comparison-state.svelte';
import { comparisonView } from '../features/timeline/ui/view';
import { Kernel } from '../kernel/client';
import { indexedIds } from '../kernel/documents';
import { nodeFiles, type Require } from '../local/node';
import { HostEventBus } from '../ui/events';
import type { Host, OpenDocument, View } from '../ui/host';
import { showError } from '../ui/perform';
import { WindowChannel } from './channel';
import './host.css';
import { giveKeyboard, holdKeyboard } from './keyboard';
import { type Mounted, Mounts } from './mounts.svelte';
import { followOpenDocument } from './open-document';
import type { Slots } from './slots';
import { drawMath, highlightCode } from './typeset';

/** Only the desktop app has it. */
export const desktopRequire = (window as { require?: Require }).require;

interface OpenView {
  key: string;
  tab: Custom;
  mounted: Mounted<{ data: unknown }>;
}

/** SiYuan as the panels' host, and what each feature's wiring needs to add itself to the app. */
export class Shell implements Host {
  readonly context: Context = {
    kernel: new Kernel(location.origin),
    caller: 'panel',
    local: desktopRequire && nodeFiles(desktopRequire),
  };
  readonly isMobile = getFrontend().endsWith('mobile');
  readonly mounts = new Mounts(this);
  readonly on: Host['on'];
  readonly openDocument: () => OpenDocument | undefined;

  private readonly channel: WindowChannel;
  private readonly openViews = new Set<OpenView>();
  private readonly dialogs = new Set<Dialog>();

  constructor(
    readonly plugin: Plugin,
    readonly slots: Slots,
  ) {
    const events = new HostEventBus();
    this.on = events.on;
    this.openDocument = followOpenDocument(plugin, events);
    this.channel = new WindowChannel(
      plugin,
      this.context.kernel,
      () => events.emit('recorded', undefined),
      (id) => this.revealBlock(id),
    );
  }

  dispose(): void {
    this.channel.close();
    this.closeDialogs();
    this.mounts.removeAll();
  }

  /** A command for the palette. The user can bind a key to it in SiYuan's settings. */
  addCommand(name: string, label: string, run: () => unknown): void {
    const afterPalette = async (): Promise<unknown> => {
      // As it closes, the palette puts the caret back in the editor, which would take it from a dialog of ours.
      await until(() => !document.querySelector('[data-key="dialog-commandpanel"]'), 1000);
      return run();
    };
    this.plugin.addCommand({
      langKey: name,
      langText: escapeUTF8(label),
      hotkey: '',
      callback: () => this.attempt(afterPalette),
    });
  }

  /** Runs what a command or a menu item does, and shows its error if it fails. */
  attempt(run: () => unknown): void {
    this.mounts.ensureOverlays();
    new Promise((resolve) => resolve(run())).catch(showError);
  }

  addView<Data>(view: View<Data>): void {
    this.slots.fill(view.type, (tab) => {
      const data = tab.data as Data;
      const mounted = this.mounts.add(tab.element, view.component, { data: { ...data } });
      const open = { tab, mounted, key: viewKey(view, data) };
      this.openViews.add(open);
      return () => {
        mounted.remove();
        this.openViews.delete(open);
      };
    });
  }

  showView<Data>(view: View<Data>, data: Data): void {
    if (this.isMobile) return this.showPanel(view.title(data), view.component, { data });
    const open = this.findView(view, data);
    if (open) {
      // SiYuan brings a tab with equal data to the front, instead of opening another.
      open.tab.data = data;
      open.mounted.props.data = { ...data };
      open.tab.tab.updateTitle(view.title(data));
    }
    const custom = { id: this.plugin.name + view.type, icon: view.icon, title: view.title(data), data };
    void openTab({ app: this.plugin.app, custom, position: view.beside && !open ? 'right' : undefined }).then(() => {
      const panel = this.findView(view, data)?.tab.element;
      giveKeyboard(panel?.querySelector<HTMLElement>('.archivist-diff') ?? panel?.querySelector('.archivist-panel'));
    });
  }

  /** For the open tab with this data's key, if there is one. */
  retitleView<Data>(view: View<Data>, data: Data): void {
    this.findView(view, data)?.tab.tab.updateTitle(view.title(data));
  }

  /** A panel in a dialog, where there are no tabs or docks. */
  showPanel<Props extends object>(title: string, component: Component<Props>, props: Props): void {
    const size = this.isMobile ? { width: '100vw', height: '100dvh' } : { width: '360px', height: '70vh' };
    this.openDialog(title, size, component, () => props);
  }

  showDialog<Props extends object>(
    title: string,
    component: Component<Props & { close: () => void }>,
    props: Props,
  ): void {
    this.openDialog(title, { width: this.isMobile ? '92vw' : '520px' }, component, (close) => ({ ...props, close }));
  }

  showComparison(documentId: string, tag: string): void {
    const open = this.openDocument();
    startComparison(this.context.kernel, { documentId, tag });
    this.showView(comparisonView, { documentId, tag, title: open?.id === documentId ? open.title : '' });
  }

  showBlock(id: string): void {
    const { app } = this.plugin;
    const action = ['cb-get-hl', 'cb-get-context', 'cb-get-rootscroll'] as const;
    if (!this.isMobile) return void openTab({ app, doc: { id, action: [...action] } });
    this.closeDialogs();
    openMobileFileById(app, id, [...action]);
  }

  copyText(text: string): void {
    platformUtils.writeText(text);
  }

  drawMath(element: HTMLElement, tex: string, display: boolean): void {
    void drawMath(element, tex, display);
  }

  highlightCode(element: HTMLElement, code: string, language: string): void {
    void highlightCode(element, code, language);
  }

  repoKeyCreated(key: string): void {
    if (window.siyuan.config) window.siyuan.config.repo.key = key;
  }

  private findView<Data>(view: View<Data>, data: Data): OpenView | undefined {
    return [...this.openViews].find(({ key }) => key === viewKey(view, data));
  }

  private async revealBlock(id: string): Promise<boolean> {
    const exists = (await indexedIds(this.context.kernel, [id])).length > 0;
    if (exists) this.showBlock(id);
    return exists;
  }

  private openDialog<Props extends object>(
    title: string,
    size: { width: string; height?: string },
    component: Component<Props>,
    propsFor: (close: () => void) => Props,
  ): void {
    const destroyCallback = (): void => {
      this.dialogs.delete(dialog);
      mounted.remove();
      handBack?.();
    };
    const dialog = new Dialog({
      ...size,
      title: escapeUTF8(title),
      content: '<div class="archivist-mount"></div>',
      destroyCallback,
    });
    const target = dialog.element.querySelector('.archivist-mount') as HTMLElement;
    // On a phone, handing the caret back would raise the on-screen keyboard.
    const handBack = this.isMobile ? undefined : holdKeyboard(target, title);
    const mounted = this.mounts.add(
      target,
      component,
      propsFor(() => dialog.destroy()),
    );
    this.dialogs.add(dialog);
  }

  private closeDialogs(): void {
    for (const dialog of this.dialogs) dialog.destroy();
  }
}

function viewKey<Data>(view: View<Data>, data: Data): string {
  return `${view.type} ${view.key?.(data) ?? ''}`;
}

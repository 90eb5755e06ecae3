import type { Component } from 'svelte';
import { comparisonView } from '../../src/features/timeline/ui/view';
import { CHANNEL, answerPause, channelMessage } from '../../src/journal/pause';
import { Kernel } from '../../src/kernel/client';
import { placeOfBlock } from '../../src/kernel/documents';
import { channelUrl } from '../../src/kernel/system';
import { HostEventBus } from '../../src/ui/events';
import type { Host, OpenDocument, View } from '../../src/ui/host';

/** A button in the page's header, standing in for a command in SiYuan's palette. */
export type DemoCommand = [label: string, run: () => unknown];

interface Shown {
  title: string;
  component: Component;
  props: object;
}

/** The demo page as the panels' host: one document, one view beside it, and one dialog. */
export class DemoHost implements Host {
  readonly context = { kernel: new Kernel(location.origin), caller: 'panel' as const };
  readonly events = new HostEventBus();
  readonly on = this.events.on;

  open = $state.raw<OpenDocument>();
  view = $state.raw<Shown>();
  dialog = $state.raw<Shown>();

  constructor() {
    const { kernel } = this.context;
    new WebSocket(channelUrl(kernel, CHANNEL)).onmessage = ({ data }) => {
      const message = channelMessage.parse(JSON.parse(data));
      if (message.type === 'recorded') this.events.emit('recorded', undefined);
      // The demo's editor saves each edit as it is finished, so it has nothing to wait for.
      if (message.type === 'pause') void answerPause(kernel, message.id, String(Math.random()).slice(2), 'paused');
    };
  }

  openDocument(): OpenDocument | undefined {
    return this.open;
  }

  switchTo(open: OpenDocument | undefined): void {
    this.open = open;
    this.events.emit('switched', undefined);
  }

  showView<Data>(view: View<Data>, data: Data): void {
    this.view = { title: view.title(data), component: view.component as Component, props: { data } };
  }

  showDialog(title: string, component: Component<never>, props: object): void {
    this.dialog = {
      title,
      component: component as Component,
      props: { ...props, close: () => (this.dialog = undefined) },
    };
  }

  showComparison(documentId: string, tag: string): void {
    this.showView(comparisonView, { documentId, tag, title: '' });
  }

  async showBlock(id: string): Promise<void> {
    const place = await placeOfBlock(this.context.kernel, id);
    if (place && place.id !== this.open?.id) this.switchTo({ id: place.id, title: '' });
    document.getElementById(id)?.scrollIntoView({ block: 'center' });
  }

  copyText(text: string): void {
    void navigator.clipboard.writeText(text);
  }

  // Formulas and code stay as source here: their libraries come with SiYuan.
  drawMath(): void {}
  highlightCode(): void {}
  repoKeyCreated(): void {}
}

import { type Component, getContext } from 'svelte';
import type { Context } from '../actions/action';
import type { ViewType } from './view-types';

export interface OpenDocument {
  id: string;
  title: string;
}

export interface HostEvents {
  /** Another document, or none, is the open one; or it has a new title. */
  switched: undefined;
  /** The ID of a document that was edited, renamed or removed. None for a database, which any document may show. */
  edited: string | undefined;
  /** SiYuan removed a document. */
  removed: undefined;
  /** Archivist finished an operation, in any window or process. */
  recorded: undefined;
}

/** A panel that opens in a tab, or on mobile in a dialog. Its data is JSON, and is kept with the layout. */
export interface View<Data> {
  type: ViewType;
  /** A symbol of SiYuan's, such as `iconHistory`. */
  icon: string;
  component: Component<{ data: Data }>;
  title: (data: Data) => string;
  /** Data with the same key is shown in the same tab. Without this there is only one. */
  key?: (data: Data) => string;
  /** Opens to the right of the editor, not over it. */
  beside?: boolean;
}

/** All that a panel needs from the app around it. */
export interface Host {
  readonly context: Context;
  openDocument(): OpenDocument | undefined;
  /** Gives the function that stops listening. */
  on<Name extends keyof HostEvents>(name: Name, listener: (detail: HostEvents[Name]) => void): () => void;
  showDialog<Props extends object>(
    title: string,
    component: Component<Props & { close: () => void }>,
    props: Props,
  ): void;
  /** Opens the comparison of a document with one of its versions. */
  showComparison(documentId: string, tag: string): void;
  /** Opens a block or document in the editor. */
  showBlock(id: string): void;
  copyText(text: string): void;
  /** These two replace the element's text once their library has loaded. */
  drawMath(element: HTMLElement, tex: string, display: boolean): void;
  highlightCode(element: HTMLElement, code: string, language: string): void;
  /** The app keeps its own copy of the settings. */
  repoKeyCreated(key: string): void;
}

const HOST = Symbol('host');

/** The `context` to mount a panel with. */
export function hostContext(host: Host): Map<symbol, Host> {
  return new Map([[HOST, host]]);
}

export function useHost(): Host {
  return getContext<Host>(HOST);
}

import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { markdownLanguage } from '@codemirror/lang-markdown';
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { Span } from '../language/tags';
import { completeTemplate, type Help } from './completion';
import { highlighting } from './highlighting';
import { theme } from './theme';

// This folder is built as a file of its own, `editor.js`, which shares no state with the plugin: all is handed in.

export interface EditorOptions {
  text: string;
  label: string;
  hint: string;
  help: Help;
  onchange: (text: string) => void;
  onsave: () => void;
}

export class TemplateEditor {
  private readonly view: EditorView;
  private text: string;

  constructor(parent: Element, { text, label, hint, help, onchange, onsave }: EditorOptions) {
    this.text = text;
    const save = (): boolean => (onsave(), true);
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      closeBrackets(),
      EditorState.languageData.of(() => [{ closeBrackets: { brackets: ['(', '{', '"'] } }]),
      markdownLanguage,
      highlighting,
      theme,
      placeholder(hint),
      autocompletion({ override: [completeTemplate(help)], icons: false }),
      keymap.of([
        { key: 'Mod-s', run: save },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...lintKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        const edited = docChanged ? state.doc.toString() : this.text;
        if (edited !== this.text) onchange((this.text = edited));
      }),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
    // Or SiYuan would act on the same key, and undo in the last document as well.
    this.view.dom.addEventListener('keydown', (event) => event.defaultPrevented && event.stopPropagation());
  }

  /** As one step that Ctrl+Z takes back. */
  setText(text: string): void {
    if (text === this.text) return;
    this.text = text;
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: isolateHistory.of('full') });
  }

  /** Ignored if the text has moved on from the one that was checked. */
  showProblems(checked: string, problems: readonly Diagnostic[]): void {
    if (checked === this.text) this.view.dispatch(setDiagnostics(this.view.state, problems));
  }

  /** Selects a span, after putting other text in its place if there is some. */
  visit({ from, to }: Span, insert?: string): void {
    const changes = insert === undefined ? undefined : { from, to, insert };
    const head = insert === undefined ? Math.min(to, this.text.length) : from + insert.length;
    this.view.dispatch({ changes, selection: { anchor: Math.min(from, head), head }, scrollIntoView: true });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }
}

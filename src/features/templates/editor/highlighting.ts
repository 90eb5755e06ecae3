import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Extension, Prec, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import { tags as syntax } from '@lezer/highlight';
import { scanTags, type Span, type Tag } from '../language/tags';

export const tagsField = StateField.define<Tag[]>({
  create: ({ doc }) => scanTags(doc.toString()),
  update: (tags, { docChanged, newDoc }) => (docChanged ? scanTags(newDoc.toString()) : tags),
});

/** Only what is on screen. */
function decorate({ state, viewport }: EditorView): DecorationSet {
  const mark = ({ from, to }: Span, name: string): ReturnType<Decoration['range']> =>
    Decoration.mark({ class: `cm-template-${name}` }).range(from, to);
  const marks = state
    .field(tagsField)
    .filter(({ from, to }) => to >= viewport.from && from <= viewport.to)
    .flatMap((tag) => [
      mark(tag, tag.comment === undefined ? 'tag' : 'comment'),
      ...tag.tokens.map((token) => mark(token, token.kind)),
    ]);
  return Decoration.set(marks, true);
}

const markdown = HighlightStyle.define([
  { tag: [syntax.heading, syntax.strong], fontWeight: '600' },
  { tag: syntax.emphasis, fontStyle: 'italic' },
  { tag: [syntax.url, syntax.monospace], color: 'var(--b3-card-info-color)' },
]);

/** The highest precedence makes the innermost elements, whose styles win over what Markdown sees in a tag. */
export const highlighting: Extension = [
  tagsField,
  Prec.highest(EditorView.decorations.of(decorate)),
  syntaxHighlighting(markdown),
];

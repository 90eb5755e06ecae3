import { EditorView } from '@codemirror/view';

const INK = 'var(--b3-theme-on-background)';
const CODE_FONT = 'var(--b3-font-family-code)';

/** All in SiYuan's variables, so that it follows the app's theme. */
export const theme = EditorView.theme({
  '&': { height: '100%', color: INK, fontSize: '13px' },
  '&.cm-focused, & .cm-content:focus-visible': { outline: 'none' },
  '& .cm-scroller': { fontFamily: CODE_FONT, fontVariantLigatures: 'none', lineHeight: '1.65' },
  '& .cm-content': { padding: '8px 0', caretColor: INK, userSelect: 'text' },
  '& .cm-gutters': { border: 'none', background: 'none', color: 'var(--b3-theme-on-surface)' },
  '& .cm-lineNumbers .cm-gutterElement': { minWidth: '32px' },
  '& .cm-lint-marker': { width: '0.8em', height: '0.8em', marginTop: '0.2em' },
  '& .cm-placeholder': { color: 'var(--b3-theme-on-surface)' },
  '.cm-template-tag, .cm-template-comment': {
    borderRadius: '3px',
    background: 'var(--b3-protyle-code-background)',
    color: `color-mix(in srgb, var(--b3-theme-on-surface) 60%, ${INK})`,
    fontStyle: 'normal',
    fontWeight: 'normal',
  },
  '.cm-template-comment': { fontStyle: 'italic' },
  '.cm-template-keyword': { color: 'var(--b3-card-error-color)', fontWeight: '600' },
  '.cm-template-function': { color: 'var(--b3-card-info-color)' },
  '.cm-template-variable, .cm-template-field': { color: 'var(--b3-card-warning-color)' },
  '.cm-template-string, .cm-template-number, .cm-template-constant': { color: 'var(--b3-card-success-color)' },
  '& .cm-tooltip, & .cm-panels': {
    border: '1px solid var(--b3-border-color)',
    borderRadius: 'var(--b3-border-radius)',
    background: 'var(--b3-theme-surface)',
    color: INK,
  },
  '& .cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: CODE_FONT },
  '& .cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px' },
  '& .cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--b3-theme-primary-lightest)',
    color: INK,
  },
  '& .cm-tooltip.cm-completionInfo': { maxWidth: '260px', whiteSpace: 'normal' },
});

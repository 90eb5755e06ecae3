import { getActiveEditor, getAllEditor, type Protyle, ProtyleMethod } from 'siyuan';
import { until } from '../common/async';
import {
  askToCreateDocument,
  askToInsert,
  askToSaveDocument,
  type Cursor,
  templatesView,
} from '../features/templates/ui/commands';
import { type Platform, setPlatform } from '../features/templates/ui/platform';
import { t } from '../features/templates/ui/strings';
import { indexedIds } from '../kernel/documents';
import { Caret } from './caret';
import type { Shell } from './shell';

/** Blocks that only the editor's own loading can draw. */
const DRAWN_ON_LOAD = / data-type="Node(AttributeView|BlockQueryEmbed)"/;
const OWN_BLOCKS = '[data-node-id][data-type]:not([data-type="NodeBlockQueryEmbed"] *, .av *)';
const SAVE_TIMEOUT = 10_000;
const RENDERERS = [
  'highlightRender',
  'mathRender',
  'mermaidRender',
  'flowchartRender',
  'graphvizRender',
  'chartRender',
  'abcRender',
  'mindmapRender',
  'plantumlRender',
] as const;

export function addTemplates(shell: Shell, loadEditor: Platform['loadEditor']): void {
  setPlatform({ loadEditor, renders: true });
  shell.addView(templatesView);

  shell.addCommand('openTemplates', t('openTemplates'), () => shell.showView(templatesView, {}));
  shell.addCommand('insertTemplate', t('insertTemplate'), () => askToInsert(shell, findCursor(shell)));
  shell.addCommand('createFromTemplate', t('createDocument'), () => askToCreateDocument(shell));
  shell.addCommand('saveAsTemplate', t('saveDocument'), () => askToSaveDocument(shell, shell.openDocument()));
}

/** Where the caret is now, before a dialog takes it away. */
function findCursor(shell: Shell): Cursor {
  const selection = getSelection();
  const selected = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const holds = (editor: Protyle | undefined, range: Range | undefined): boolean =>
    range !== undefined && (editor?.protyle.wysiwyg?.element.contains(range.startContainer) ?? false);
  const activeEditor = getActiveEditor(false) as Protyle | undefined;
  const editor = getAllEditor().find((candidate) => holds(candidate, selected)) ?? activeEditor;
  const range = [selected, editor?.protyle.toolbar?.range].find((candidate) => holds(editor, candidate));
  const content = editor?.protyle.wysiwyg?.element;
  const documentId = editor?.protyle.block.rootID;
  if (!range || !content?.clientHeight || !editor || !documentId) throw new Error(t('noCursor'));

  const assertOpen = (): void => {
    if (!content.isConnected || editor.protyle.block.rootID !== documentId) throw new Error(t('noCursor'));
    if (editor.protyle.disabled) throw new Error(t('locked'));
  };
  assertOpen();
  const caret = new Caret(content, range);
  const insert = (dom: string): void => {
    caret.restore();
    const line = lineAtCaret();
    const folded = line?.closest('[data-type="NodeHeading"][fold="1"]');
    // As SiYuan's own picker does: on a line with text, a single paragraph joins that line.
    editor.insert(dom, line?.textContent.replaceAll('\u200b', '').trim() === '');
    tidyInserted(content);
    if (folded ?? DRAWN_ON_LOAD.test(dom)) shell.attempt(() => reloadOnceSaved(shell, editor, dom));
  };
  return { documentId, assertOpen, insert };
}

function lineAtCaret(): Element | null | undefined {
  const node = getSelection()?.anchorNode;
  return (node instanceof Element ? node : node?.parentElement)?.closest('[spellcheck]');
}

function tidyInserted(content: HTMLElement): void {
  // What lies under a folded heading is saved, but not shown.
  for (const folded of content.querySelectorAll('[status="temp"]')) folded.remove();
  // After a block with text, 3.7.3 saves several new blocks once but draws them twice. The caret is in the second set.
  const seen = new Set<string | undefined>();
  for (const block of [...content.querySelectorAll<HTMLElement>(OWN_BLOCKS)].reverse()) {
    if (seen.has(block.dataset.nodeId)) block.remove();
    seen.add(block.dataset.nodeId);
  }
  for (const name of RENDERERS) ProtyleMethod[name](content);
}

async function reloadOnceSaved({ context }: Shell, editor: Protyle, dom: string): Promise<void> {
  const ids = dom.match(/(?<= data-node-id=")[^"]+/g)?.slice(-1) ?? [];
  if (await until(async () => (await indexedIds(context.kernel, ids)).length > 0, SAVE_TIMEOUT, 50))
    editor.reload(true);
}

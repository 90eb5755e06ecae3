import { getActiveEditor, getAllEditor, type Protyle, ProtyleMethod } from 'siyuan';
import { version } from '../../plugin.json';
import { until } from '../common/async';
import { ArchivistError } from '../common/errors';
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
const DRAWN_ON_LOAD = ':is([data-type="NodeAttributeView"], [data-type="NodeBlockQueryEmbed"]):not([data-render])';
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

export function addTemplates(shell: Shell): void {
  const { plugin } = shell;
  const editorUrl = `${location.origin}/plugins/${plugin.name}/editor.js?v=${version}`;
  setPlatform({
    loadEditor: () => import(/* @vite-ignore */ editorUrl) as ReturnType<Platform['loadEditor']>,
    renders: true,
  });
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
  const editor =
    getAllEditor().find((candidate) => holds(candidate, selected)) ?? activeEditor;
  const range = [selected, editor?.protyle.toolbar?.range].find((candidate) => holds(editor, candidate));
  const content = editor?.protyle.wysiwyg?.element;
  const documentId = editor?.protyle.block.rootID;
  if (!range || !content?.clientHeight || !editor || !documentId)
    throw new ArchivistError('invalid_arguments', t('noCursor'));

  const assertOpen = (): void => {
    if (!content.isConnected || editor.protyle.block.rootID !== documentId)
      throw new ArchivistError('invalid_arguments', t('noCursor'));
    if (editor.protyle.disabled) throw new ArchivistError('read_only', t('locked'));
  };
  assertOpen();
  const caret = new Caret(content, range);
  const insert = (dom: string): void => {
    caret.restore();
    editor.insert(dom, isInEmptyBlock());
    shell.attempt(() => drawInserted(shell, editor, content));
  };
  return { documentId, assertOpen, insert };
}

/** SiYuan's own picker then inserts whole blocks, where otherwise a single paragraph would join the line. */
function isInEmptyBlock(): boolean {
  const node = getSelection()?.anchorNode;
  const line = (node instanceof Element ? node : node?.parentElement)?.closest('[spellcheck]');
  return line?.textContent.replaceAll('\u200b', '').trim() === '';
}

async function drawInserted({ context }: Shell, editor: Protyle, content: HTMLElement): Promise<void> {
  // What lies under a folded heading is saved, but not shown.
  for (const folded of content.querySelectorAll('[status="temp"]')) folded.remove();
  for (const name of RENDERERS) ProtyleMethod[name](content);
  const id = content.querySelector<HTMLElement>(DRAWN_ON_LOAD)?.dataset.nodeId;
  if (id && (await until(async () => (await indexedIds(context.kernel, [id])).length > 0, SAVE_TIMEOUT, 50)))
    editor.reload(true);
}

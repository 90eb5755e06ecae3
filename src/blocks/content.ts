import { toText } from '../common/bytes';
import { oncePerObject } from '../common/collections';
import { attribute, contentAttributes } from './attributes';
import { rawText, type Run, runsOf, textOfRuns } from './inline';
import { childBlocks, childOfType, isBlock, isContainer, ORDERED_LIST, type SyNode, TASK_LIST } from './node';

export interface Cell {
  runs: Run[];
  /** Spans and styles of the cell, and of its row on the first cell. */
  attributes: Record<string, string>;
}

export type Body =
  | { kind: 'none' }
  | { kind: 'inline'; runs: Run[] }
  | { kind: 'source'; text: string }
  | { kind: 'table'; rows: Cell[][] };

/**
 * What a block says by itself, without its ID, its child blocks and noise.
 * This is the one definition of "the same": the diff compares it, and the panels draw it.
 */
export interface Content {
  type: string;
  /** Level, language, list style, task state and the like, and every field that we do not know. */
  settings: Record<string, string>;
  attributes: Record<string, string>;
  body: Body;
}

/** Fields that are read below, or that only record how the Markdown was once spelled or which view is open. */
const ACCOUNTED_FIELDS =
  /^(Type|ID|Spec|Data|Properties|Children|ListData|AttributeViewType|TableAligns|TableCell(Align|Content\w+)|Heading(Level|Setext|NormalizedID)|IsFencedCodeBlock|CodeBlock\w+|HtmlBlockType|\w+Offset|TaskListItem\w+)$/;

const SOURCE_CHILDREN: ReadonlyMap<string, string> = new Map([
  ['NodeCodeBlock', 'NodeCodeBlockCode'],
  ['NodeMathBlock', 'NodeMathBlockContent'],
  ['NodeBlockQueryEmbed', 'NodeBlockQueryEmbedScript'],
]);

export function contentOf(block: SyNode): Content {
  return { type: block.Type, settings: settingsOf(block), attributes: contentAttributes(block), body: bodyOf(block) };
}

/** Equal for two blocks exactly when their own content is equal apart from noise. */
export function signatureOf(block: SyNode): string {
  const { body, ...content } = contentOf(block);
  const steady = (runs: Run[]): Run[] => runs.map((run) => (run.format.dynamic ? { ...run, text: '' } : run));
  if (body.kind === 'inline') body.runs = steady(body.runs);
  if (body.kind === 'table')
    body.rows = body.rows.map((row) => row.map((cell) => ({ ...cell, runs: steady(cell.runs) })));
  return JSON.stringify([content, body]);
}

/** The words of a block and its descendants, a line for each. */
export function textOf(block: SyNode): string {
  if (block.Type === 'NodeDocument') return attribute(block, 'title');
  const body = bodyOf(block);
  switch (body.kind) {
    case 'inline':
      return textOfRuns(body.runs);
    case 'source':
      return body.text;
    case 'table':
      return body.rows.map((row) => row.map((cell) => textOfRuns(cell.runs)).join('\t')).join('\n');
    case 'none':
      return childBlocks(block).map(textOf).join('\n');
  }
}

function settingsOf(block: SyNode): Record<string, string> {
  const settings = unknownFields(block);
  const set = (name: string, value: string | undefined): void => {
    if (value) settings[name] = value;
  };
  switch (block.Type) {
    case 'NodeHeading':
      set('level', String(Math.min(block.HeadingLevel ?? 1, 6)));
      break;
    case 'NodeList':
    case 'NodeMindmap':
      set('list', block.ListData?.Typ === ORDERED_LIST ? 'ordered' : isTaskList(block) ? 'task' : 'bullet');
      break;
    case 'NodeListItem':
    case 'NodeMindmapItem':
      set('task', taskState(block));
      break;
    case 'NodeSuperBlock':
      set('layout', childOfType(block, 'NodeSuperBlockLayoutMarker')?.Data);
      break;
    case 'NodeCodeBlock':
      set('language', languageOf(block));
      break;
    case 'NodeTable':
      if (block.TableAligns?.some(Boolean)) set('alignment', block.TableAligns.map(alignmentName).join(' '));
      break;
  }
  // Shown as plain text, so its structure has to count in some other way.
  if (isUnknownWithChildren(block)) set('structure', JSON.stringify(block.Children, withoutNoise));
  return settings;
}

function isUnknownWithChildren(block: SyNode): boolean {
  const known = ['NodeParagraph', 'NodeHeading', 'NodeTable', ...SOURCE_CHILDREN.keys()];
  return block.Children !== undefined && !isContainer(block) && !known.includes(block.Type);
}

function withoutNoise(this: SyNode, field: string, value: unknown): unknown {
  return field === 'Properties' ? contentAttributes(this) : value;
}

function unknownFields(node: SyNode): Record<string, string> {
  const fields: Record<string, string> = {};
  for (const name of Object.keys(node).sort()) {
    const value = node[name];
    if (value && !ACCOUNTED_FIELDS.test(name)) fields[name] = typeof value === 'string' ? value : JSON.stringify(value);
  }
  return fields;
}

export function isTaskList(list: SyNode): boolean {
  return list.ListData?.Typ === TASK_LIST;
}

function taskState(item: SyNode): string | undefined {
  const marker = childOfType(item, 'NodeTaskListItemMarker');
  if (!marker) return undefined;
  const mark = String.fromCharCode(marker.TaskListItemMarker ?? 32);
  if (!' xX'.includes(mark)) return `[${mark}]`;
  return marker.TaskListItemChecked || mark !== ' ' ? 'done' : 'open';
}

function languageOf(code: SyNode): string {
  const base64 = childOfType(code, 'NodeCodeBlockFenceInfoMarker')?.CodeBlockInfo ?? code.CodeBlockInfo ?? '';
  return toText(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
}

function alignmentName(code: number): string {
  return ['default', 'left', 'center', 'right'][code] ?? String(code);
}

function bodyOf(block: SyNode): Body {
  if (block.Type === 'NodeParagraph' || block.Type === 'NodeHeading') {
    return { kind: 'inline', runs: runsOf(block.Children) };
  }
  if (block.Type === 'NodeTable') return { kind: 'table', rows: gridOf(block) };
  if (isContainer(block) || block.Type === 'NodeThematicBreak' || block.Type === 'NodeAttributeView') {
    return { kind: 'none' };
  }
  const sourceType = SOURCE_CHILDREN.get(block.Type);
  const text = sourceType ? (childOfType(block, sourceType)?.Data ?? '') : rawText(block);
  return { kind: 'source', text: block.Type === 'NodeCodeBlock' ? text.replace(/\n$/, '') : text };
}

/** A table is the one leaf that can have thousands of nodes, and showing its change asks for them many times. */
const gridOf = oncePerObject((table: SyNode): Cell[][] => rowsOf(table).map(cellsOf));

function rowsOf(parent: SyNode): SyNode[] {
  return (parent.Children ?? []).flatMap((child) => (child.Type === 'NodeTableRow' ? child : rowsOf(child)));
}

function cellsOf(row: SyNode): Cell[] {
  const cells = (row.Children ?? []).filter((child) => child.Type === 'NodeTableCell');
  return cells.map((cell, column) => {
    const attributes = { ...contentAttributes(cell), ...unknownFields(cell) };
    if (column === 0)
      for (const [name, value] of Object.entries(contentAttributes(row))) attributes[`row ${name}`] = value;
    return { runs: runsOf(cell.Children), attributes };
  });
}

/** Whether two blocks have the same own content. Most are stored identically, which is far quicker to see. */
export function sameContent(a: SyNode, b: SyNode): boolean {
  return (
    (!isContainer(a) && sameJson(a, b)) ||
    sameJson(storedContent(a), storedContent(b)) ||
    signatureOf(a) === signatureOf(b)
  );
}

/** Without child blocks, and without what a paste renews. */
function storedContent(block: SyNode): SyNode {
  const children = isContainer(block) ? block.Children?.filter((child) => !isBlock(child)) : block.Children;
  return { ...block, ID: '', Properties: { ...block.Properties, id: '', updated: '' }, Children: children };
}

export function sameCell(a: Cell | undefined, b: Cell | undefined): boolean {
  return sameJson(a, b);
}

function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  let fields = 0;
  for (const field in a) {
    if (!sameJson(a[field as keyof object], b[field as keyof object])) return false;
    fields++;
  }
  return fields === Object.keys(b).length;
}

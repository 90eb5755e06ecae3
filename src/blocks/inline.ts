import { contentAttributes, unescapeStored } from './attributes';
import { childOfType, type SyNode } from './node';

/** Everything about a stretch of inline content but its text. Absent fields do not apply. */
export interface Format {
  /** SiYuan's mark types, sorted: `strong`, `a`, `block-ref`, `inline-math` and so on. An image has `img`. */
  marks: string[];
  /** A link's address, an image's source, or the ID that a reference or annotation points at. */
  target?: string;
  title?: string;
  memo?: string;
  /** A reference whose text follows its target, and so is no edit of this block. */
  dynamic?: true;
  attributes?: Record<string, string>;
  /** A node of a type that we do not know, or the fields of a mark that we do not know, as JSON. */
  unknown?: string;
}

/** Text with one format. For a formula it is the source, for an image the alternative text. */
export interface Run {
  text: string;
  format: Format;
}

export const PLAIN: Format = { marks: [] };

const MARK_FIELDS =
  /^(Type|Data|Properties|TextMark(Type|TextContent|AHref|ATitle|BlockRef(ID|Subtype)|FileAnnotationRefID|Inline(Math|Memo)Content))$/;

/** Whether the run can only change as a whole. */
export function isAtom({ marks, dynamic, unknown }: Format): boolean {
  return dynamic === true || unknown !== undefined || marks.includes('img') || marks.includes('inline-math');
}

export function formatKey(format: Format): string {
  return format === PLAIN ? '' : JSON.stringify(format);
}

/** Inline nodes as the reader sees them: unescaped, without zero-width spaces, and equal neighbours joined. */
export function runsOf(nodes: readonly SyNode[] = []): Run[] {
  const runs: Run[] = [];
  for (const node of nodes) {
    const run = toRun(node);
    if (!run) continue;
    run.text = run.text.replaceAll('\u200b', '');
    const last = runs.at(-1);
    if (isAtom(run.format)) runs.push(run);
    else if (last && formatKey(last.format) === formatKey(run.format)) last.text += run.text;
    else if (run.text !== '' || run.format.target) runs.push(run);
  }
  return runs;
}

export function textOfRuns(runs: readonly Run[]): string {
  return runs.map((run) => run.text).join('');
}

function toRun(node: SyNode): Run | undefined {
  switch (node.Type) {
    case 'NodeText':
      return { text: node.Data ?? '', format: PLAIN };
    case 'NodeTextMark':
      return markRun(node);
    case 'NodeImage':
      return imageRun(node);
    case 'NodeBr':
    case 'NodeSoftBreak':
    case 'NodeHardBreak':
      return { text: '\n', format: PLAIN };
    case 'NodeBackslash':
      return { text: (node.Children ?? []).map((child) => child.Data).join(''), format: PLAIN };
    // These repeat what the node before them, or the heading, already says.
    case 'NodeKramdownSpanIAL':
    case 'NodeHeadingC8hMarker':
      return undefined;
    default:
      return { text: rawText(node), format: { marks: [], unknown: JSON.stringify(node) } };
  }
}

function markRun(node: SyNode): Run {
  const marks = [...new Set(node.TextMarkType?.split(' '))].filter((mark) => mark !== '' && mark !== 'text').sort();
  const format: Format = { marks };
  const target = node.TextMarkBlockRefID ?? node.TextMarkFileAnnotationRefID ?? node.TextMarkAHref;
  if (target) format.target = unescapeStored(target);
  if (node.TextMarkATitle) format.title = unescapeStored(node.TextMarkATitle);
  if (node.TextMarkInlineMemoContent) format.memo = unescapeStored(node.TextMarkInlineMemoContent);
  if (node.TextMarkBlockRefSubtype === 'd') format.dynamic = true;
  const unknown = Object.entries(node).filter(([field]) => !MARK_FIELDS.test(field));
  if (unknown.length > 0) format.unknown = JSON.stringify(unknown);
  addAttributes(format, node);
  return {
    text: unescapeStored(node.TextMarkInlineMathContent ?? node.TextMarkTextContent ?? ''),
    format: marks.length === 0 && Object.keys(format).length === 1 ? PLAIN : format,
  };
}

function imageRun(node: SyNode): Run {
  const format: Format = { marks: ['img'], target: childOfType(node, 'NodeLinkDest')?.Data?.trim() ?? '' };
  const title = childOfType(node, 'NodeLinkTitle')?.Data;
  if (title) format.title = unescapeStored(title);
  addAttributes(format, node);
  return { text: childOfType(node, 'NodeLinkText')?.Data ?? '', format };
}

function addAttributes(format: Format, node: SyNode): void {
  const attributes = contentAttributes(node);
  if (Object.keys(attributes).length > 0) format.attributes = attributes;
}

/** Whatever text a node holds, for types whose layout we do not know. */
export function rawText(node: SyNode): string {
  return (node.TextMarkTextContent ?? node.Data ?? '') + (node.Children ?? []).map(rawText).join('');
}

import { escapeUTF8 } from 'entities/escape';
import { escapeAttribute } from '../src/blocks/attributes';
import { newId, withId } from '../src/blocks/ids';
import type { Block, SyNode } from '../src/blocks/node';

// Spells out `.sy` trees as SiYuan stores them, for the sample workspace, the tests and the benchmark.

type Inline = string | SyNode;
type Child = string | Block;

const inline = (parts: Inline[]): SyNode[] =>
  parts.map((part) => (typeof part === 'string' ? { Type: 'NodeText', Data: part } : part));
const blocks = (children: Child[]): Block[] => children.map((child) => (typeof child === 'string' ? p(child) : child));

export function block(Type: string, fields: Partial<SyNode> = {}): Block {
  const id = newId();
  return { ID: id, Type, Properties: { id, updated: id.slice(0, 14) }, ...fields };
}

export function withAttributes(node: Block, attributes: Record<string, string>): Block {
  const escaped = Object.entries(attributes).map(([name, value]) => [name, escapeAttribute(value)]);
  return { ...node, Properties: { ...node.Properties, ...Object.fromEntries(escaped) } };
}

/** `replacement` as an edit of `original`: the same block, saying something else. */
export function edited(original: Block, replacement: Block): Block {
  return withId(replacement, original.ID);
}

export function doc(title: string, ...children: Child[]): Block {
  const root = withAttributes(block('NodeDocument', { Spec: '2' }), { title, type: 'doc' });
  return { ...root, Children: blocks(children) };
}

export const p = (...parts: Inline[]): Block => block('NodeParagraph', { Children: inline(parts) });

export const h = (level: number, ...parts: Inline[]): Block =>
  block('NodeHeading', { HeadingLevel: level, Children: inline(parts) });

export const item = (...children: Child[]): Block =>
  block('NodeListItem', { ListData: { BulletChar: 42, Marker: 'Kg==' }, Children: blocks(children) });

export const task = (done: boolean, ...children: Child[]): Block =>
  block('NodeListItem', {
    ListData: { Typ: 3, BulletChar: 42, Marker: 'Kg==' },
    Children: [{ Type: 'NodeTaskListItemMarker', ...(done && { TaskListItemChecked: true }) }, ...blocks(children)],
  });

export function list(...members: Child[]): Block {
  const items = members.map((member) => (typeof member === 'string' ? item(member) : member));
  return block('NodeList', { ListData: items[0]?.ListData?.Typ === 3 ? { Typ: 3 } : {}, Children: items });
}

export function numbered(...members: Child[]): Block {
  const items = list(...members).Children?.map((member, index) => ({
    ...member,
    ListData: { Typ: 1, Delimiter: 46, Marker: btoa(`${index + 1}.`), Num: index + 1 },
  }));
  return block('NodeList', { ListData: { Typ: 1 }, Children: items });
}

export const quote = (...children: Child[]): Block =>
  block('NodeBlockquote', { Children: [{ Type: 'NodeBlockquoteMarker', Data: '> ' }, ...blocks(children)] });

export const callout = (title: string, ...children: Child[]): Block =>
  block('NodeCallout', { CalloutType: 'NOTE', CalloutTitle: title, CalloutIcon: '✏️', Children: blocks(children) });

export const columns = (...children: Child[]): Block =>
  block('NodeSuperBlock', {
    Children: [
      { Type: 'NodeSuperBlockOpenMarker' },
      { Type: 'NodeSuperBlockLayoutMarker', Data: 'col' },
      ...blocks(children),
      { Type: 'NodeSuperBlockCloseMarker' },
    ],
  });

export const code = (language: string, text: string): Block =>
  block('NodeCodeBlock', {
    IsFencedCodeBlock: true,
    Children: [
      { Type: 'NodeCodeBlockFenceOpenMarker', Data: '```' },
      { Type: 'NodeCodeBlockFenceInfoMarker', CodeBlockInfo: btoa(language) },
      { Type: 'NodeCodeBlockCode', Data: `${text}\n` },
      { Type: 'NodeCodeBlockFenceCloseMarker', Data: '```' },
    ],
  });

export const formula = (tex: string): Block =>
  block('NodeMathBlock', {
    Children: [
      { Type: 'NodeMathBlockOpenMarker' },
      { Type: 'NodeMathBlockContent', Data: tex },
      { Type: 'NodeMathBlockCloseMarker' },
    ],
  });

export function table(head: Inline[], ...body: Inline[][]): Block {
  const row = (cells: Inline[]): SyNode => ({
    Type: 'NodeTableRow',
    Children: cells.map((cell) => ({ Type: 'NodeTableCell', Children: inline([cell]) })),
  });
  return block('NodeTable', {
    TableAligns: head.map(() => 0),
    Children: [{ Type: 'NodeTableHead', Children: [row(head)] }, ...body.map(row)],
  });
}

export const mark = (type: string, text: string, fields: Partial<SyNode> = {}): SyNode => ({
  Type: 'NodeTextMark',
  TextMarkType: type,
  TextMarkTextContent: escapeUTF8(text),
  ...fields,
});

export const link = (text: string, href: string): SyNode => mark('a', text, { TextMarkAHref: href });

export const ref = (text: string, id: string, subtype: 's' | 'd' = 's'): SyNode =>
  mark('block-ref', text, { TextMarkBlockRefID: id, TextMarkBlockRefSubtype: subtype });

export const math = (tex: string): SyNode => ({
  Type: 'NodeTextMark',
  TextMarkType: 'inline-math',
  TextMarkInlineMathContent: escapeUTF8(tex),
});

export const image = (alt: string, source: string): SyNode => ({
  Type: 'NodeImage',
  Children: [
    { Type: 'NodeBang' },
    { Type: 'NodeOpenBracket' },
    { Type: 'NodeLinkText', Data: alt },
    { Type: 'NodeCloseBracket' },
    { Type: 'NodeOpenParen' },
    { Type: 'NodeLinkDest', Data: source },
    { Type: 'NodeCloseParen' },
  ],
});

/** A copy of the tree in which one block is replaced by any number of others. */
export function replace(root: Block, id: string, ...replacements: Block[]): Block {
  const children = root.Children?.flatMap((child) =>
    child.ID === id ? replacements : replace(child as Block, id, ...replacements),
  );
  return children ? { ...root, Children: children } : root;
}

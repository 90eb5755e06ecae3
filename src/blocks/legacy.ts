import { escapeUTF8 } from 'entities/escape';
import { type Block, childOfType, mapNodes, type SyNode } from './node';

const NESTING_MARKS: ReadonlyMap<string, string> = new Map([
  ['NodeStrong', 'strong'],
  ['NodeEmphasis', 'em'],
  ['NodeStrikethrough', 's'],
  ['NodeMark', 'mark'],
  ['NodeUnderline', 'u'],
  ['NodeSub', 'sub'],
  ['NodeSup', 'sup'],
  ['NodeKbd', 'kbd'],
  ['NodeTag', 'tag'],
  ['NodeCodeSpan', 'code'],
  ['NodeLink', 'a'],
]);

const TEXTS = /^Node(Text|LinkText|CodeSpanContent|HTMLEntity|BackslashContent)$/;
const SYNTAX = /Marker$|^Node((Open|Close)(Bracket|Paren)|Link(Dest|Space|Title))$/;

/** Files from before SiYuan 2.2 have no `Spec` and nest their inline nodes. Snapshots keep them that way. */
export function flattenLegacy(root: Block): Block {
  const flat = mapNodes(root, (node) =>
    /^Node(Paragraph|Heading|TableCell)$/.test(node.Type) && node.Children
      ? { ...node, Children: node.Children.flatMap((child) => flatten(child, undefined)) }
      : node,
  );
  return { ...flat, Spec: '1' };
}

/** `outer` is the mark that the enclosing nodes add up to. */
function flatten(node: SyNode, outer: SyNode | undefined): SyNode[] {
  const dataOf = (type: string): string | undefined => childOfType(node, type)?.Data;
  const mark = (type: string, fields: Partial<SyNode> = {}): SyNode => ({
    ...outer,
    ...(node.Properties && { Properties: node.Properties }),
    Type: 'NodeTextMark',
    TextMarkType: outer?.TextMarkType ? `${outer.TextMarkType} ${type}` : type,
    ...fields,
  });
  const inside = (context: SyNode | undefined): SyNode[] =>
    (node.Children ?? []).filter((child) => !SYNTAX.test(child.Type)).flatMap((child) => flatten(child, context));

  const nesting = NESTING_MARKS.get(node.Type);
  if (nesting === 'a')
    return inside(mark('a', { TextMarkAHref: dataOf('NodeLinkDest'), TextMarkATitle: dataOf('NodeLinkTitle') }));
  if (nesting) return inside(mark(nesting));
  if (TEXTS.test(node.Type)) {
    return [
      outer ? { ...outer, TextMarkTextContent: escapeUTF8(node.Data ?? '') } : { Type: 'NodeText', Data: node.Data },
    ];
  }
  switch (node.Type) {
    case 'NodeBackslash':
      return inside(outer);
    case 'NodeInlineMath':
      return [mark('inline-math', { TextMarkInlineMathContent: escapeUTF8(dataOf('NodeInlineMathContent') ?? '') })];
    case 'NodeBlockRef': {
      const fixedText = dataOf('NodeBlockRefText');
      return [
        mark('block-ref', {
          TextMarkBlockRefID: dataOf('NodeBlockRefID'),
          TextMarkBlockRefSubtype: fixedText === undefined ? 'd' : 's',
          TextMarkTextContent: fixedText ?? dataOf('NodeBlockRefDynamicText') ?? dataOf('NodeBlockRefID'),
        }),
      ];
    }
    case 'NodeFileAnnotationRef':
      return [
        mark('file-annotation-ref', {
          TextMarkFileAnnotationRefID: dataOf('NodeFileAnnotationRefID'),
          TextMarkTextContent: dataOf('NodeFileAnnotationRefText'),
        }),
      ];
    default:
      return [node];
  }
}

import type { SyNode } from './node';

type Check = (value: unknown) => boolean;

const BASE64 = /^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

const isText = (value: unknown): value is string => typeof value === 'string';
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const TEXT_FIELDS = [
  ...['ID', 'Data', 'AttributeViewID', 'CalloutType', 'CalloutTitle', 'CalloutIcon', 'CustomBlockInfo', 'TabItemTitle'],
  ...['Type', 'TextContent', 'AHref', 'ATitle', 'BlockRefID', 'InlineMathContent', 'InlineMemoContent'].map(
    (name) => `TextMark${name}`,
  ),
];

const CHECKS: ReadonlyMap<string, Check> = new Map<string, Check>([
  ...TEXT_FIELDS.map((field) => [field, isText] as const),
  ['Properties', (value) => isObject(value) && Object.values(value).every(isText)],
  ['Children', Array.isArray],
  ['TableAligns', Array.isArray],
  ['ListData', (value) => isObject(value) && isText(value.Marker ?? '')],
  ['HeadingLevel', Number.isInteger],
  ['CodeBlockInfo', (value) => isText(value) && BASE64.test(value)],
]);

/** Throws if a tree is not made of nodes. A null field is dropped, as the kernel drops it. */
export function assertShape(node: unknown): asserts node is SyNode {
  if (!isObject(node) || !isText(node.Type)) throw new Error('a node has no type');
  for (const field in node) {
    if (node[field] === null) node[field] = undefined;
    else if (CHECKS.get(field)?.(node[field]) === false) throw new Error(`a node's ${field} has the wrong shape`);
  }
  for (const child of (node.Children ?? []) as unknown[]) assertShape(child);
}

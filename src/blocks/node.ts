/** A node of a `.sy` file. Fields that we do not know stay in the object, so that newer blocks survive a restore. */
export interface SyNode {
  Type: string;
  ID?: string;
  Spec?: string;
  Data?: string;
  /** Values are escaped as in HTML; read them with `attribute`. */
  Properties?: Record<string, string>;
  Children?: SyNode[];
  HeadingLevel?: number;
  ListData?: { Typ?: number; Num?: number; Marker?: string; Delimiter?: number; BulletChar?: number };
  TaskListItemChecked?: boolean;
  TaskListItemMarker?: number;
  CodeBlockInfo?: string;
  TableAligns?: number[];
  TextMarkType?: string;
  TextMarkTextContent?: string;
  TextMarkAHref?: string;
  TextMarkATitle?: string;
  TextMarkBlockRefID?: string;
  TextMarkBlockRefSubtype?: string;
  TextMarkFileAnnotationRefID?: string;
  TextMarkInlineMathContent?: string;
  TextMarkInlineMemoContent?: string;
  AttributeViewID?: string;
  AttributeViewType?: string;
  CalloutType?: string;
  CalloutTitle?: string;
  CalloutIcon?: string;
  CustomBlockInfo?: string;
  TabItemTitle?: string;
  [field: string]: unknown;
}

export interface Block extends SyNode {
  ID: string;
}

export const ORDERED_LIST = 1;
export const TASK_LIST = 3;

/** What a container may hold and where it may stand. Blocks of one role can take each other's place. */
export type Role = 'leaf' | 'document' | 'group' | 'list' | 'item' | 'tabs' | 'tab' | 'mindmap' | 'topic';

const CONTAINER_ROLES: ReadonlyMap<string, Role> = new Map([
  ['NodeDocument', 'document'],
  ['NodeBlockquote', 'group'],
  ['NodeSuperBlock', 'group'],
  ['NodeCallout', 'group'],
  ['NodeList', 'list'],
  ['NodeListItem', 'item'],
  ['NodeTabs', 'tabs'],
  ['NodeTabItem', 'tab'],
  ['NodeMindmap', 'mindmap'],
  ['NodeMindmapItem', 'topic'],
]);

const MEMBER_ROLES: Partial<Record<Role, Role>> = { list: 'item', tabs: 'tab', mindmap: 'topic' };

/** A type that we do not know is a leaf: compared and restored whole. */
export function roleOf(block: SyNode): Role {
  return CONTAINER_ROLES.get(block.Type) ?? 'leaf';
}

export function isContainer(block: SyNode): boolean {
  return CONTAINER_ROLES.has(block.Type);
}

export function canContain(parent: SyNode, child: SyNode): boolean {
  const member = MEMBER_ROLES[roleOf(parent)];
  return member ? roleOf(child) === member : !Object.values(MEMBER_ROLES).includes(roleOf(child));
}

/** For the children of a container, which are blocks or markers. Real files carry stray IDs on markers. */
export function isBlock(child: SyNode): child is Block {
  return child.ID !== undefined && !child.Type.endsWith('Marker');
}

export function childBlocks(block: SyNode): Block[] {
  return isContainer(block) ? (block.Children ?? []).filter(isBlock) : [];
}

export function childOfType(node: SyNode, type: string): SyNode | undefined {
  return node.Children?.find((child) => child.Type === type);
}

/** A copy of the container that holds these blocks between its markers. */
export function withChildBlocks(container: Block, blocks: readonly Block[]): Block {
  const markers = (container.Children ?? []).filter((child) => !isBlock(child));
  const closes = (marker: SyNode): boolean => marker.Type.endsWith('CloseMarker');
  return { ...container, Children: [...markers.filter((m) => !closes(m)), ...blocks, ...markers.filter(closes)] };
}

/** Visits a block and then its descendants, in reading order. */
export function walkBlocks(block: Block, visit: (block: Block) => void): void {
  visit(block);
  for (const child of childBlocks(block)) walkBlocks(child, visit);
}

/** Rewrites any nodes, children first. Whatever is unchanged is shared with the original. */
export function mapNodes<Root extends SyNode>(root: Root, rewrite: (node: SyNode) => SyNode): Root {
  const children = root.Children?.map((child) => mapNodes(child, rewrite));
  const changed = children?.some((child, index) => child !== root.Children?.[index]);
  return rewrite(changed ? { ...root, Children: children } : root) as Root;
}

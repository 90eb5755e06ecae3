import { unescapeStored } from './attributes';
import { type Cell, type Content, contentOf } from './content';
import { type Addresses, backticksAround, escapeText, inlineMarkdown } from './markdown-inline';
import { childBlocks, ORDERED_LIST, type SyNode } from './node';

export interface MarkdownOptions {
  /** Asks for Markdown that any reader understands: references become links to these, and layouts are flattened. */
  addresses?: Addresses;
  /** The blocks that links lead to. Each gets an HTML anchor named by its ID. */
  anchors?: ReadonlySet<string>;
  /** What to write for a database or an embed, in place of its ID or its query. */
  expand?: (block: SyNode) => string | undefined;
}

const ALIGNMENT_RULES: Readonly<Record<string, string>> = { left: ':--', center: ':-:', right: '--:' };
const TASK_BOXES: Readonly<Record<string, string>> = { done: '[X]', open: '[ ]' };
const LISTS = /^Node(List|Mindmap)$/;

/** A block and its descendants. With no options it is SiYuan's own Markdown, with its references and super blocks. */
export function toMarkdown(block: SyNode, options: MarkdownOptions = {}): string {
  return blockMarkdown(block, options, false);
}

/** Rows of cells that are Markdown already. The first row is the head. */
export function tableMarkdown(rows: readonly (readonly string[])[], alignments: readonly string[] = []): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const lines = rows.map((row) => line(row.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', '<br />'))));
  lines.splice(1, 0, line((rows[0] ?? []).map((_, column) => ALIGNMENT_RULES[alignments[column] ?? ''] ?? '---')));
  return lines.join('\n');
}

export function quoteMarkdown(text: string): string {
  return text
    .split('\n')
    .map((line) => (line === '' ? '>' : `> ${line}`))
    .join('\n');
}

/** `afterList` makes a list use the other kind of marker, or it would be read as more of the list before it. */
function blockMarkdown(block: SyNode, options: MarkdownOptions, afterList: boolean): string {
  const content = contentOf(block);
  const { type, body, settings } = content;
  const anchor = anchorOf(block, options);
  const anchored = (markdown: string): string => (anchor ? `${anchor}\n\n${markdown}` : markdown);
  if (type === 'NodeAttributeView' || type === 'NodeBlockQueryEmbed') {
    const expanded = options.expand?.(block);
    if (expanded !== undefined) return anchored(expanded);
  }
  switch (body.kind) {
    case 'inline': {
      const text = inlineMarkdown(body.runs, options.addresses);
      if (settings.level) return `${'#'.repeat(Number(settings.level))} ${anchor}${text.replaceAll('\n', '<br />')}`;
      return anchor + paragraphMarkdown(text, options);
    }
    case 'table':
      return anchored(cellsMarkdown(body.rows, settings.alignment?.split(' '), options));
    case 'source':
      return anchored(sourceMarkdown(content, body.text, options));
    case 'none':
      if (type.endsWith('Item') && type !== 'NodeTabItem') return itemMarkdown(block, content, options, afterList);
      return anchored(structureMarkdown(block, content, options, afterList));
  }
}

function anchorOf({ ID = '' }: SyNode, { anchors }: MarkdownOptions): string {
  return anchors?.has(ID) ? `<a id="${ID}"></a>` : '';
}

function structureMarkdown(
  block: SyNode,
  { type, settings }: Content,
  options: MarkdownOptions,
  afterList: boolean,
): string {
  if (LISTS.test(type))
    return childBlocks(block)
      .map((item) => blockMarkdown(item, options, afterList))
      .join('\n');
  const inner = childrenMarkdown(block, options);
  switch (type) {
    case 'NodeThematicBreak':
      return '---';
    case 'NodeAttributeView': {
      const layout = block.AttributeViewType ?? 'table';
      return `<div data-type="NodeAttributeView" data-av-id="${block.AttributeViewID ?? ''}" data-av-type="${layout}"></div>`;
    }
    case 'NodeBlockquote':
      return quoteMarkdown(inner);
    case 'NodeCallout': {
      const heading = [`[!${block.CalloutType ?? 'NOTE'}]`, block.CalloutIcon, block.CalloutTitle];
      const gap = childBlocks(block)[0]?.Type === 'NodeParagraph' ? '\n' : '\n\n';
      return quoteMarkdown(heading.filter(Boolean).join(' ') + gap + inner);
    }
    case 'NodeSuperBlock':
      return options.addresses ? inner : `{{{${settings.layout ?? 'row'}\n${inner}\n\n}}}`;
    default:
      return block.TabItemTitle ? `${escapeText(block.TabItemTitle)}\n\n${inner}` : inner;
  }
}

/** Empty paragraphs are left out, since Markdown has none. */
function childrenMarkdown(parent: SyNode, options: MarkdownOptions): string {
  let markdown = '';
  let previous = '';
  let afterList = false;
  for (const child of flowOf(parent, options)) {
    const text = blockMarkdown(child, options, afterList);
    if (text === '') continue;
    // Only some lists may start right under a line of text.
    const tight = parent.Type === 'NodeListItem' && previous === 'NodeParagraph' && /^(-|1\.) \S/.test(text);
    markdown += previous === '' ? text : `${tight ? '\n' : '\n\n'}${text}`;
    afterList = LISTS.test(child.Type) && !afterList;
    previous = child.Type;
  }
  return markdown;
}

/** The blocks that follow each other in the text. One with an anchor keeps its level, to have a place for it. */
function flowOf(parent: SyNode, options: MarkdownOptions): SyNode[] {
  const dissolves = (child: SyNode): boolean => child.Type === 'NodeSuperBlock' && !anchorOf(child, options);
  const children = childBlocks(parent);
  if (!options.addresses || !children.some(dissolves)) return children;
  return children.flatMap((child) => (dissolves(child) ? flowOf(child, options) : child));
}

function itemMarkdown(item: SyNode, { settings }: Content, options: MarkdownOptions, afterList: boolean): string {
  const number = item.ListData?.Typ === ORDERED_LIST ? Math.max(item.ListData.Num ?? 1, 0) : undefined;
  const bullet = number === undefined ? (afterList ? '* ' : '- ') : `${number}${afterList ? ')' : '.'} `;
  const box = settings.task ? `${TASK_BOXES[settings.task] ?? settings.task} ` : '';
  const lead = box + anchorOf(item, options);
  const first = childBlocks(item)[0];
  const inner = childrenMarkdown(item, options);
  const sharesLine = lead === '' ? !inner.startsWith('---') : first?.Type === 'NodeParagraph';
  return bullet + `${lead}${sharesLine ? '' : '\n'}${inner}`.replace(/\n(?=[^\n])/g, `\n${' '.repeat(bullet.length)}`);
}

function sourceMarkdown({ type, settings }: Content, text: string, { addresses }: MarkdownOptions): string {
  const fenced = (language: string, code: string): string => {
    const fence = backticksAround(code, 3);
    return `${fence}${language}\n${code}\n${fence}`;
  };
  switch (type) {
    case 'NodeCodeBlock':
      // SiYuan puts an invisible joiner before a fence in code.
      return fenced(settings.language ?? '', text.replaceAll('\u200d```', '```'));
    case 'NodeMathBlock':
      return `$$\n${text}\n$$`;
    case 'NodeBlockQueryEmbed':
      return addresses
        ? fenced('sql', unescapeStored(text).trim())
        : `{{${text.trim().replaceAll('\n', '_esc_newline_')}}}`;
    default: {
      const html = addresses?.inHtml(text) ?? text;
      // SiYuan takes HTML for a block only inside a `div`.
      return type === 'NodeHTMLBlock' && !html.startsWith('<div') ? `<div>\n${html}\n</div>` : html;
    }
  }
}

function cellsMarkdown(rows: readonly Cell[][], alignments: string[] | undefined, options: MarkdownOptions): string {
  return tableMarkdown(
    rows.map((row) => row.map((cell) => inlineMarkdown(cell.runs, options.addresses))),
    alignments,
  );
}

/** Keeps each line from starting a block of its own, and the paragraph from ending at an empty one. */
function paragraphMarkdown(text: string, { addresses }: MarkdownOptions): string {
  const lines = text.replace(/\n+$/, '').split('\n');
  if (text.trim() === '') return '';
  return lines
    .map((line) =>
      line.trim() === ''
        ? '&nbsp;'
        : line
            .replace(/^( *)([->+=|]|:(?=-)|\{(?=\{)|\}(?=\}\}))/, '$1\\$2')
            .replace(/^( *\d+)([.)](?:\s|$))/, '$1\\$2')
            .replace(/^(?: (?= {3}| *\t)|\t)/, (space) => `&#${space.charCodeAt(0)};`),
    )
    .join(addresses ? '  \n' : '\n');
}

import { type Cell, type Content, contentOf } from './content';
import type { Run } from './inline';
import { childBlocks, type SyNode } from './node';

/** Innermost first. */
const DELIMITERS: readonly (readonly [mark: string, open: string, close: string])[] = [
  ['kbd', '<kbd>', '</kbd>'],
  ['u', '<u>', '</u>'],
  ['sub', '<sub>', '</sub>'],
  ['sup', '<sup>', '</sup>'],
  ['tag', '#', '#'],
  ['mark', '==', '=='],
  ['s', '~~', '~~'],
  ['em', '*', '*'],
  ['strong', '**', '**'],
];

const ALIGNMENT_RULES: Readonly<Record<string, string>> = { left: ':--', center: ':-:', right: '--:' };

/** A block and its descendants in SiYuan's Markdown. */
export function toMarkdown(block: SyNode): string {
  const content = contentOf(block);
  const { body, settings } = content;
  switch (body.kind) {
    case 'inline': {
      const text = inlineMarkdown(body.runs);
      return settings.level ? `${'#'.repeat(Number(settings.level))} ${text}` : escapeLineStarts(text);
    }
    case 'table':
      return tableMarkdown(body.rows, settings.alignment?.split(' ') ?? []);
    case 'source':
      return sourceMarkdown(content, body.text);
    case 'none':
      return structureMarkdown(block, content);
  }
}

function structureMarkdown(block: SyNode, { type, settings }: Content): string {
  const inner = childBlocks(block).map(toMarkdown);
  const quoted = (text: string): string => text.replace(/^/gm, '> ').replace(/^> $/gm, '>');
  switch (type) {
    case 'NodeThematicBreak':
      return '---';
    case 'NodeAttributeView':
      return `<div data-type="NodeAttributeView" data-av-id="${block.AttributeViewID ?? ''}"></div>`;
    case 'NodeList':
    case 'NodeMindmap':
      return inner.join('\n');
    case 'NodeListItem':
    case 'NodeMindmapItem': {
      const number = block.ListData?.Typ === 1 ? Math.max(block.ListData.Num ?? 1, 0) : undefined;
      const bullet = number === undefined ? '- ' : `${number}. `;
      const box = settings.task ? `${{ done: '[X]', open: '[ ]' }[settings.task] ?? settings.task} ` : '';
      return bullet + box + inner.join('\n\n').replace(/\n(?=.)/g, `\n${' '.repeat(bullet.length)}`);
    }
    case 'NodeBlockquote':
      return quoted(inner.join('\n\n'));
    case 'NodeCallout': {
      const heading = [`[!${block.CalloutType ?? 'NOTE'}]`, block.CalloutIcon, block.CalloutTitle];
      return quoted(`${heading.filter(Boolean).join(' ')}\n${inner.join('\n\n')}`);
    }
    case 'NodeSuperBlock':
      return `{{{${settings.layout ?? 'row'}\n${inner.join('\n\n')}\n\n}}}`;
    default:
      return [block.TabItemTitle, ...inner].filter(Boolean).join('\n\n');
  }
}

function sourceMarkdown({ type, settings }: Content, text: string): string {
  switch (type) {
    case 'NodeCodeBlock': {
      const fence = backticksAround(text, 3);
      return `${fence}${settings.language ?? ''}\n${text}\n${fence}`;
    }
    case 'NodeMathBlock':
      return `$$\n${text}\n$$`;
    case 'NodeBlockQueryEmbed':
      return `{{${text}}}`;
    default:
      return text;
  }
}

function tableMarkdown(rows: readonly Cell[][], alignments: readonly string[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const lines = rows.map((row) =>
    line(row.map((cell) => inlineMarkdown(cell.runs).replaceAll('|', '\\|').replaceAll('\n', '<br />'))),
  );
  lines.splice(1, 0, line((rows[0] ?? []).map((_, column) => ALIGNMENT_RULES[alignments[column] ?? ''] ?? '---')));
  return lines.join('\n');
}

function inlineMarkdown(runs: readonly Run[]): string {
  return runs.map(runMarkdown).join('');
}

function runMarkdown({ text, format: { marks, target = '', title, dynamic } }: Run): string {
  const destination = (): string =>
    `(${/[\s()]/.test(target) ? `<${target}>` : target}${title ? ` "${title.replaceAll('"', '\\"')}"` : ''})`;
  if (marks.includes('img')) return `![${escapeText(text)}]${destination()}`;

  // A delimiter next to a space is not one, so the spaces stay outside.
  const core = text.trim();
  if (core === '') return text;
  const start = text.indexOf(core);
  let markdown = escapeText(core);
  if (marks.includes('code')) markdown = codeSpan(core);
  else if (marks.includes('inline-math')) markdown = `$${core}$`;
  else if (marks.includes('block-ref')) markdown = `((${target} ${dynamic ? `'${core}'` : `"${core}"`}))`;
  else if (marks.includes('file-annotation-ref')) markdown = `<<${target} "${core}">>`;
  if (marks.includes('a')) markdown = `[${markdown}]${destination()}`;
  for (const [mark, open, close] of DELIMITERS) if (marks.includes(mark)) markdown = open + markdown + close;
  return text.slice(0, start) + markdown + text.slice(start + core.length);
}

function codeSpan(code: string): string {
  const ticks = backticksAround(code, 1);
  const padding = code.includes('`') ? ' ' : '';
  return ticks + padding + code + padding + ticks;
}

function backticksAround(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function escapeText(text: string): string {
  return text.replace(/[\\`*[\]<$#~^]|\b_|_\b|=(?==)|\((?=\()|&(?=#?\w+;)/g, '\\$&');
}

function escapeLineStarts(text: string): string {
  return text.replace(/^( *)([->+]|\{(?=\{))/gm, '$1\\$2').replace(/^( *\d+)([.)]\s)/gm, '$1\\$2');
}

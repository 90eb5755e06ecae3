import { escapeUTF8 } from 'entities/escape';
import { attribute, FOLD_STATE, withAttributesOf, withAttributes } from './attributes';
import { titleOf } from './document';
import { emptyParagraph, timestamp } from './ids';
import { runsOf, textOfRuns } from './inline';
import { type Block, canContain, childBlocks, mapNodes, type SyNode } from './node';
import { containerOf, levelOf, sectionOf } from './outline';
import { refill } from './tidy';
import { LONGEST_TITLE, newDocument, tidyTitle } from './title';

// A heading and a document turn into each other under one ID, so that references and database rows follow.

const DEEPEST_HEADING = 6;
const DOCUMENT_ONLY = ['title', 'type', 'tags', 'scroll', 'custom-sy-title-empty', 'custom-hidden'];

export interface Extraction {
  /** The source without the section. */
  rest: Block;
  document: Block;
  /** Whether the heading has links, images or more text than a title can hold, and so is the first paragraph as well. */
  headingKept: boolean;
}

export function extractSection(root: Block, heading: Block): Extraction {
  const section = sectionOf(root, heading);
  const leaving = new Set([heading, ...section]);
  const container = containerOf(root, heading);
  const rest = withBlocks(
    root,
    container,
    childBlocks(container).filter((block) => !leaving.has(block)),
  );

  const runs = runsOf(heading.Children);
  const characters = Array.from(tidyTitle(textOfRuns(runs)).replaceAll('/', '／'));
  const headingKept =
    characters.length > LONGEST_TITLE || runs.some(({ format }) => format.target ?? format.memo ?? format.unknown);
  const blocks = [
    ...(headingKept ? [{ ...emptyParagraph(), Children: heading.Children }] : []),
    ...withTopLevel(section, 2),
  ];
  const { Properties = {} } = withAttributesOf(heading, [...FOLD_STATE, 'custom-hidden']);
  const attributes = Object.fromEntries(Object.keys(Properties).map((name) => [name, attribute(heading, name)]));
  const empty = newDocument(heading.ID, characters.slice(0, LONGEST_TITLE).join('') || 'Untitled', [], attributes);
  return { rest, document: { ...refill(empty, blocks, 1), Spec: root.Spec }, headingKept };
}

/**
 * Puts a document into another as a heading and its section, before or after a block. After a heading means after its
 * section. A document or a list item has no place beside it for a heading, so that goes to its start or its end.
 */
export function insertAsSection(root: Block, target: Block, source: Block, after: boolean): Block {
  const beside = containerOf(root, target);
  const inside = target === root || !canContain(beside, source);
  const container = inside ? target : beside;
  const siblings = childBlocks(container);
  const isHeading = target.Type === 'NodeHeading';
  const span = inside ? siblings.length : 1 + (isHeading ? sectionOf(root, target).length : 0);
  const index = (inside ? 0 : siblings.indexOf(target)) + (after ? span : 0);

  const above = siblings.slice(0, index).findLast((block) => block.Type === 'NodeHeading');
  const level = isHeading ? levelOf(target) : Math.min(above ? levelOf(above) + 1 : 1, DEEPEST_HEADING);
  const heading: Block = {
    ID: source.ID,
    Type: 'NodeHeading',
    HeadingLevel: level,
    Properties: withAttributesOf(source, DOCUMENT_ONLY).Properties,
    Children: [{ Type: 'NodeText', Data: titleOf(source) }],
  };
  const section = [heading, ...tagParagraph(source), ...withTopLevel(childBlocks(source), level + 1)];
  const merged = withBlocks(root, container, [...siblings.slice(0, index), ...section, ...siblings.slice(index)]);
  return { ...merged, Spec: String(Math.max(Number(root.Spec), Number(source.Spec))) };
}

/** Only a document has tags as an attribute. */
function tagParagraph(source: Block): Block[] {
  const tags = attribute(source, 'tags').split(',').filter(Boolean);
  const marks = tags.flatMap((tag): SyNode[] => [
    { Type: 'NodeText', Data: ' ' },
    { Type: 'NodeTextMark', TextMarkType: 'tag', TextMarkTextContent: escapeUTF8(tag) },
  ]);
  return tags.length > 0 ? [{ ...emptyParagraph(), Children: marks.slice(1) }] : [];
}

/** Shifts the headings among these blocks so that the highest has this level. */
function withTopLevel(blocks: readonly Block[], level: number): Block[] {
  const top = blocks.reduce((highest, block) => Math.min(highest, levelOf(block)), Infinity);
  return blocks.map((block) =>
    block.Type === 'NodeHeading'
      ? { ...block, HeadingLevel: Math.min(levelOf(block) - top + level, DEEPEST_HEADING) }
      : block,
  );
}

/** An emptied container gets a paragraph, or the kernel would drop it. */
function withBlocks(root: Block, container: Block, blocks: readonly Block[]): Block {
  const filled = refill(container, blocks.length > 0 ? blocks : [emptyParagraph()], 1);
  return withAttributes(
    mapNodes(root, (node) => (node === container ? filled : node)),
    { updated: timestamp() },
  );
}

import { serializeDocument } from '../../blocks/document';
import { emptyParagraph } from '../../blocks/ids';
import type { Block, SyNode } from '../../blocks/node';
import { inParallel } from '../../common/async';
import { type Plan, type Stage, writeStep } from '../../journal/plan';
import { statAsset } from '../../kernel/assets';
import type { Kernel } from '../../kernel/client';
import { readDocument } from '../../kernel/documents';
import { CODE } from '../../references/links';
import { folded } from '../../references/resolve';
import { assetPathOf, decodePercents } from '../../references/spelling';
import { fileTypeOf } from './file-types';
import { imageAddressNodes, matchImages } from './images';
import { baseNameOf, counted, partsOf } from './names';
import { planUpload, readUploads } from './upload';

export interface ImportCheck {
  /** Images of the source that the document does not show. `broken` is the index of an image that stands for one but does not load. */
  lost: { address: string; broken?: number }[];
  /** Images of the document that the source does not have. */
  extra: string[];
  matched: number;
}

const IMAGE = new RegExp(
  [
    String.raw`!\[\[(?<wiki>[^[\]|#\n]{1,1024})(?:[|#][^\]\n]{0,256})?\]\]`,
    String.raw`!\[(?<alt>(?:[^[\]]|\[[^[\]]{0,256}\]){0,1024})\](?:\(\s*(?!\s)(?:<(?<angled>[^<>\n]+)>|(?<inline>(?:[^()\n]|\([^()\n]{0,256}\)){1,4096})\))|\[(?<label>[^\]\n]{0,256})\])?`,
    String.raw`<img\s[^<>]*?\bsrc\s*=\s*(?:"(?<double>[^"]*)"|'(?<single>[^']*)'|(?<bare>[^\s>]+))`,
  ].join('|'),
  'gi',
);
const DEFINITION = /^ {0,3}\[([^\]\n]{1,256})\]:[ \t]*<?([^>\r\n]{1,4096})/gm;
const TITLE = /(?<!\s)\s+(["'].{0,1024}["']|=\d*x\d*)\s*$/;
const REMOTE = /^(https?:)?\/\/|^data:/i;

/** The images of a Markdown file in order, as people write them: with spaces, backslashes, HTML, labels or wiki links. */
export function imagesInMarkdown(markdown: string): string[] {
  const text = markdown.replace(CODE, '');
  const labels = new Map(
    Array.from(text.matchAll(DEFINITION), ([, label = '', address]) => [label.toLowerCase(), address]),
  );
  return Array.from(text.matchAll(IMAGE)).flatMap(({ groups: found = {}, index }) => {
    const embedded = found.wiki && fileTypeOf(found.wiki.trim()) === 'image' ? found.wiki : undefined;
    const written = found.inline ?? labels.get((found.label || found.alt)?.toLowerCase() ?? '');
    const address =
      embedded ?? found.angled ?? found.double ?? found.single ?? found.bare ?? written?.replace(TITLE, '');
    // An import turns inline data into a file of its own naming, which nothing can be matched with.
    return address?.trim() && text[index - 1] !== '\\' && !address.startsWith('data:') ? [address.trim()] : [];
  });
}

/** Finds what an address in a Markdown file leads to among the picked files: by its path, or else by a name that only one has. */
export function findPicked<Picked>(
  files: ReadonlyMap<string, Picked>,
  markdownPath: string,
  address: string,
): Picked | undefined {
  const segments = markdownPath.split('/').slice(0, -1);
  for (const segment of decodePercents(address.replace(/\?.*|(?<=\.\w{1,12})#.*/, '')).split(/[\\/]/)) {
    if (segment === '..') segments.pop();
    else if (segment !== '.') segments.push(segment);
  }
  const path = segments.join('/');
  const exact = files.get(path);
  if (exact) return exact;
  const namesakes = [...files].filter(([other]) => folded(baseNameOf(other)) === folded(baseNameOf(path)));
  return namesakes.length === 1 ? namesakes[0]?.[1] : namesakes.find(([other]) => folded(other) === folded(path))?.[1];
}

export async function checkImport(kernel: Kernel, root: Block, expected: readonly string[]): Promise<ImportCheck> {
  const actual = imageAddressNodes(root).map(({ Data = '' }) => Data);
  const loads = await inParallel(actual, async (address) => {
    const path = assetPathOf(address);
    return path ? (await statAsset(kernel, path)) !== undefined : REMOTE.test(address);
  });
  const matches = matchImages(expected, actual);
  const matched = new Set(matches);
  const lost = expected.flatMap((address, index) => {
    const broken = matches[index];
    return broken !== undefined && loads[broken] ? [] : [{ address, broken }];
  });
  return { lost, extra: actual.filter((_, index) => !matched.has(index)), matched: expected.length - lost.length };
}

/** Uploads the lost images that have a file. A broken image gets its new address; one that has no place goes to the document's end. */
export async function planImportRepair(
  kernel: Kernel,
  documentId: string,
  expected: readonly string[],
  files: ReadonlyMap<string, File>,
  stage: Stage,
): Promise<Plan<{ count: number }>> {
  await stage.freeze();
  const { path, bytes, root } = await readDocument(kernel, documentId);
  const mendable = (await checkImport(kernel, root, expected)).lost.flatMap(({ address, broken }) => {
    const file = files.get(address);
    return file ? [{ file, broken }] : [];
  });
  const distinct = [...new Set(mendable.map(({ file }) => file))];
  const { steps, subject, result } = await planUpload(kernel, await readUploads(distinct));
  const nodes = imageAddressNodes(root);
  for (const { file, broken } of mendable) {
    const address = result.paths[distinct.indexOf(file)] ?? '';
    const node = nodes[broken ?? -1];
    if (node) node.Data = address;
    else (root.Children ??= []).push({ ...emptyParagraph(), Children: [imageNode(partsOf(address).stem, address)] });
  }
  if (mendable.length > 0) steps.push(writeStep(path, bytes, serializeDocument(root)));
  return {
    summary: `Add ${counted(mendable.length, 'lost image')} to a document`,
    subject,
    steps,
    result: { count: mendable.length },
  };
}

function imageNode(alt: string, address: string): SyNode {
  const parts = [
    ['Bang'],
    ['OpenBracket'],
    ['LinkText', alt],
    ['CloseBracket'],
    ['OpenParen'],
    ['LinkDest', address],
    ['CloseParen'],
  ];
  return {
    Type: 'NodeImage',
    Data: 'span',
    Children: parts.map(([type = '', Data]) => ({ Type: `Node${type}`, Data })),
  };
}

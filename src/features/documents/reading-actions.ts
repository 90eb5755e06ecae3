import * as z from 'zod/mini';
import { defineRead } from '../../actions/action';
import { paginate, pagingInput } from '../../actions/paging';
import { blockId, described, invalidArguments } from '../../actions/schema';
import { Veil } from '../../actions/veil';
import { titleOf } from '../../blocks/document';
import { type Block, childBlocks } from '../../blocks/node';
import { headingsIn, nestHeadings, sectionOf } from '../../blocks/outline';
import { tolerate } from '../../common/errors';
import { denied } from '../../kernel/access';
import type { Kernel } from '../../kernel/client';
import { readDocument } from '../../kernel/documents';
import { readEditorHtml } from '../../kernel/editing';
import { listNotebooks } from '../../kernel/notebooks';
import { flush } from '../../kernel/system';
import { listChildren, listTree as listDocuments, parentById } from '../../kernel/tree';
import { cutWindow, describeBlock, type Window, type WindowRequest, WINDOW_LIMITS } from './content';
import { drawTree, lookUp, searchTree, toListed, toNode, toNotebookNode, type TreeNode } from './find';
import { documentId, notebook, oneDocument, tool } from './parameters';
import { blockById, parentAt } from './targets';

const positive = z.int().check(z.minimum(1));

export const lookup = defineRead({
  tool,
  name: 'lookup',
  description: "Find a document's ID, storage path and path of titles from any one of them.",
  permission: 'r',
  input: {
    ...oneDocument,
    hpath: described(z.optional(z.string()), 'In place of id or path: the path of titles, like /Inbox/Weekly Note.'),
    hPath: described(z.optional(z.string()), 'The same as hpath.'),
    include: described(
      z.optional(z.union([z.string(), z.array(z.string())])),
      'Any of id, ids, path, hpath and docInfo. With ids, several documents at one hpath are no error.',
    ),
  },
  run: ({ kernel }, input) => lookUp(kernel, input),
});

export const getChildBlocks = defineRead({
  tool,
  name: 'get_child_blocks',
  description: "List the blocks directly inside a document or a block. A heading's are those of its section.",
  permission: 'r',
  input: { id: described(blockId, 'The ID of a document or a block.') },
  async run({ kernel }, { id }) {
    await flush(kernel);
    const { block, holder } = await blockById(kernel, id);
    const blocks = block.Type === 'NodeHeading' ? sectionOf(holder.file.root, block) : childBlocks(block);
    const shown = await new Veil(kernel).tree({ ...holder.file.root, Children: blocks });
    return { id, notebook: holder.notebook, blocks: childBlocks(shown).map(describeBlock) };
  },
});

export const getChildDocs = defineRead({
  tool,
  name: 'get_child_docs',
  description: "List a document's visible children, in the user's order.",
  permission: 'r',
  input: { id: described(blockId, "The document's ID, or a notebook's for its top level.") },
  run: async ({ kernel }, { id }) => ({
    docs: (await listChildren(kernel, await parentById(kernel, id))).map(toListed),
  }),
});

export const listTree = defineRead({
  tool,
  name: 'list_tree',
  description:
    "List the visible documents under a place as a tree, in the user's order, or with no notebook the notebooks.",
  permission: 'r',
  input: {
    notebook: described(z.optional(blockId), "The notebook's ID. Leave it out to learn the IDs."),
    path: described(z._default(z.string(), '/'), '/ or a storage path, like /20240318112233-abc1234.sy.'),
    maxDepth: described(z._default(positive, 3), 'How many levels to list.'),
  },
  async run({ kernel, signal }, input): Promise<{ notebook?: string; path: string; tree: TreeNode[] }> {
    if (!input.notebook) {
      if (input.path !== '/') throw invalidArguments('path needs notebook. Give neither to list the notebooks.');
      return { path: '/', tree: (await listNotebooks(kernel)).map(toNotebookNode) };
    }
    const parent = await parentAt(kernel, input.notebook, input.path);
    const tree = await listDocuments(kernel, parent, { depth: input.maxDepth, signal });
    return { notebook: parent.notebook, path: parent.path, tree: tree.map(toNode) };
  },
  present: ({ tree }) => drawTree(tree).join('\n') || 'No documents.',
});

export const searchDocs = defineRead({
  tool,
  name: 'search_docs',
  description: "Find a notebook's documents by words in their title, name, alias or path.",
  permission: 'r',
  input: {
    notebook,
    query: described(z.string().check(z.trim(), z.minLength(1), z.maxLength(1000)), 'The words, in any letter case.'),
    path: described(z.optional(z.string()), 'Search only under this storage path.'),
    ...pagingInput(50),
  },
  async run({ kernel, signal }, input) {
    const tree = await listDocuments(kernel, await parentAt(kernel, input.notebook, input.path ?? '/'), { signal });
    const [docs, page] = paginate(searchTree(tree, input.query), input);
    return { docs: docs.map(toListed), ...page };
  },
});

export const getDoc = defineRead({
  tool,
  name: 'get_doc',
  description: "Read a document as SiYuan's Markdown, in windows of whole blocks, or as the editor's HTML.",
  permission: 'r',
  input: {
    id: documentId,
    mode: described(z._default(z.enum(['markdown', 'html']), 'markdown'), 'The form of the content.'),
    size: described(z.optional(positive), 'For html: about how many blocks to load.'),
    blockStart: described(z._default(z.int().check(z.minimum(0)), 0), 'The first top-level block, from 0.'),
    blockLimit: described(
      z.optional(positive.check(z.maximum(WINDOW_LIMITS.blocks))),
      'The most blocks to return, up to 2,000.',
    ),
    tokenBudget: described(z.optional(positive), 'The most tokens to return, at four characters each.'),
    includeBlockIds: described(z.optional(z.boolean()), 'Also list the ID and type of each block.'),
  },
  async run({ kernel }, { id, mode, size, ...window }) {
    if (mode === 'html' && (window.blockStart > 0 || (window.blockLimit ?? window.tokenBudget)))
      throw invalidArguments(
        'blockStart, blockLimit and tokenBudget are for the mode "markdown". For "html" there is size.',
      );
    await flush(kernel);
    const { root, notebook } = await readDocument(kernel, id);
    const content: Partial<Window> & { content: string } =
      mode === 'html' ? await readHtml(kernel, root, size) : await readWindow(kernel, root, window);
    return { id, notebook, title: titleOf(root), mode, ...content };
  },
  present({ content, blockRefs, nextWindow: next, truncated }) {
    const ids = blockRefs?.map(({ blockIndex, id, type }) => `${blockIndex} ${id} ${type}`).join('\n');
    const more = next
      ? `There is more: --block-start ${next.blockStart}`
      : truncated && 'There is more: give a larger --size';
    return [content, ids, more].filter(Boolean).join('\n\n');
  },
});

async function readWindow(kernel: Kernel, root: Block, request: WindowRequest): Promise<Window> {
  const veil = new Veil(kernel);
  // A damaged database stays a placeholder, and does not keep the text from being read.
  const databases = await veil.databasesFor(root).catch(tolerate('document_damaged'));
  return cutWindow(await veil.tree(root), request, databases);
}

async function readHtml(kernel: Kernel, root: Block, size?: number): ReturnType<typeof readEditorHtml> {
  if (await new Veil(kernel).isNeedlessFor(root)) return readEditorHtml(kernel, root.ID, size);
  throw denied('As HTML this could quote a notebook whose permission is "none", though the mode "markdown" works.');
}

export const getOutline = defineRead({
  tool,
  name: 'get_outline',
  description: "Read a document's headings as a tree, with their IDs.",
  permission: 'r',
  input: { id: documentId },
  async run({ kernel }, { id }) {
    await flush(kernel);
    const { root, notebook } = await readDocument(kernel, id);
    const headings = headingsIn(await new Veil(kernel).tree(root));
    return { id, notebook, outline: nestHeadings(headings), headingCount: headings.length };
  },
});

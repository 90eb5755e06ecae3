import * as z from 'zod/mini';
import { defineWrite } from '../../actions/action';
import { blockId, described, invalidArguments } from '../../actions/schema';
import { parentById } from '../../kernel/tree';
import { planMove, planReorder } from './arrange';
import { toStoredAttributes } from './attributes';
import { planCreate, planDailyNote } from './create';
import { planAttributes, planDuplicate, planRename } from './edit';
import { planDocumentToHeading, planHeadingToDocument } from './headings';
import { LINK_MODES, onlyLooks, planLinkTargets } from './link-targets';
import { documentId, listOf, markdown, notebook, oneDocument, tool } from './parameters';
import { planRemove } from './remove';
import { documentAt, documentById, documentIn, namedDocument, outermost, parentAt } from './targets';

const optionalText = z.optional(z.string());

export const create = defineWrite({
  tool,
  name: 'create',
  description: 'Create a document from Markdown, with any levels above it that are missing.',
  permission: 'rw',
  input: {
    notebook,
    path: described(optionalText, 'The path of titles, like /Inbox/Weekly Note.'),
    parentPath: described(optionalText, "In place of path: /, or the parent's path of titles or storage path."),
    title: described(optionalText, 'With parentPath: the title.'),
    markdown,
    icon: described(optionalText, 'An emoji, or its code such as 1f4d4.'),
  },
  plan: ({ kernel }, input) => planCreate(kernel, input),
});

const linkTarget = z.strictObject({
  key: z.string().check(z.minLength(1)),
  id: z.optional(blockId),
  title: optionalText,
});

export const ensureLinkTargets = defineWrite({
  tool,
  name: 'ensure_link_targets',
  description:
    "Map an import's keys to a parent's children: find them by ID, or create them. Creating needs validateOnly first.",
  permission: 'rw',
  input: {
    notebook,
    parentId: described(blockId, "The parent document's ID."),
    mode: described(z.enum(LINK_MODES), 'resolve and reuse only read.'),
    targets: described(
      z.array(linkTarget).check(z.minLength(1), z.maxLength(100)),
      'Up to 100 of {key, id}, or for create {key, title}.',
    ),
    markdown,
    dryRun: described(z.optional(z.boolean()), 'For create: only say what would be created.'),
  },
  onlyReads: onlyLooks,
  plan: ({ kernel }, input) => planLinkTargets(kernel, input),
});

export const rename = defineWrite({
  tool,
  name: 'rename',
  description: 'Give a document another title.',
  permission: 'rw',
  input: { title: described(z.string(), 'The new title.'), ...oneDocument },
  async plan({ kernel }, input, stage) {
    await stage.freeze();
    return planRename(kernel, await namedDocument(kernel, input), input.title);
  },
});

export const remove = defineWrite({
  tool,
  name: 'remove',
  description: 'Remove documents with all their descendants.',
  permission: 'rwd',
  dangerous: true,
  input: {
    ...oneDocument,
    ids: described(listOf(blockId), 'In place of id: several IDs.'),
    paths: described(listOf(z.string()), 'In place of path: several storage paths.'),
  },
  async plan({ kernel, signal }, { id, ids, notebook, path, paths }, stage) {
    if ([id, ids, path, paths].filter((way) => way !== undefined).length !== 1 || (path !== undefined && !notebook))
      throw invalidArguments('Give exactly one of id, ids, notebook and path, or paths.');
    await stage.freeze();
    const find = (id ?? ids) ? documentIn : documentAt;
    const targets = await outermost([id ?? ids ?? path ?? paths ?? []].flat(), (name) => find(kernel, notebook, name));
    return planRemove(kernel, targets, { signal });
  },
});

export const move = defineWrite({
  tool,
  name: 'move',
  description: 'Move documents with all their descendants under another document, or to the top of a notebook.',
  permission: 'rw',
  dangerous: true,
  input: {
    fromIDs: described(listOf(blockId), "The documents' IDs."),
    toID: described(z.optional(blockId), 'With fromIDs: the ID of the new parent, a document or a notebook.'),
    fromPaths: described(listOf(z.string()), 'In place of fromIDs: their storage paths.'),
    toNotebook: described(z.optional(blockId), "With fromPaths: the new notebook's ID."),
    toPath: described(optionalText, "With fromPaths: / or the new parent's storage path."),
  },
  async plan({ kernel }, input, stage) {
    const { fromIDs, toID, fromPaths, toNotebook, toPath } = input;
    const given = Object.values<unknown>(input).filter((value) => value !== undefined).length;
    await stage.freeze();
    if (fromIDs && toID && given === 2)
      return planMove(
        kernel,
        await outermost(fromIDs, (id) => documentById(kernel, id)),
        await parentById(kernel, toID),
      );
    if (!fromPaths || !toNotebook || toPath === undefined || given > 3)
      throw invalidArguments('Give either fromIDs and toID, or fromPaths, toNotebook and toPath.');
    const sources = await outermost(fromPaths, (path) => documentAt(kernel, undefined, path));
    return planMove(kernel, sources, await parentAt(kernel, toNotebook, toPath));
  },
});

export const reorder = defineWrite({
  tool,
  name: 'reorder',
  description: "Put a parent's children in a given order, and switch their notebook to custom order.",
  permission: 'rw',
  input: {
    parentID: described(blockId, 'The ID of a notebook or a document.'),
    orderedIDs: described(z.array(blockId).check(z.minLength(1)), 'Every visible child, once each.'),
  },
  plan: async ({ kernel }, input) => planReorder(kernel, await parentById(kernel, input.parentID), input.orderedIDs),
});

export const setAttr = defineWrite({
  tool,
  name: 'set_attr',
  description: "Set or remove a document's attributes.",
  permission: 'rw',
  input: {
    id: documentId,
    attrs: described(
      z.record(
        z.string(),
        z.union([z.string(), z.array(z.string()), z.null()], 'expected text, a list of texts, or null'),
      ),
      'Any of icon, cover, name, alias, memo, bookmark, tags and custom-*. An empty value or null removes one.',
    ),
  },
  async plan({ kernel }, { id, attrs }, stage) {
    const attributes = toStoredAttributes(attrs);
    await stage.freeze();
    return planAttributes(await documentById(kernel, id), attributes);
  },
});

export const createDailyNote = defineWrite({
  tool,
  name: 'create_daily_note',
  description: "Get today's daily note, and create it by the notebook's settings if there is none.",
  permission: 'rw',
  input: { notebook },
  plan: ({ kernel }, input, stage) => planDailyNote(kernel, input.notebook, stage),
});

export const duplicate = defineWrite({
  tool,
  name: 'duplicate',
  description: 'Copy a document, without its children, to the place after it.',
  permission: 'rw',
  input: { id: documentId },
  async plan({ kernel }, { id }, stage) {
    await stage.freeze();
    return planDuplicate(kernel, await documentById(kernel, id));
  },
});

export const headingToDoc = defineWrite({
  tool,
  name: 'heading_to_doc',
  description: "Turn a heading and its section into a document, which keeps the heading's ID.",
  permission: 'rw',
  input: {
    headingID: described(blockId, "The heading's ID."),
    targetNotebook: notebook,
    targetPath: described(optionalText, "The parent's storage path. By default, the top of the notebook."),
    previousPath: described(optionalText, 'The storage path of the sibling that it is to follow.'),
  },
  async plan({ kernel }, input, stage) {
    await stage.freeze();
    return planHeadingToDocument(kernel, input);
  },
});

export const docToHeading = defineWrite({
  tool,
  name: 'doc_to_heading',
  description: "Turn a document without children into a section of another. The heading keeps the document's ID.",
  permission: 'rw',
  input: {
    srcID: documentId,
    targetID: described(blockId, 'The block that it goes before, or a document that it goes to the start of.'),
    after: described(z._default(z.boolean(), false), 'Put it after the block, or at the end of the document.'),
  },
  async plan({ kernel }, input, stage) {
    await stage.freeze();
    return planDocumentToHeading(kernel, input);
  },
});

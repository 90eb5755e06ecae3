import * as z from 'zod/mini';
import { type Action, defineRead, defineWrite } from '../../actions/action';
import { Areas } from '../../actions/areas';
import { paginate, pagingInput } from '../../actions/paging';
import { blockId, described, invalidArguments } from '../../actions/schema';
import { countByStatus } from '../../blocks/diff';
import { toMarkdown } from '../../blocks/markdown';
import type { Warning } from '../../journal/plan';
import { locateDocument } from '../../kernel/documents';
import { listVersions as listAllVersions } from '../../versions/list';
import { listNamed } from '../../versions/named';
import { newestFirst } from '../../versions/version';
import { readBlockHistory } from './block-history';
import { compareSides, unrecordedDatabases } from './compare';
import { Distances } from './distances';
import { planDelete, planLink, planRename, planSave } from './naming';
import { presentChanges, reportChanges, withUnchanged } from './report';
import { planBlockState, planCopy, planRollback } from './rollback';

const tool = 'timeline';

const someText = z.string().check(z.trim(), z.minLength(1));
const documentId = described(blockId, "The document's ID.");
const owningDocumentId = described(z.optional(blockId), "The document's ID, unless the scope is global.");
const key = z.string().check(z.trim(), z.regex(/^\w+:.+:[0-9a-f]{16}$/, 'expected a changeKey from compare_node'));
const tag = described(someText, "The version's tag, from list_nodes or list_versions.");
const name = described(
  z.string().check(z.maxLength(1000), z.regex(/\S/, 'must not be blank')),
  'The name, kept exactly as given; up to 1,000 characters.',
);

function documentFor(scope: string, id: string | undefined): string | undefined {
  if (scope === 'global') return undefined;
  if (!id) throw invalidArguments(`The scope "${scope}" needs documentId.`);
  return id;
}

export const listNodes = defineRead({
  tool,
  name: 'list_nodes',
  description: "List named versions, Sisyphus's included, newest first.",
  permission: 'r',
  input: {
    scope: described(z.enum(['global', 'document', 'all']), "The workspace's versions, one document's, or both."),
    documentId: owningDocumentId,
    ...pagingInput(50),
  },
  async run({ kernel }, input) {
    const id = documentFor(input.scope, input.documentId);
    if (id) await locateDocument(kernel, id);
    const warnings: Warning[] = [];
    const named = (await listNamed(kernel, id, warnings)).filter(
      ({ source, scope }) => source !== 'tagged' && scope !== 'legacy',
    );
    const [nodes, page] = paginate(
      named.filter(({ scope }) => input.scope === 'all' || scope === input.scope).sort(newestFirst),
      input,
    );
    return { nodes, ...page, warnings };
  },
});

export const listVersions = defineRead({
  tool,
  name: 'list_versions',
  description:
    "List a document's versions from every source, newest first. Unnamed neighbours with equal content count as one.",
  permission: 'r',
  input: { documentId, ...pagingInput(50) },
  async run({ kernel, signal, onProgress }, input) {
    await locateDocument(kernel, input.documentId);
    const [all, distances] = await Promise.all([
      listAllVersions(kernel, input.documentId),
      Distances.open(kernel, input.documentId),
    ]);
    const rows = await distances.measureAll(all.versions, { signal, onProgress });
    const [versions, page] = paginate(
      rows.map(({ version, changes, unreadable }) => ({ ...version, changes, unreadable })),
      input,
    );
    return { versions, ...page, warnings: all.warnings };
  },
});

export const createNode = defineWrite({
  tool,
  name: 'create_node',
  description: 'Save a named version of a document, or of the whole workspace. Only the latter needs a repo key.',
  permission: 'rw',
  input: {
    name,
    scope: described(z.enum(['global', 'document']), 'The whole workspace, or one document.'),
    documentId: owningDocumentId,
  },
  async plan({ kernel }, input, stage) {
    const id = documentFor(input.scope, input.documentId);
    // Ahead of the plan, which makes a snapshot.
    if (id && kernel.access.limited) kernel.access.require((await locateDocument(kernel, id)).notebook, 'rw');
    return planSave(kernel, input.name, id, stage);
  },
});

export const renameNode = defineWrite({
  tool,
  name: 'rename_node',
  description: 'Give a named version another name. Its tag stays.',
  permission: 'rw',
  input: { tag, name, documentId: owningDocumentId },
  plan: ({ kernel }, input) => planRename(kernel, input.tag, input.documentId, input.name),
});

/** Only the dock offers this, since it takes a person to know what a legacy node was for. */
export const linkNode = defineWrite({
  tool,
  name: 'link_node',
  description: 'Link a legacy Sisyphus node to a document, or make it global.',
  permission: 'rw',
  input: { tag, documentId: owningDocumentId },
  plan: ({ kernel }, input) => planLink(kernel, input.tag, input.documentId),
});

export const deleteNode = defineWrite({
  tool,
  name: 'delete_node',
  description: 'Delete a named version. Its snapshot stays, but is no longer protected from a purge.',
  permission: 'rwd',
  dangerous: true,
  input: { tag, documentId: owningDocumentId },
  plan: ({ kernel }, input, stage) => planDelete(kernel, input.tag, input.documentId, stage),
});

export const compareNode = defineRead({
  tool,
  name: 'compare_node',
  description:
    'List the blocks, database cells and assets that differ between a version and the document now. It changes nothing.',
  permission: 'r',
  input: {
    documentId,
    tag,
    laterTag: described(z.optional(someText), 'Compare with this version instead of the document as it is now.'),
    includeUnchanged: described(z.optional(z.boolean()), 'Also list the blocks that have not changed.'),
    ...pagingInput(20),
  },
  async run({ kernel }, input) {
    const comparison = await compareSides(kernel, input);
    const { past, changes: all } = comparison;
    const [shown, page] = paginate(input.includeUnchanged ? withUnchanged(comparison) : all, input);
    const changes = reportChanges(comparison, shown, !input.laterTag);
    return {
      node: past.version,
      noChanges: all.length === 0,
      stats: countByStatus(all),
      changes,
      ...page,
      warnings: unrecordedDatabases(comparison),
    };
  },
  present({ noChanges, stats, changes, page, pageCount, warnings }) {
    const counts = Object.entries(stats).map(([status, count]) => `${count} ${status}`);
    const footer = noChanges ? 'Nothing differs.' : `${counts.join(', ')}. Page ${page} of ${pageCount}.`;
    return [presentChanges(changes), footer, ...warnings.map(({ message }) => message)].filter(Boolean).join('\n\n');
  },
});

export const rollbackDocument = defineWrite({
  tool,
  name: 'rollback_document',
  description: 'Restore a whole document to a version, with its databases and missing assets.',
  permission: 'rwd',
  dangerous: true,
  input: { documentId, tag },
  plan: ({ kernel }, input, stage) => planRollback(kernel, input.documentId, input.tag, undefined, stage),
});

export const rollbackBlock = defineWrite({
  tool,
  name: 'rollback_block',
  description: 'Take back one change that compare_node listed, or several. Every other block stays as it is.',
  permission: 'rwd',
  dangerous: true,
  input: {
    documentId,
    tag,
    changeKey: described(z.optional(key), 'From compare_node. It goes stale when that block is edited.'),
    changeKeys: described(z.optional(z.array(key)), 'Several changes, restored as one operation.'),
  },
  plan({ kernel }, { changeKey, changeKeys = [], ...input }, stage) {
    const keys = changeKey ? [changeKey, ...changeKeys] : changeKeys;
    if (keys.length === 0) throw invalidArguments('Give changeKey or changeKeys, from compare_node.');
    return planRollback(kernel, input.documentId, input.tag, keys, stage);
  },
});

export const restoreAsNew = defineWrite({
  tool,
  name: 'restore_as_new',
  description: 'Restore a version as a new document beside the original, with new block IDs.',
  permission: 'rw',
  input: {
    documentId,
    tag,
    title: described(z.optional(someText), "By default the old title and the version's name."),
  },
  plan: ({ kernel }, input) => planCopy(kernel, input.documentId, input.tag, input.title),
});

export const blockHistory = defineRead({
  tool,
  name: 'block_history',
  description: 'List the distinct states of one block, newest first, in whichever documents it has been.',
  permission: 'r',
  input: { id: described(blockId, "The block's ID. It may have been deleted."), ...pagingInput(50) },
  async run(context, input) {
    const areas = new Areas(context.kernel);
    const all = await readBlockHistory(context.kernel, input.id, context);
    const visible = await areas.readable(all, async (state) => [await areas.ofDocument(state.documentId)]);
    const [found, page] = paginate(visible, input);
    const states = found.map(({ entry, ...state }) => ({
      ...state,
      type: entry.block.Type,
      markdown: toMarkdown(entry.block),
    }));
    return { states, ...page };
  },
});

export const restoreBlockState = defineWrite({
  tool,
  name: 'restore_block_state',
  description: 'Give a block a state from block_history, where it is now. A deleted block returns to that document.',
  permission: 'rwd',
  dangerous: true,
  input: {
    id: described(blockId, "The block's ID."),
    documentId: described(blockId, "The state's documentId."),
    tag: described(someText, "The state's tag."),
  },
  async plan({ kernel }, input, stage) {
    await new Areas(kernel).requireDocument(input.documentId, 'r');
    return planBlockState(kernel, input, stage);
  },
});

export const timelineActions: readonly Action[] = [
  listNodes,
  listVersions,
  createNode,
  renameNode,
  compareNode,
  deleteNode,
  rollbackDocument,
  rollbackBlock,
  restoreAsNew,
  blockHistory,
  restoreBlockState,
];

import * as z from 'zod/mini';
import { type Action, type Context, defineRead } from '../../actions/action';
import { blockId, described, invalidArguments } from '../../actions/schema';
import { titleOf } from '../../blocks/document';
import { timestamp } from '../../blocks/ids';
import { randomHex } from '../../common/bytes';
import { ArchivistError } from '../../common/errors';
import { locateDocument, readDocument } from '../../kernel/documents';
import { exportMarkdown } from '../../kernel/exporter';
import { writeFile } from '../../kernel/files';
import { explainReadOnly, flush } from '../../kernel/system';
import { requireNotebook } from '../../kernel/tree';
import type { LocalFiles } from '../../local/files';
import { joined } from '../../local/folder';
import { extractDocument, EXTRACTION_FOLDER } from './extract';
import { mirrorNotebook, verifyMirror } from './mirror';
import { safeName } from './names';
import { EXPORT_FOLDER, packResources } from './resources';
import { snapshotPage } from './snapshot';
import { exportDiscreetly } from './visible';

const tool = 'file';

const text = z.string().check(z.trim(), z.minLength(1));
const documentId = described(blockId, "The document's ID.");
const notebookID = described(blockId, "The notebook's ID.");

function localFiles({ local }: Context): LocalFiles {
  if (local) return local;
  throw invalidArguments('There are no local files here. Use the desktop app or the CLI.');
}

export const exportMd = defineRead({
  tool,
  name: 'export_md',
  description: "Give a document as Markdown, by SiYuan's own exporter. Nothing is written.",
  permission: 'r',
  files: 'none',
  input: { id: documentId },
  async run({ kernel }, { id }) {
    await flush(kernel);
    const { notebook } = await locateDocument(kernel, id);
    const exported = (await exportDiscreetly(kernel, id)) ?? (await exportMarkdown(kernel, id));
    if (exported.hPath !== '') return { id, notebook, ...exported };
    throw new ArchivistError('document_not_found', `SiYuan could not export ${id}. It may have been deleted.`);
  },
  present: ({ content }: { content: string }) => content.trimEnd(),
});

export const exportMarkdownSnapshot = defineRead({
  tool,
  name: 'export_markdown_snapshot',
  description: "Give a page of a notebook's documents as Markdown, with safe paths and hashes. Nothing is written.",
  permission: 'r',
  files: 'none',
  input: {
    notebookID,
    roots: described(
      z.optional(z.array(text).check(z.minLength(1))),
      'Subtrees by storage path or titles; ["/"] is all.',
    ),
    documentIDs: described(z.optional(z.array(blockId).check(z.minLength(1))), 'Single documents, instead of roots.'),
    limit: described(z._default(z.int().check(z.minimum(1), z.maximum(200)), 20), 'Documents on a page, up to 200.'),
    cursor: described(z.optional(text), 'The nextCursor of the page before.'),
  },
  run: snapshotPage,
});

export const exportResources = defineRead({
  tool,
  name: 'export_resources',
  description: "Pack files and folders under data/ into a zip, in the workspace's temp folder or at a local path.",
  permission: 'r',
  dangerous: true,
  files: 'none',
  input: {
    paths: described(z.array(text).check(z.minLength(1)), 'Such as assets/a.png or /data/templates.'),
    name: described(z.optional(text), 'The name of the zip, and of the folder in it.'),
    outputPath: described(z.optional(text), 'A local file to create. One that exists is not replaced.'),
  },
  localPath: ({ outputPath }) => outputPath,
  subject: (_, { paths }) => paths.join(', '),
  async run(context, input): Promise<{ path?: string; outputPath?: string; bytes: number; files: number }> {
    const { kernel } = context;
    const name = safeName(input.name?.replace(/\.zip$/i, '') ?? `export-${timestamp()}`);
    const { files, content } = await packResources(context, input.paths, name);
    if (input.outputPath) {
      const { path, size } = await localFiles(context).create(input.outputPath, content);
      return { outputPath: path, bytes: size, files };
    }
    const [path, bytes] = [`${EXPORT_FOLDER}/${randomHex(8)}-${name}.zip`, await joined(content)];
    await writeFile(kernel, path, bytes).catch((error: unknown) => explainReadOnly(kernel, error));
    return { path, bytes: bytes.length, files };
  },
});

export const extractDoc = defineRead({
  tool,
  name: 'extract_doc',
  description: 'Write a document as Markdown to a local folder, with its assets, databases and embedded blocks.',
  permission: 'r',
  dangerous: true,
  input: {
    id: documentId,
    outputDir: described(
      z.optional(text),
      `The document gets a folder of its own in this one, by default ${EXTRACTION_FOLDER}.`,
    ),
  },
  localPath: ({ outputDir }) => outputDir ?? EXTRACTION_FOLDER,
  subject: async ({ kernel }, { id }) => titleOf((await readDocument(kernel, id)).root),
  async run(context, { id, outputDir }) {
    const local = localFiles(context);
    const outputRoot = local.resolve(outputDir ?? EXTRACTION_FOLDER);
    const extraction = await extractDocument(context, id, (name) => local.folder(`${outputRoot}/${name}`));
    return { outputRoot, defaultOutputDirUsed: outputDir === undefined, ...extraction };
  },
});

export const syncMirror = defineRead({
  tool,
  name: 'sync_mirror',
  description: 'Bring a local folder of plain Markdown up to date with a notebook. Files edited there are left alone.',
  permission: 'r',
  dangerous: true,
  input: {
    notebookID,
    outputDir: described(text, 'The folder of this notebook alone.'),
    verify: described(z.optional(z.boolean()), 'Write nothing; check the folder against its manifest.'),
  },
  localPath: ({ outputDir, verify }) => (verify ? undefined : outputDir),
  subject: async ({ kernel }, input) => (await requireNotebook(kernel, input.notebookID)).name,
  async run(context, input) {
    const folder = localFiles(context).folder(input.outputDir);
    const result = await (input.verify ? verifyMirror : mirrorNotebook)(context, input.notebookID, folder);
    return { notebookID: input.notebookID, outputDir: folder.path, ...result };
  },
});

export const exportActions: readonly Action[] = [
  exportMd,
  exportMarkdownSnapshot,
  exportResources,
  extractDoc,
  syncMirror,
];

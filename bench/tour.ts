import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// One use of every action, in an order in which each finds what it needs, and which leaves the notes as they were.

/** Runs an action, such as `timeline.list_nodes`. `note` tells two uses of one action apart. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Results are whatever JSON the interface gives.
export type Call = (name: string, args?: object, note?: string) => Promise<any>;

export interface Subject {
  notebook: string;
  /** A document of the workspace's own, with a heading and an image. */
  id: string;
  /** An empty folder outside the workspace. */
  folder: string;
}

async function documents(call: Call, { notebook, id }: Subject): Promise<void> {
  await call('document.lookup', { id });
  for (const name of ['get_doc', 'get_outline', 'get_child_blocks', 'get_child_docs'])
    await call(`document.${name}`, { id });
  await call('document.list_tree', { notebook, path: '/' });
  await call('document.search_docs', { notebook, query: 'note' });

  const { id: parent } = await call('document.create', {
    notebook,
    path: '/Tour',
    markdown: 'Start\n\n## Part\n\nIts text',
  });
  const linking = { notebook, parentId: parent, mode: 'create', targets: [{ key: 'index', title: 'Index' }] };
  const { requestId, expectedStructureHash } = await call(
    'document.ensure_link_targets',
    { ...linking, validateOnly: true },
    'preflight',
  );
  const { linkMap } = await call('document.ensure_link_targets', { ...linking, requestId, expectedStructureHash });
  const { id: copy } = await call('document.duplicate', { id });
  await call('document.rename', { id: copy, title: 'Copy' });
  await call('document.set_attr', { id: copy, attrs: { 'custom-state': 'seen' } });
  await call('document.move', { fromIDs: [copy], toID: parent });
  await call('document.reorder', { parentID: parent, orderedIDs: [linkMap.index.id, copy] });
  const { blocks } = await call('document.get_child_blocks', { id: parent });
  const part = await call('document.heading_to_doc', { headingID: blocks[1].id, targetNotebook: notebook });
  await call('document.doc_to_heading', { srcID: part.id, targetID: blocks[0].id });
  const daily = await call('document.create_daily_note', { notebook });
  await call('recovery.undo', { operationId: daily.operationId });

  await call('document.remove', { id: parent });
  await call('recovery.list_deleted');
  await call('recovery.list_losses');
  await call('recovery.restore_deleted', { id: parent });
  await call('document.remove', { id: parent });
  await call('recovery.list_operations');
}

async function timeline(call: Call, { id: documentId }: Subject): Promise<void> {
  const edit = () => call('document.set_attr', { id: documentId, attrs: { 'custom-tour': 'edited' } });
  const { tag } = (await call('timeline.create_node', { name: 'Tour', scope: 'document', documentId })).node;
  const version = { documentId, tag };
  await call('timeline.rename_node', { ...version, name: 'Toured' });
  await call('timeline.list_nodes', { scope: 'document', documentId });
  await edit();
  await call('timeline.list_versions', { documentId });
  const [{ changeKey }] = (await call('timeline.compare_node', version)).changes;
  await call('timeline.rollback_block', { ...version, changeKey });
  await edit();
  await call('timeline.rollback_document', version);
  const [{ id }] = (await call('document.get_child_blocks', { id: documentId })).blocks;
  await call('timeline.block_history', { id });
  await call('timeline.restore_block_state', { ...version, id });
  await call('recovery.undo', { operationId: (await call('timeline.restore_as_new', version)).operationId });
  await call('timeline.delete_node', version);
}

async function assets(call: Call, { id, folder }: Subject): Promise<void> {
  const file = join(folder, 'tour.txt');
  writeFileSync(file, 'A file of the tour');
  const { path } = await call('file.upload_asset', { file });
  const [image] = (await call('file.get_doc_assets', { id, assetType: 'image' })).assets;
  await call('file.audit_image_refs', { id, expectedRefs: [image] });
  await call('file.get_image_ocr_text', { path: image });
  await call('file.list_unused_assets');
  await call('file.audit_assets');
  const { newPath } = await call('file.rename_asset', { oldPath: path, newName: 'toured' });
  await call('file.delete_asset', { path: newPath });
  await call('recovery.recover_assets', { paths: [newPath] });
  await call('file.remove_unused_assets', { paths: [newPath] });
}

async function templates(call: Call, { notebook, id }: Subject): Promise<void> {
  const path = 'tour.md';
  await call('file.create_template', { path, markdown: '# .action{.title}' });
  await call('file.update_template', { path, markdown: '## .action{.title}' });
  await call('file.list_templates');
  for (const name of ['read_template', 'check_template']) await call(`file.${name}`, { path });
  await call('file.render', { engine: 'template', id, path, preview: true });
  const made = await call('file.create_doc_from_template', { path, parentID: notebook, title: 'From the tour' });
  await call('recovery.undo', { operationId: made.operationId });
  await call('file.move_template', { path, newPath: 'toured.md' });
  await call('file.save_doc_as_template', { id, name: 'tour' });
  for (const made of [path, 'toured.md']) await call('file.delete_template', { path: made });
}

async function exports(call: Call, { notebook: notebookID, id, folder }: Subject): Promise<void> {
  await call('file.export_md', { id });
  await call('file.export_markdown_snapshot', { notebookID, documentIDs: [id] });
  await call('file.extract_doc', { id, outputDir: join(folder, 'extracted') });
  const [image] = (await call('file.get_doc_assets', { id, assetType: 'image' })).assets;
  await call('file.export_resources', { paths: [`data/${image}`], outputPath: join(folder, 'resources.zip') });
  const mirror = { notebookID, outputDir: join(folder, 'mirror') };
  await call('file.sync_mirror', mirror);
  await call('file.sync_mirror', mirror, 'again');
}

export async function tour(call: Call, subject: Subject): Promise<void> {
  mkdirSync(subject.folder, { recursive: true });
  for (const part of [documents, timeline, assets, templates, exports]) await part(call, subject);
}

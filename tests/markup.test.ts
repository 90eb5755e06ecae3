import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { textOf } from '../src/blocks/content';
import { renderTemplate } from '../src/features/templates/render';
import { STARTERS } from '../src/features/templates/ui/starters';
import { findRecentDocuments } from '../src/kernel/recent-documents';
import { brokenLinks, contentsOf, useFolders } from './exports/support';
import { addMarkup, marked } from './support/markup';
import { testOnSiyuan, useWorkspace } from './support/workspace';

const workspace = useWorkspace();
const newFolder = useFolders();

let sample;
beforeAll(async () => (sample = await addMarkup(workspace)));

const idsOf = (documents) => documents.map(({ id }) => id);

test('a marked title is found as typed, and a quote in a search matches only itself', async () => {
  const { notebook, documentId } = sample;
  const search = async (query) => idsOf((await workspace.call('document.search_docs', { notebook, query })).docs);
  expect(await search(marked('Title'))).toEqual([documentId]);
  expect(await search("'OR'1'='1")).toEqual([]);
  const { idPath, humanPath } = await workspace.call('document.lookup', { notebook, hPath: `/${marked('Title')}` });
  expect([idPath.id, humanPath.notebookName]).toEqual([documentId, marked('Notebook')]);
  await expect(workspace.call('document.get_doc', { id: "x' OR '1'='1" })).rejects.toMatchObject({
    type: 'invalid_arguments',
  });
});

test('an export escapes marked text, and gives its files names that every system allows', async () => {
  const outputDir = newFolder();
  await workspace.call('file.sync_mirror', { notebookID: sample.notebook, outputDir });
  const { extractedDir } = await workspace.call('file.extract_doc', { id: sample.documentId, outputDir: newFolder() });
  for (const folder of [outputDir, extractedDir]) {
    const files = contentsOf(folder);
    expect(Object.keys(files).join()).not.toMatch(/["<>]/);
    expect(brokenLinks(folder)).toEqual([expect.stringContaining('assets/missing')]);
    const [, frontMatter, body] = Object.entries(files)
      .find(([path]) => path.endsWith('.md'))[1]
      .split(/^---$/m);
    expect(parse(frontMatter).title).toBe(marked('Title'));
    for (const name of ['Heading', 'Text', 'Link', 'Database', 'Column', 'Row', 'Cell'])
      expect(body).toContain(marked(name).replace(/[<&]/g, '\\$&'));
    // An HTML block and a code block are kept as their author wrote them.
    expect(body.match(/\w+(?='"><img)/g)).toEqual(['Html', 'Code']);
  }
});

testOnSiyuan(
  'a marked title stays text in SQL, and an answer in what a template makes',
  'SQL and templates',
  async () => {
    const { kernel } = workspace;
    const markdown = '.action{/* ask text: Guest */}.action{$guest := "x"}With .action{$guest}';
    await workspace.call('file.create_template', { path: 'Visit', markdown });
    const { id } = await workspace.call('file.create_doc_from_template', {
      path: 'Visit',
      parentID: sample.documentId,
      title: marked('Child'),
      answers: { guest: marked('Guest') },
    });
    expect((await workspace.read(id)).root.Children.map(textOf)).toEqual([`With ${marked('Guest')}`]);

    await expect.poll(async () => idsOf(await findRecentDocuments(kernel, marked('Child')))).toEqual([id]);
    expect(await findRecentDocuments(kernel, "')) > 0 OR 1 --")).toEqual([]);
    const index = await renderTemplate(kernel, STARTERS.index(), { id: sample.documentId, preview: true });
    expect(index.match(/(?<= data-id=")[^"]+/g)).toEqual([id]);
    expect(index).not.toContain('<img');
  },
);

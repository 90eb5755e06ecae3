import { decodeHTML } from 'entities/decode';
import fc from 'fast-check';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { textOf as textOfBlock } from '../../src/blocks/content';
import { newId } from '../../src/blocks/ids';
import { sha256, toBytes } from '../../src/common/bytes';
import { renderTemplate } from '../../src/features/templates/render';
import { listFolder } from '../../src/kernel/files';
import { intercepted, onSiyuan, testOnSiyuan, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const renderTest = (name, body) => testOnSiyuan(name, 'its template engine', body);

let id;
beforeAll(async () => void (id = await workspace.put(b.doc('Target', 'Text'))));

const preview = (text, answers) => renderTemplate(workspace.kernel, text, { id, preview: true }, answers);
const textOf = (dom) => decodeHTML(dom.replace(/<[^>]*>|\u200b/g, ''));
const typesIn = (dom) => [...dom.matchAll(/data-type="Node(\w+)"/g)].map(([, type]) => type);

async function renderFile(text, args = {}) {
  await workspace.writeText('data/templates/report.md', text);
  return (await workspace.call('file.render', { engine: 'template', id, path: 'report.md', ...args })).content;
}

const FORM = `.action{/* ask text: Topic */ -}
.action{$topic := "Sync" -}
.action{/* Ask Choice： Room | A-1 | B */ -}
.action{$room := "B" -}
.action{/* ask date: Day */ -}
.action{$day := now | date "2006" -}
`;

renderTest('both engines render, and a BOM or CRLF makes no difference', async () => {
  const dom = await renderFile('\uFEFF# .action{.title}\r\n\r\n```\r\na\r\nb\r\n```\r\n', { preview: true });
  expect([typesIn(dom), textOf(dom)]).toEqual([['Heading', 'CodeBlock'], 'Targeta\nb\n']);
  const { content } = await workspace.call('file.render', {
    engine: 'sprig',
    template: 'Today: {{now | date "2006"}}',
  });
  expect(content).toBe(`Today: ${new Date().getFullYear()}`);
});

renderTest('a failure names its line, or the missing document', async () => {
  await expect(renderFile('a\n\n.action{div 1 0}')).rejects.toMatchObject({
    type: 'template_error',
    message: expect.stringMatching(/line 3: at <div 1 0>/),
  });
  await expect(renderFile('a', { id: '20200101010101-aaaaaaa' })).rejects.toMatchObject({ type: 'document_not_found' });
});

renderTest('a hundred previews of a template with a database leave data/ as it was', async () => {
  const database = newId();
  await workspace.api('av/renderAttributeView', { id: database });
  const text = `<div data-type="NodeAttributeView" data-av-id="${database}" data-av-type="table"></div>\n`;
  await renderFile(text);
  await workspace.read(id);
  const data = join(workspace.running.workspace, 'data');
  const contents = () =>
    readdirSync(data, { recursive: true })
      .sort()
      .map((name) => [name, statSync(join(data, name)).isFile() && sha256(readFileSync(join(data, name)))]);
  const before = contents();
  for (let round = 0; round < 100; round++) expect(typesIn(await preview(`${round}\n\n${text}`))).toContain('Table');
  await workspace.call('file.render', { id, path: 'report' });
  expect(contents()).toEqual(before);
  const drafts = async () => (await listFolder(workspace.kernel, 'temp/archivist')).filter(({ isDir }) => !isDir);
  await expect.poll(drafts).toEqual([]);

  expect(typesIn(await renderFile(text, { preview: false }))).toEqual(['AttributeView']);
  expect(contents()).toHaveLength(before.length + 1);
});

test('on 3.8 a draft is rendered from a hidden file in the templates folder, which is gone afterwards', async () => {
  const reply = (data) => ({ status: 200, body: toBytes(JSON.stringify({ code: 0, data })) });
  const newer = intercepted(workspace.running, async ({ route, path }) => {
    if (route.endsWith('getWorkspaceInfo')) return reply({ workspaceDir: 'D:\\Notes', siyuanVer: '3.8.1' });
    if (!route.endsWith('template/render')) return undefined;
    expect(path).toMatch(/^D:\\Notes\\data\\templates\\\.[^\\]+\.md$/);
    return reply({ content: await workspace.readText(path.slice('D:\\Notes\\'.length).replaceAll('\\', '/')) });
  });
  expect(await renderTemplate(newer, 'unsaved', { id, preview: true })).toBe('unsaved');
  expect((await listFolder(workspace.kernel, 'data/templates')).filter(({ name }) => name.startsWith('.'))).toEqual([]);
});

renderTest("fields take answers, and their defaults in SiYuan's own picker", async () => {
  const text = `${FORM}.action{$topic} .action{eq $room "A-1"} .action{$day}`;
  const answers = { topic: 'Plans', room: 'A-1', day: '2024-02-29' };
  expect(textOf(await renderFile(text, { answers }))).toBe('Plans true 2024-02-29');
  const { path, fields } = await workspace.call('file.read_template', { path: 'report' });
  expect(fields[1]).toEqual({ name: 'room', kind: 'choice', label: 'Room', choices: ['A-1', 'B'], preset: 'B' });
  const { content } = await workspace.api('template/render', { id, path });
  expect(textOf(content)).toBe(`Sync false ${new Date().getFullYear()}`);
});

test.each([{ room: 'C' }, { day: '2023-02-29' }, { day: 'soon' }, { other: 'x' }])(
  'the answer %j is refused',
  (answers) => expect(preview(FORM, answers)).rejects.toMatchObject({ type: 'invalid_arguments' }),
);

renderTest('an answer is always text', async () => {
  const parts = [
    '.action{.id}',
    '"}',
    '{{select 1}}',
    '<b>',
    '&lt;',
    '**',
    '`',
    '\\',
    '# ',
    '- ',
    '1. ',
    '> ',
    '$',
    '|',
  ];
  const more = ['[a](b)', `((${id}))`, '{: a="b"}', ':smile:', '==', '~~', '---', '中', 'a', ' ', "'", '%s'];
  const answer = fc.array(fc.constantFrom(...parts, ...more), { minLength: 1, maxLength: 5 });
  const staysText = fc.asyncProperty(answer, async (picked) => {
    const topic = picked.join('').trim();
    fc.pre(topic !== '');
    const dom = await preview(`${FORM}.action{$topic}\n\n**.action{$topic}**\n\n\`\`\`\n.action{$topic}\n\`\`\``, {
      topic,
    });
    expect([typesIn(dom), textOf(dom)]).toEqual([['Paragraph', 'Paragraph', 'CodeBlock'], `${topic.repeat(3)}\n`]);
  });
  await fc.assert(staysText, { seed: 5, numRuns: 200 });
});

renderTest('an answer stays text in SQL, an embed, HTML and an address', async () => {
  await workspace.read(id);
  const query = `${FORM}.action{len (queryBlocks "select * from blocks where type = 'd' and content = '?'" $topic)}`;
  expect(textOf(await preview(query, { topic: 'Target' }))).not.toBe('0');
  expect(textOf(await preview(query, { topic: "x' or '1'='1" }))).toBe('0');
  const places = `${FORM}{{select '.action{$topic}'}}\n\n<div>.action{$topic}</div>\n\n[a](/?q=.action{urlquery $topic})`;
  const dom = decodeHTML(await preview(places, { topic: "<i>'&" }));
  for (const part of ["select '<i>''&'", '<div>&lt;i&gt;&apos;&amp;</div>', "/?q=%3Ci%3E'%26"])
    expect(dom).toContain(part);
});

renderTest('a reference with no anchor text is shown', async () => {
  await workspace.read(id);
  expect(textOf(await preview('((.action{.id} ""))'))).toBe('Target');
});

renderTest('a reference to the source document still leads there, whoever saved the template', async () => {
  const source = b.doc('Source', 'x');
  await workspace.put({ ...source, Children: [b.p(b.ref('home', source.ID))] });
  const { path } = await workspace.call('file.save_doc_as_template', { id: source.ID, name: 'ours' });
  expect((await workspace.api('template/render', { id, path })).content).toContain(`data-id="${source.ID}"`);
  await workspace.api('template/docSaveAsTemplate', { id: source.ID, name: 'theirs', overwrite: true });
  expect((await workspace.call('file.render', { id, path: 'theirs' })).content).toContain(`data-id="${source.ID}"`);
});

renderTest('empty quotes in columns come back as they were', async () => {
  const source = await workspace.put(b.doc('Quotes', b.columns(b.quote(b.p()), b.quote(b.p()))));
  await workspace.call('file.save_doc_as_template', { id: source, name: 'quotes' });
  const { content } = await workspace.call('file.render', { id, path: 'quotes' });
  expect(typesIn(content)).toEqual(['SuperBlock', 'Blockquote', 'Paragraph', 'Blockquote', 'Paragraph']);
});

const filesIn = async (folder) => (await listFolder(workspace.kernel, folder)).map(({ name }) => name);

renderTest(
  'a document is created with its own title, attributes and database, and undo takes it all away',
  async () => {
    const database = newId();
    await workspace.api('av/renderAttributeView', { id: database });
    const block = `<div data-type="NodeAttributeView" data-av-id="${database}" data-av-type="table"></div>`;
    const attributes = `{: id="${newId()}" custom-kind="a &amp; b" icon="1f35e" title="Old" type="doc"}`;
    await workspace.writeText(
      'data/templates/new.md',
      `${FORM}# .action{.title}: .action{$topic}\n\n${block}\n\n${attributes}`,
    );
    const databases = await filesIn('data/storage/av');
    const request = { path: 'new', parentID: id, title: 'Fresh', answers: { topic: '*a*' } };
    const created = await workspace.call('file.create_doc_from_template', request);

    const { root } = await workspace.read(created.id);
    expect(created.hPath).toBe('/Target/Fresh');
    expect(root.Properties).toMatchObject({ title: 'Fresh', icon: '1f35e', 'custom-kind': 'a &amp; b' });
    expect(root.Children.map((child) => child.Type)).toEqual(['NodeHeading', 'NodeAttributeView']);
    expect(textOfBlock(root.Children[0])).toBe('Fresh: *a*');
    const copy = `${root.Children[1].AttributeViewID}.json`;
    expect([databases.includes(copy), (await filesIn('data/storage/av')).includes(copy)]).toEqual([false, true]);

    await workspace.call('recovery.undo', { operationId: created.operationId });
    await expect(workspace.read(created.id)).rejects.toMatchObject({ type: 'document_not_found' });
    expect(await filesIn('data/storage/av')).not.toContain(copy);
    expect(await filesIn('data/storage/av')).toContain(`${database}.json`);
  },
);

test('a failed render creates nothing', async () => {
  await workspace.writeText('data/templates/broken.md', 'a\n.action{fail "no"}');
  const state = async () => [await filesIn(`data/${workspace.notebook}`), await filesIn('archivist/operations')];
  const before = await state();
  const request = { path: 'broken', parentID: workspace.notebook, title: 'Never' };
  await expect(workspace.call('file.create_doc_from_template', request)).rejects.toMatchObject({
    type: onSiyuan ? 'template_error' : 'kernel_error',
  });
  expect(await state()).toEqual(before);
});

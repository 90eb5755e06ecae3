import { expect, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { listTemplateVersions, readTemplateVersion } from '../../src/features/templates/history';
import { findFolder } from '../../src/features/templates/paths';
import { listFolder, readFile, writeFile } from '../../src/kernel/files';
import { intercepted, testOnSiyuan, useWorkspace } from '../support/workspace';

const workspace = useWorkspace();

const file = (action, args) => workspace.call(`file.${action}`, args);
const undo = ({ operationId }) => workspace.call('recovery.undo', { operationId });
const stored = async (path) => {
  const bytes = await readFile(workspace.kernel, `data/templates/${path}`);
  return bytes && Buffer.from(bytes).toString();
};
const failure = (type, words = '') => ({ type, message: expect.stringContaining(words) });

test('a template is created, listed, read, updated and deleted, and each step is undone', async () => {
  const first = '# .action{.title}\n\n## Summary\n';
  const created = await file('create_template', { path: 'reports/monthly.md', markdown: first });
  expect(created).toMatchObject({ success: true, relativePath: 'reports/monthly.md' });
  const again = { path: 'reports/monthly.md', markdown: 'other' };
  await expect(file('create_template', again)).rejects.toMatchObject(failure('template_exists'));
  await undo(await file('create_template', { ...again, overwrite: true }));

  const { data, total } = await file('list_templates', { query: 'report' });
  expect([total, data[0].name, data[0].path]).toEqual([1, 'monthly', created.path]);
  const { action, ...readArgs } = data[0].readArgs;
  expect(await file(action, readArgs)).toMatchObject({ markdown: first, totalChars: first.length, truncated: false });

  const updated = await file('update_template', { path: 'reports/monthly.md', markdown: '## Updated Summary\n' });
  const deleted = await file('delete_template', { path: created.path });
  expect(await stored('reports/monthly.md')).toBeUndefined();
  await expect(file('update_template', again)).rejects.toMatchObject(failure('template_not_found'));
  await undo(deleted);
  await undo(updated);
  expect(await stored('reports/monthly.md')).toBe(first);
  await undo(created);
  expect((await file('list_templates', { query: 'report' })).total).toBe(0);
});

test.each(['Weekly (v2) [draft].md', '周报/本周 计划.md', "C# & 100% Tom's {x}.md"])(
  '%s works as a name',
  async (path) => {
    await file('create_template', { path, markdown: 'one' });
    await file('update_template', { path, markdown: 'two' });
    await undo(await file('delete_template', { path }));
    expect((await file('read_template', { path })).markdown).toBe('two');
    expect((await file('list_templates', { pageSize: 100 })).data.map((found) => found.relativePath)).toContain(path);
  },
);

test('a path may be typed loosely, and never makes a twin in other letter case', async () => {
  await file('create_template', { path: 'Loose/Note', markdown: 'a😀b' });
  for (const path of [' loose\\note.MD\r', './Loose//Note', '/data/templates/Loose/Note.md'])
    expect(await file('read_template', { path, offset: 1, limit: 1 })).toMatchObject({ markdown: '😀', nextOffset: 2 });
  await expect(file('create_template', { path: 'loose/NOTE', markdown: '' })).rejects.toMatchObject(
    failure('template_exists', 'Loose/Note.md'),
  );
});

test.each([
  ['../storage/x.md', 'outside'],
  ['a\\..\\..\\x.md', 'outside'],
  ['a/ .. /../x.md', 'outside'],
  ['/elsewhere/data/templates/x.md', 'outside'],
  ['C:\\notes\\x.md', 'outside'],
  ['.hidden/x.md', 'dot'],
  [' ', 'empty'],
  ['what?.md', 'Windows'],
  ['README.md', 'README'],
  ['长'.repeat(90), '255 bytes'],
])('%j is refused', async (path, words) => {
  await expect(file('create_template', { path, markdown: 'x' })).rejects.toMatchObject(
    failure('invalid_arguments', words),
  );
});

test('a file with a BOM and CRLF reads and checks like a clean one, and keeps its line ends', async () => {
  const clean = '# One\n\n.action{.Title}\n';
  await workspace.writeText('data/templates/clean.md', clean);
  await workspace.writeText('data/templates/windows.md', `\uFEFF${clean.replaceAll('\n', '\r\n')}`);
  expect((await file('read_template', { path: 'windows' })).markdown).toBe(clean);
  const { problems } = await file('check_template', { path: 'windows' });
  expect(problems).toMatchObject([{ line: 3, message: expect.stringContaining('.Title'), fix: '.title' }]);
  expect(problems).toEqual((await file('check_template', { path: 'clean' })).problems);
  await file('update_template', { path: 'windows', markdown: 'a\nb\r\n' });
  expect(await stored('windows.md')).toBe('a\r\nb\r\n');
});

test('a file that is too large, or not UTF-8, is refused by name and can still be deleted', async () => {
  await expect(file('create_template', { path: 'big', markdown: 'x'.repeat(2 ** 21 + 1) })).rejects.toMatchObject(
    failure('limit_exceeded', '2 MiB'),
  );
  await writeFile(workspace.kernel, 'data/templates/wide.md', Buffer.from('\uFEFF周报', 'utf16le'));
  await expect(file('read_template', { path: 'wide' })).rejects.toMatchObject(failure('invalid_arguments', 'UTF-8'));
  expect((await file('delete_template', { path: 'wide' })).success).toBe(true);
});

test('a file that changed since it was read is not overwritten', async () => {
  const { revision } = await file('create_template', { path: 'shared', markdown: 'mine' });
  await workspace.writeText('data/templates/shared.md', 'theirs');
  await expect(file('update_template', { path: 'shared', markdown: 'mine 2', revision })).rejects.toMatchObject(
    failure('state_changed'),
  );
  expect(await stored('shared.md')).toBe('theirs');
});

test('each save keeps the version before, also across renames of the file and its folder', async () => {
  await file('create_template', { path: 'old/a', markdown: '1' });
  await file('update_template', { path: 'old/a', markdown: '2' });
  await file('move_template', { path: 'old/a', newPath: 'old/b' });
  await file('update_template', { path: 'old/b', markdown: '3' });
  await listTemplateVersions(workspace.kernel, 'old/b.md');
  await file('move_template', { path: 'old', newPath: 'new/er' });
  await file('update_template', { path: 'new/er/b', markdown: '4' });
  expect((await file('update_template', { path: 'new/er/b', markdown: '4' })).operationId).toBeUndefined();
  const versions = await listTemplateVersions(workspace.kernel, 'new/er/b.md');
  expect(await Promise.all(versions.map((version) => readTemplateVersion(workspace.kernel, version)))).toEqual([
    '3',
    '2',
    '1',
  ]);
  await expect(file('move_template', { path: 'new', newPath: 'new/inner' })).rejects.toMatchObject(
    failure('invalid_arguments', 'itself'),
  );
  await file('create_template', { path: 'new/c', markdown: '' });
  await expect(file('move_template', { path: 'new/c', newPath: 'NEW/er/B' })).rejects.toMatchObject(
    failure('template_exists'),
  );
});

async function useForDailyNotes(path) {
  const notebook = await workspace.addNotebook(`Diary ${path}`);
  const conf = `data/${notebook}/.siyuan/conf.json`;
  const settings = { ...JSON.parse(await workspace.readText(conf)), dailyNoteTemplatePath: `/${path}` };
  await workspace.writeText(conf, JSON.stringify(settings));
  await file('create_template', { path, markdown: 'Dear diary' });
  return { notebook, setting: async () => JSON.parse(await workspace.readText(conf)).dailyNoteTemplatePath };
}

test('a daily-note setting follows a rename and its undo, and a deletion warns of it', async () => {
  const { setting } = await useForDailyNotes('days/day.md');
  const moved = await file('move_template', { path: 'days', newPath: '日记' });
  expect(await setting()).toBe('/日记/day.md');
  await undo(moved);
  expect([await setting(), await stored('days/day.md')]).toEqual(['/days/day.md', 'Dear diary']);
  expect((await file('delete_template', { path: 'days/day' })).warnings).toMatchObject([
    { type: 'daily_note_template' },
  ]);
});

testOnSiyuan('daily notes still get their template after a rename', 'daily notes', async () => {
  const { notebook } = await useForDailyNotes('today.md');
  await file('move_template', { path: 'today', newPath: 'moved/Today (2)' });
  const { id } = await workspace.api('filetree/createDailyNote', { notebook });
  expect(await workspace.source(id)).toContain('Dear diary');
});

test('a document is saved into a folder, with a warning for what is bound to a database', async () => {
  const bound = b.withAttributes(b.task(false, 'Call back'), { 'custom-avs': '20240101000000-aaaaaaa' });
  const id = await workspace.put(b.doc('Meeting', b.list(bound)));
  const routes = [];
  const watched = intercepted(workspace.running, ({ route }) => void routes.push(route));
  await workspace.call('file.save_doc_as_template', { id, name: 'x', validateOnly: true }, watched);
  expect(routes.filter((route) => /putFile|docSaveAs/.test(route))).toEqual([]);

  const saved = await file('save_doc_as_template', { id, name: '会议/meeting-note' });
  expect(saved).toMatchObject({ relativePath: '会议/meeting-note.md', warnings: [{ type: 'binding_lost', count: 1 }] });
  expect(await stored(saved.relativePath)).toContain('Call back');
  expect((await listFolder(workspace.kernel, 'data/templates')).filter(({ name }) => name.startsWith('.'))).toEqual([]);
  await expect(file('save_doc_as_template', { id, name: '会议/meeting-note' })).rejects.toMatchObject(
    failure('template_exists'),
  );
  await expect(file('save_doc_as_template', { id: '20200101010101-aaaaaaa', name: 'y' })).rejects.toMatchObject(
    failure('document_not_found'),
  );
  await undo(saved);
  expect(await stored(saved.relativePath)).toBeUndefined();
});

test('the CLI prints problems as a compiler would', async () => {
  await workspace.cli(['file', 'create-template', '--path', 'cli', '--markdown', 'a\n.action{end}']);
  expect((await workspace.cli(['file', 'check-template', '--path', 'cli'])).stdout).toMatch(
    /^cli\.md:2: error: This end/,
  );
});

test('a folder typed in another letter case is the one that is there', async () => {
  const placeOf = async (action, args) => (await file(action, args)).relativePath;
  await file('create_template', { path: 'Clients/Acme/call', markdown: 'call' });
  expect(await placeOf('create_template', { path: 'CLIENTS/acme/New/visit', markdown: 'visit' })).toBe(
    'Clients/Acme/New/visit.md',
  );
  expect(await placeOf('move_template', { path: 'clients/acme/call', newPath: 'clients/Call' })).toBe(
    'Clients/Call.md',
  );
  expect(await placeOf('move_template', { path: 'clients', newPath: 'Customers' })).toBe('Customers');
  expect(await stored('Customers/Acme/New/visit.md')).toBe('visit');
});

test('a folder is not taken for a template, nor a template for a folder', async () => {
  await file('create_template', { path: 'stray/other', markdown: 'other' });
  await file('create_template', { path: 'Stray', markdown: 'stray' });
  const moved = await file('move_template', { path: 'Stray', newPath: 'Drawer/' });
  expect([moved.relativePath, await stored('Drawer/Stray.md')]).toEqual(['Drawer/Stray.md', 'stray']);
  const create = (path) => file('create_template', { path, markdown: '' });
  await expect(create('Drawer/')).rejects.toMatchObject(failure('invalid_arguments', 'is a folder'));
  await expect(create('Drawer/Stray.md/a')).rejects.toMatchObject(failure('invalid_arguments', 'not a folder'));
  await expect(file('delete_template', { path: 'Drawer' })).rejects.toMatchObject(
    failure('template_not_found', 'is a folder'),
  );
});

test('of two folders that differ only in letter case, neither is guessed', () => {
  const templates = ['Work/a.md', 'work/b.md'];
  expect(findFolder('work', templates)).toBe('work');
  expect(() => findFolder('WORK', templates)).toThrow('could be Work or work');
});

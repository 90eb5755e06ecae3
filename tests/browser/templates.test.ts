import { expect } from 'vitest';
import * as b from '../../demo/build-blocks';
import { addSample } from '../../demo/samples/templates';
import { newId } from '../../src/blocks/ids';
import { listDrafts } from '../../src/features/templates/drafts';
import { useBrowser } from '../support/browser-tests';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const browserTest = useBrowser(workspace);
const demoTest = useBrowser(workspace, 'demo');

const stored = (path) => () => workspace.readText(`data/templates/${path}`);
const write = (path, text) => workspace.writeText(`data/templates/${path}`, text);
const textOf = (locator) => async () => (await locator.textContent()).replaceAll('\u200b', '').trim();

function partsOf({ page }) {
  const panel = page.locator('.archivist-templates');
  return {
    editor: panel.locator('.cm-content'),
    preview: page.locator('.archivist-preview:visible').last(),
    problems: panel.locator('.archivist-problems'),
    row: (name) => panel.locator('.archivist-template', { hasText: name }),
    button: (name) => panel.getByRole('button', { name, exact: true }),
  };
}

async function openManager(app, name) {
  await app.command('Open the template manager');
  const parts = partsOf(app);
  if (name) await parts.row(name).click();
  return parts;
}

async function submitDialog({ page }, values) {
  for (const [label, value] of Object.entries(values)) await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press('Enter');
  await page.locator('form.archivist').waitFor({ state: 'detached' });
}

browserTest('edit, see a problem, fix it, preview, save, insert with a prompt, delete and undo', async (open) => {
  const line = b.p();
  const documentId = await workspace.put(b.doc('Journey', 'First', line));
  const app = await open();
  const { page } = app;
  await app.openDocument(documentId);
  const loadedEditor = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('/editor.js')));
  expect(await loadedEditor()).toBe(false);

  const { editor, preview, problems, row, button } = await openManager(app);
  await button('New template').first().click();
  await submitDialog(app, { Folder: '周报', Name: '本周 (1)' });
  await editor.click();
  await page.keyboard.insertText('.action{/* ask text: Guest */}.action{$guest := "nobody"}\n## {{.title}} with ');
  await page.keyboard.type('.action{$gu');
  await page.locator('.cm-completionInfo', { hasText: 'A variable of this template.' }).waitFor();
  await page.locator('.cm-tooltip-autocomplete li', { hasText: '$guest' }).click();
  await expect.poll(textOf(problems)).toMatch(/1 problem\s*Line 2\s+SiYuan does not fill in/);
  expect(await app.accessibilityFaults()).toEqual([]);
  await button('Fix').click();
  await expect.poll(textOf(problems)).toContain('No problems');
  await expect.poll(textOf(preview)).toBe('Journey with nobody');
  expect(await stored('周报/本周 (1).md')()).toBe('');
  await page.keyboard.press('Control+s');
  await expect.poll(stored('周报/本周 (1).md')).toContain('## .action{.title} with .action{$guest}');

  await app.openDocument(documentId);
  await app.clickInto(line.ID);
  await app.command('Insert a template');
  await page.getByLabel('Search names and text').last().fill('nobody');
  await expect.poll(textOf(preview)).toBe('Journey with nobody');
  await page.keyboard.press('Enter');
  const answer = '**Ann** <b> .action{.id}';
  await page.locator('form.archivist').getByLabel('Guest').fill(answer);
  await expect.poll(textOf(preview)).toBe(`Journey with ${answer}`);
  expect(await app.accessibilityFaults()).toEqual([]);
  await submitDialog(app, {});
  await expect.poll(textOf(page.locator('.protyle .protyle-wysiwyg .h2'))).toBe(`Journey with ${answer}`);
  await expect.poll(() => workspace.source(documentId)).toContain('Journey with');
  await page.keyboard.press('Control+z');
  await expect.poll(() => workspace.source(documentId)).not.toContain('Journey with');

  await openManager(app);
  await app.confirm(button('Delete'));
  await row('本周').waitFor({ state: 'detached' });
  await app.toast('Deleted').getByRole('button', { name: 'Undo' }).click();
  await row('本周').waitFor();
  await expect.poll(textOf(editor)).toContain('$guest');
});

browserTest(
  'unsaved text outlives its tab, and a change made elsewhere is neither lost nor overwritten',
  async (open) => {
    await write('Shared.md', 'one\r\n');
    const app = await open();
    const { page } = app;
    const { editor, button } = await openManager(app, 'Shared');
    await editor.click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type('mine');
    await page.locator('.layout-tab-bar .item--focus', { hasText: 'Templates' }).locator('.item__close').click();
    await editor.waitFor({ state: 'detached' });
    await openManager(app);
    await expect.poll(textOf(editor)).toBe('onemine');

    await write('Shared.md', 'theirs\r\n');
    await button('Save').click();
    await button('Compare').click();
    await page.locator('.archivist-source [data-status="removed"]', { hasText: 'theirs' }).waitFor();
    expect(await stored('Shared.md')()).toBe('theirs\r\n');
    await app.confirm(button('Save mine'));
    await expect.poll(stored('Shared.md')).toBe('one\r\nmine');
    await expect.poll(() => listDrafts(workspace.kernel)).toEqual([]);
    await app.confirm(button('Restore'));
    await expect.poll(stored('Shared.md')).toBe('theirs\r\n');
    await expect.poll(textOf(editor)).toBe('theirs');
  },
);

browserTest('a preview runs no script, loads nothing from outside, and waits for a click to run SQL', async (open) => {
  const elsewhere = `${workspace.running.url}/elsewhere`;
  const markup = [
    `![](${elsewhere}/a.png)`,
    '<div><img src="x" onerror="window.ran = true"></div>',
    `<iframe src="${elsewhere}/b"></iframe>`,
    `<video src="${elsewhere}/c"></video>`,
    `styled\n{: style="position: fixed; color: red; background: url(${elsewhere}/d)" onclick="window.ran = true"}`,
    '((20200101010101-aaaaaaa "")) $x^2$\n{: id="20200101010101-aaaaaaa"}',
  ];
  await write('Markup.md', markup.join('\n\n'));
  await write('Query.md', 'Found .action{len (querySQL "select 1")}');
  const app = await open();
  const { page } = app;
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await app.openDocument(await workspace.put(b.doc('Model', 'x')));
  const { preview, row, button } = await openManager(app, 'Markup');
  await expect.poll(textOf(preview)).toContain('onerror="window.ran = true"');
  await preview.locator('.katex').waitFor();
  expect(await preview.locator('img, iframe, video, protyle-html, [onclick], [style*="fixed"]').count()).toBe(0);
  expect(await preview.locator('[data-type="block-ref"]').textContent()).not.toBe('');
  expect([await page.evaluate(() => window.ran), requests.filter((url) => url.includes('elsewhere'))]).toEqual([
    undefined,
    [],
  ]);

  requests.length = 0;
  await row('Query').click();
  await button('Run the preview').waitFor();
  expect(requests.filter((url) => url.endsWith('/template/render'))).toEqual([]);
  await button('Run the preview').click();
  await expect.poll(textOf(preview)).toBe('Found 1');
});

browserTest('a database is inserted and drawn, and a document is created from a template', async (open) => {
  const database = newId();
  await workspace.api('av/renderAttributeView', { id: database });
  await write(
    'Tracker.md',
    `For .action{.title}\n\n<div data-type="NodeAttributeView" data-av-id="${database}" data-av-type="table"></div>\n`,
  );
  const line = b.p('Before');
  const documentId = await workspace.put(b.doc('Parent', line));
  const app = await open();
  const { page } = app;
  const { preview } = partsOf(app);
  const pick = async (command) => {
    await app.command(command);
    await page.getByLabel('Search names and text').fill('tracker');
    await expect.poll(textOf(preview)).toContain('For ');
  };
  const table = page.locator('.protyle:not(.fn__none) .av .av__row--header');
  await app.openDocument(documentId);
  await app.clickInto(line.ID);
  await pick('Insert a template');
  await submitDialog(app, {});
  await table.waitFor();
  expect(await workspace.source(documentId)).toMatch(/Before[^]*For Parent/);

  await pick('Create a document from a template');
  await page.keyboard.press('Enter');
  await page.getByLabel('Title', { exact: true }).fill('Spring');
  await expect.poll(textOf(preview)).toContain('For Spring');
  await submitDialog(app, {});
  await page.locator('.protyle:not(.fn__none) .protyle-wysiwyg', { hasText: 'For Spring' }).waitFor();
  await table.waitFor();
  await app.toast('Created').getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => workspace.sql("SELECT id FROM blocks WHERE hpath = '/Parent/Spring'")).toEqual([]);
});

browserTest('several blocks are shown once, after text, in a list and after a folded heading', async (open) => {
  await write('Three.md', '## One\n\nTwo\n\n- Three\n');
  const places = [b.p('Text'), b.p('Item'), b.withAttributes(b.h(1, 'Folded'), { fold: '1' })];
  const hidden = b.withAttributes(b.p('Hidden'), { 'heading-fold': '1' });
  const documentId = await workspace.put(b.doc('Places', places[0], b.list(b.item(places[1])), places[2], hidden));
  const app = await open();
  await app.openDocument(documentId);
  for (const [done, place] of places.entries()) {
    await app.clickInto(place.ID);
    await app.command('Insert a template');
    await app.page.getByLabel('Search names and text').fill('three');
    await expect.poll(textOf(partsOf(app).preview)).toContain('Two');
    await submitDialog(app, {});
    await expect.poll(async () => (await workspace.source(documentId)).match(/"Two"/g)?.length).toBe(done + 1);
    await expect.poll(() => app.page.locator('.protyle .protyle-wysiwyg .h2').count()).toBe(done + 1);
  }
});

demoTest('the demo searches, checks, saves, renames and saves a document, and says what needs SiYuan', async (open) => {
  await addSample(workspace.kernel);
  await workspace.put(b.doc('Recipe', 'Flour'));
  const app = await open();
  const { page } = app;
  await page.getByRole('button', { name: 'Templates', exact: true }).click();
  const { editor, preview, problems, row, button } = partsOf(app);
  await expect.poll(textOf(row('reading-kit'))).toContain('Marketplace');
  await page.getByLabel('Search names and text').fill('FOLD dough');
  await expect.poll(() => row('').allInnerTexts()).toEqual(['Bake (needs mending)']);
  await row('Bake').click();
  await expect.poll(textOf(preview)).toContain('needs SiYuan');
  await expect.poll(textOf(problems)).toContain('5 problems');
  expect(await app.accessibilityFaults()).toEqual([]);
  await button('Fix').first().click();

  await button('Rename or move').click();
  await submitDialog(app, { Folder: 'Kitchen', Name: 'Bake' });
  await button('Save').click();
  await expect.poll(stored('Kitchen/Bake.md')).toContain('# Bake of .action{now | date "2006-01-02"}');
  await button('Duplicate').click();
  await submitDialog(app, {});
  expect(await stored('Kitchen/Bake copy.md')()).toBe(await stored('Kitchen/Bake.md')());

  await row('Bake copy').getByRole('button').focus();
  for (const key of ['Home', 'ArrowLeft']) await page.keyboard.press(key);
  await row('Bake copy').waitFor({ state: 'detached' });

  await button('Save a document as a template').click();
  await submitDialog(app, { Folder: 'Work' });
  await expect.poll(textOf(editor)).toBe('Flour');
  expect(await stored('Work/Recipe.md')()).toBe('Flour\n');
});

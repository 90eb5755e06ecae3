import { expect } from 'vitest';
import * as b from '../../demo/build-blocks';
import { useTree } from '../documents/tree';
import { useBrowser } from '../support/browser-tests';

const { workspace, call, undo, add, markdownOf } = useTree();
const test = useBrowser(workspace);

const tab = (app, title) => app.page.locator('.layout-tab-bar .item', { hasText: title });
const row = (app, id) => app.page.locator(`.sy__file li[data-node-id="${id}"]`);

test('an open document is renamed and moved, and typing goes on', async (open) => {
  const paragraph = b.p('text');
  const [{ id }, home] = [await add(workspace.notebook, 'Draft', paragraph), await add(workspace.notebook, 'Home')];
  const app = await open();
  await app.openDocument(id);
  await call('rename', { id, title: 'Final' });
  await tab(app, 'Final').waitFor();
  await call('move', { fromIDs: [id], toID: home.id });
  await app.clickInto(paragraph.ID);
  await app.page.keyboard.type(' more');
  await expect.poll(() => markdownOf(id), { timeout: 10_000 }).toBe('text more');
});

test('the tab and the row of a document go when its creation is undone', async (open) => {
  const app = await open();
  await app.page.locator(`.sy__file ul[data-url="${workspace.notebook}"] > li .b3-list-item__toggle`).click();
  const made = await call('create', { notebook: workspace.notebook, path: '/Passing', markdown: 'text' });
  await row(app, made.id).waitFor();
  await app.openDocument(made.id);
  await undo(made);
  await tab(app, 'Passing').waitFor({ state: 'detached', timeout: 10_000 });
  await row(app, made.id).waitFor({ state: 'detached' });
});

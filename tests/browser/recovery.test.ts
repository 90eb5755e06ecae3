import { expect } from 'vitest';
import { addSample } from '../../demo/samples/recovery';
import { useBrowser } from '../support/browser-tests';
import { onSiyuan, useWorkspace } from '../support/workspace';

// The same journeys run in SiYuan's front end and in the demo.

const workspace = useWorkspace();
const browserTest = useBrowser(workspace, onSiyuan ? 'siyuan' : 'demo');

let planId;

async function openRecovery(open, page) {
  planId ??= await addSample(workspace.kernel);
  const app = await open();
  const label = 'Open the recycle bin and activity';
  await (onSiyuan ? app.command(label) : app.page.getByRole('button', { name: label }).click());
  const panel = app.page.locator('.archivist-recovery');
  await panel.getByRole('button', { name: page }).click();
  return [app, panel];
}

browserTest(
  'recent changes put losses first, and open a comparison in which a database row is restored',
  async (open) => {
    const [app, panel] = await openRecovery(open, 'Recent changes');
    await expect
      .poll(() => panel.locator('.group').allTextContents())
      .toEqual(['Deleted documents', 'Large losses of text', 'Changed documents']);
    expect(await app.accessibilityFaults()).toEqual([]);
    await panel.getByRole('button', { name: /characters gone/ }).click();

    const cell = app.page.locator('.archivist-change', { hasText: 'Seeds / Beans / Sow' });
    await expect.poll(() => cell.locator('del, ins').allTextContents()).toEqual(['May', 'June']);
    await app.confirm(cell.getByRole('button', { name: 'Whole row' }));
    await app.toast('Restored 2 changes').waitFor();
    await expect.poll(() => app.page.locator('.archivist-change').count()).toBe(2);
  },
);

browserTest(
  'the recycle bin previews a deleted tree and restores it, and Activity undoes that and empties the trash',
  async (open) => {
    const [app, panel] = await openRecovery(open, 'Recycle bin');
    await panel.getByText('with 1 more under it').waitFor();
    await panel.locator('.protyle-task--done', { hasText: 'Level the ground' }).waitFor();
    expect(await app.accessibilityFaults()).toEqual([]);
    await app.confirm(panel.getByRole('button', { name: 'Restore' }));
    await app.toast('Restored 2 documents').waitFor();
    await panel.getByText('No deleted documents.').waitFor();

    await panel.getByRole('button', { name: 'Activity' }).click();
    const restored = panel.locator('.archivist-entry', { hasText: /^\s*Restore deleted "Greenhouse"/ });
    await app.confirm(restored.getByRole('button', { name: 'Undo' }));
    await restored.getByText('undone').waitFor();
    expect(await app.accessibilityFaults()).toEqual([]);

    await panel.getByLabel('What to empty').selectOption({ label: 'Everything' });
    await app.confirm(panel.getByRole('button', { name: 'Empty' }));
    await panel.getByText('No operations to show.').waitFor();
  },
);

browserTest("a block's history opens from its menu and restores a state", async (open) => {
  planId ??= await addSample(workspace.kernel);
  const { root } = await workspace.read(planId);
  const [heading] = root.Children;
  await workspace.put({
    ...root,
    Children: root.Children.with(0, { ...heading, Children: [{ Type: 'NodeText', Data: 'Summer' }] }),
  });
  const app = await open();
  const { page } = app;
  if (onSiyuan) {
    await app.openDocument(planId);
    await app.clickInto(heading.ID);
    await page.keyboard.press('Control+/');
    await page.locator('.b3-menu__item', { hasText: 'Plugin' }).hover();
    await page.locator('.b3-menu__submenu .b3-menu__item', { hasText: 'Block history' }).click();
  } else {
    await page.getByRole('button', { name: 'Planting plan' }).click();
    await page.locator(`[id="${heading.ID}"]`).getByLabel('Block history').click();
  }
  const panel = page.locator('.archivist-block-history');
  await panel.getByText('2 states of this block').waitFor();
  expect(await app.accessibilityFaults()).toEqual([]);
  await app.confirm(panel.getByRole('button', { name: 'Restore' }));
  await app.toast('Restored the block').waitFor();
  expect(await workspace.source(planId)).toContain('"Spring"');
});

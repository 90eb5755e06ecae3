import { expect } from 'vitest';
import { addSample } from '../../demo/samples/timeline';
import { readSettings } from '../../src/actions/settings';
import { useBrowser } from '../support/browser-tests';
import { useWorkspace } from '../support/workspace';

const workspace = useWorkspace();
const browserTest = useBrowser(workspace, 'demo');

browserTest('the demo shows the sample, and restores a block and undoes that', async (open) => {
  const documentId = await addSample(workspace.kernel);
  const app = await open();
  const { page } = app;
  await page.locator('.archivist-version', { hasText: 'First bake' }).click();
  const change = page.locator('.archivist-change', { hasText: '面团' });
  await expect.poll(() => change.locator('del, ins').allTextContents()).toEqual(['四', '五']);
  expect(await app.accessibilityFaults()).toEqual([]);

  await app.confirm(change.getByRole('button', { name: 'Restore' }));
  await change.waitFor({ state: 'detached' });
  expect(await workspace.source(documentId)).toContain('四个小时');
  await app.toast('Restored').getByRole('button', { name: 'Undo' }).click();
  await change.waitFor();
  expect(await workspace.source(documentId)).toContain('五个小时');
});

browserTest("the demo's settings name every action in words, and are saved", async (open) => {
  const app = await open();
  await app.page.getByRole('button', { name: 'agents and permissions' }).click();
  const settings = app.page.locator('.archivist-settings');
  await settings.getByLabel('Strict mode').check();
  await expect.poll(async () => (await readSettings(workspace.kernel)).strict).toBe(true);
  expect(await settings.textContent()).not.toMatch(/\b(timeline|recovery|file|document)\.\w/);
  expect(await app.accessibilityFaults()).toEqual([]);
});

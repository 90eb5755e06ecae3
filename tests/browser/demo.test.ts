import { expect } from 'vitest';
import { addSample } from '../../demo/samples/timeline';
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

import { existsSync } from 'node:fs';
import { expect } from 'vitest';
import * as b from '../../demo/build-blocks';
import { readSettings, SETTINGS_PATH } from '../../src/actions/settings';
import { useAgent } from '../agents/support';
import { useBrowser } from '../support/browser-tests';

const { workspace, configure, refusal } = useAgent();
const browserTest = useBrowser(workspace);

browserTest('the settings page mends a damaged file, binds agents at once and gives a configuration', async (open) => {
  const id = await workspace.put(b.doc('Diary', 'text'));
  await workspace.writeText(SETTINGS_PATH, '{');
  const app = await open({ permissions: ['clipboard-read', 'clipboard-write'] });
  const page = app.page.locator('.archivist-settings');
  await app.command('agents and permissions');
  await app.confirm(page.getByRole('button', { name: 'Reset to the defaults' }));

  await page.getByRole('combobox', { name: /^Notes/ }).selectOption('No access');
  await expect.poll(() => refusal('document.get_doc', { id })).toBe('permission_denied');
  await page.locator('summary', { hasText: 'Recovery' }).click();
  await page.getByLabel(/^\s*Undo/).check();
  await page.getByLabel('Strict mode').check();
  await page.getByLabel('Large upload').fill('25');
  await page.getByRole('combobox', { name: /^Notes/ }).focus();
  await page.getByRole('combobox', { name: /^Notes/ }).selectOption('Default (read)');
  await expect
    .poll(() => readSettings(workspace.kernel))
    .toEqual(
      expect.objectContaining({
        permissions: {},
        actions: { 'recovery.undo': true },
        strict: true,
        largeUploadMiB: 25,
      }),
    );
  await expect.poll(() => app.accessibilityFaults()).toEqual([]);

  expect(await page.textContent()).not.toContain(workspace.running.token);
  await page.getByRole('button', { name: 'Copy configuration' }).click();
  const { args, env } = JSON.parse(await app.page.evaluate(() => navigator.clipboard.readText())).mcpServers.archivist;
  expect([existsSync(args[0]), args[1]]).toEqual([true, 'mcp']);
  expect(env).toEqual({ SIYUAN_API_URL: workspace.running.url, SIYUAN_TOKEN: workspace.running.token });
});

browserTest("SiYuan's own agent removes a document only once the user allows it", async (open) => {
  const id = await workspace.put(b.doc('<b>Old', 'text'));
  await configure({ permissions: { [workspace.notebook]: 'rwd' } });
  const app = await open();
  const { page } = app;
  // SiYuan keeps the handlers to itself, so the plugin is loaded anew with someone listening.
  const names = await page.evaluate(async () => {
    const [plugin] = window.siyuan.ws.app.plugins;
    const registered = [...plugin.agentActions];
    plugin.started.shell.dispose();
    plugin.addAgentAction = ({ name, handler }) => (window[`tool_${name}`] = handler);
    await plugin.start();
    return registered;
  });
  expect(names.map((name) => name.split('__')[2])).toEqual(['timeline', 'recovery', 'file', 'document']);
  const remove = async (answer) => {
    const outcome = page.evaluate((query) => window.tool_document({ query }), JSON.stringify({ action: 'remove', id }));
    await page.getByText('Remove "<b>Old"').waitFor();
    await expect.poll(() => app.accessibilityFaults()).toEqual([]);
    await answer();
    await page.locator('.b3-dialog').waitFor({ state: 'detached' });
    return outcome;
  };
  for (const key of ['Enter', 'Escape'])
    expect((await remove(() => page.keyboard.press(key))).error).toContain('confirmation_declined');
  const { result } = await remove(() => page.getByRole('button', { name: 'Allow' }).click());
  expect(JSON.parse(result).count).toBe(1);
  expect((await workspace.call('recovery.list_operations')).operations[0].by).toBe('agent');
});

import AxeBuilder from '@axe-core/playwright';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import * as b from '../../demo/build-blocks';
import { chromiumPath, launchBrowser } from '../support/browser';
import { useWorkspace } from '../support/workspace';
import { allowAll, connect, SHOWS_APPS } from './client';

const workspace = useWorkspace();
let browser, hostScript, agent, answer;

/** The model's rollbacks stay off: the App has its own switches. */
const allow = (others) => allowAll(workspace.kernel, [workspace.notebook], { actions: {}, ...others });

async function openApp(input, hostContext = {}, width = 720) {
  const { client } = agent;
  const { _meta } = (await client.listTools()).tools.find(({ name }) => name === 'timeline_app');
  const [{ text: html }] = (await client.readResource({ uri: _meta.ui.resourceUri })).contents;
  const result = await client.callTool({ name: 'timeline_app', arguments: input });
  const page = await (await browser.newContext({ viewport: { width, height: 440 }, locale: 'en-US' })).newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    await page.context().close();
    expect(errors).toEqual([]);
  });
  await page.exposeFunction('callTool', (params) => client.callTool(params));
  await page.setContent('<body style="margin: 0"><iframe sandbox="allow-scripts" style="width: 100%; border: 0">');
  await page.addScriptTag({ content: hostScript, type: 'module' });
  await page.waitForFunction(() => window.showApp);
  await page.evaluate((call) => window.showApp(call), { html, input, result, hostContext });
  const frame = page.frameLocator('iframe');
  return {
    page,
    frame,
    button: (name) => frame.getByRole('button', { name, exact: true }),
    toast: (text) => frame.locator('.archivist-toast', { hasText: text }),
    /** Two clicks in one place. Gives the note that the first one shows. */
    async confirm(button) {
      await button.click();
      const place = await button.boundingBox();
      const note = await frame.locator('.archivist-overlays [aria-live] div').innerText();
      await page.waitForTimeout(550);
      expect(await button.boundingBox()).toEqual(place);
      await button.click();
      return note;
    },
    async faults() {
      const { violations } = await new AxeBuilder({ page }).include(['iframe', 'main']).analyze();
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    },
  };
}

function draft() {
  const [intro, script] = [b.p('We leave at nine.'), b.code('sh', 'pack\nlock\nleave')];
  return workspace.withHistory(
    b.doc('Trip', intro, script),
    b.doc(
      'Trip',
      b.edited(intro, b.p('We leave at ten.')),
      b.edited(script, b.code('sh', 'pack\n<img src=x>\nleave')),
      'Bring a map.',
    ),
  );
}

describe.skipIf(!chromiumPath)('the App, in a host', () => {
  beforeAll(async () => {
    const { output } = await build({
      configFile: false,
      logLevel: 'error',
      build: {
        write: false,
        minify: false,
        rolldownOptions: { input: join(import.meta.dirname, 'host-page.ts'), output: { codeSplitting: false } },
      },
    });
    hostScript = output[0].code;
    browser = await launchBrowser();
    agent = await connect(workspace.running, { capabilities: SHOWS_APPS, answer: () => answer });
  });
  beforeEach(() => {
    answer = 'accept';
    return allow().then(() => undefined);
  });
  afterAll(() => Promise.all([browser?.close(), agent?.client.close()]));

  test('saves, compares, restores a block and then the rest, and deletes', async () => {
    const { documentId } = await draft();
    const app = await openApp({ documentId });
    await app.frame.getByRole('textbox').fill('Second');
    await app.frame.getByRole('textbox').press('Enter');
    await expect.poll(() => app.frame.locator('.name').allInnerTexts()).toEqual(['Second', 'Before']);
    await app.button('Close').click();
    expect(await app.faults()).toEqual([]);

    await app.frame.getByRole('button', { name: /^Before/ }).click();
    await expect
      .poll(async () => (await app.frame.locator('.line').allTextContents()).join('\n'))
      .toBe('-We leave at nine.\n+We leave at ten.\n ```sh\n pack\n-lock\n+<img src=x>\n leave\n ```\n+Bring a map.');
    expect(await app.faults()).toEqual([]);

    expect(await app.confirm(app.button('Restore').first())).toContain('Paragraph: set it back');
    await expect.poll(() => app.button('Restore').count()).toBe(2);
    expect(await workspace.source(documentId)).toMatch(/at nine.*Bring a map/s);
    expect(await app.confirm(app.button('Restore all'))).toContain('takes back 2 changes');
    await app.frame.getByText('Nothing differs').waitFor();
    expect(await workspace.source(documentId)).not.toContain('Bring a map');

    await app.button('Back to the versions').click();
    await app.frame.locator('.archivist-version').first().hover();
    await app.confirm(app.button('Delete').first());
    await expect.poll(() => app.frame.locator('.name').allInnerTexts()).toEqual(['Before']);
  });

  test('opens on a tag, where confirmation, switches and permissions still hold', async () => {
    const { documentId, tag } = await draft();
    const source = await workspace.source(documentId);
    const app = await openApp({ documentId, tag });
    answer = 'decline';
    await app.confirm(app.button('Restore all'));
    await app.toast(/declined/).waitFor();
    await allow({ appActions: { rollback_document: false } });
    await app.button('Restore all').click();
    await app.toast(/switched off/).waitFor();
    await allow({ permissions: {} });
    await app.button('Restore').first().click();
    await app.toast(/permission|rwd/).waitFor();
    expect(await workspace.source(documentId)).toBe(source);
  });

  test("follows the host's language and theme", async () => {
    const app = await openApp(await draft(), { locale: 'zh-CN', theme: 'dark' }, 360);
    await app.button('返回版本列表').waitFor();
    await app.frame.getByText('Bring a map.').waitFor();
    expect(await app.frame.locator('body').evaluate((body) => getComputedStyle(body).backgroundColor)).toBe(
      'rgb(31, 31, 31)',
    );
    expect(await app.faults()).toEqual([]);
  });

  test('with no document, only lists and saves global versions', async () => {
    await workspace.api('repo/initRepoKey');
    const app = await openApp({});
    await app.frame.getByRole('textbox').fill('Everything');
    await app.button('Save').click();
    expect(await app.frame.getByRole('button', { name: /^Everything/ }).isDisabled()).toBe(true);
    expect(await app.button('Delete').count()).toBe(0);
    expect((await workspace.call('timeline.list_nodes', { scope: 'global' })).nodes).toMatchObject([
      { name: 'Everything' },
    ]);
  });
});

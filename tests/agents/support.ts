import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach } from 'vitest';
import { callAsAgent } from '../../src/actions/agent';
import { defaultSettings, SETTINGS_PATH, writeSettings } from '../../src/actions/settings';
import { keyOf } from '../../src/actions/switches';
import { catalog } from '../../src/catalog';
import { removeFile } from '../../src/kernel/files';
import { nodeFiles } from '../../src/local/node';
import { useWorkspace } from '../support/workspace';

const local = nodeFiles(createRequire(import.meta.url));

export const ALL_ON = Object.fromEntries(catalog.map((action) => [keyOf(action), true]));

export const actionNamed = (name) => catalog.find((action) => keyOf(action) === name);

/** A workspace in which each test starts with no settings, and a folder outside it. */
export function useAgent() {
  const workspace = useWorkspace();
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'archivist-agent-')));
  beforeEach(() => removeFile(workspace.kernel, SETTINGS_PATH));
  afterAll(() => rmSync(folder, { recursive: true }));

  const configure = (settings) => writeSettings(workspace.kernel, { ...defaultSettings(), ...settings });
  /** Gives the result, or `{ error }`. Unless told otherwise, the user agrees to everything. */
  const call = (name, args = {}, options = { confirm: async () => true }) =>
    callAsAgent(actionNamed(name), { kernel: workspace.kernel, caller: 'agent', local }, args, options).catch(
      (error) => ({ error: error.toJSON() }),
    );
  const refusal = async (...request) => (await call(...request)).error?.type;
  const operationCount = async () => (await workspace.call('recovery.list_operations')).total;
  return { workspace, folder, configure, call, refusal, operationCount };
}

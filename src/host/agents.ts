import { getFrontend } from 'siyuan';
import { toolsOf } from '../actions/tools';
import { catalog } from '../catalog';
import { tolerate } from '../common/errors';
import { type AgentRegistry, registerTools } from '../features/agents/built-in';
import { askUser, showSettings } from '../features/agents/ui/commands';
import type { Connection } from '../features/agents/ui/connection';
import { t } from '../features/agents/ui/strings';
import { absolutePath } from '../kernel/workspace';
import type { Shell } from './shell';

/** The desktop app's own port changes with each start. This one leads to the first workspace that is open. */
const FIXED_ADDRESS = 'http://127.0.0.1:6806';

/** Gives the function that opens the settings. */
export function addAgents(shell: Shell): () => void {
  const openSettings = async (): Promise<void> => showSettings(shell, catalog, await connectionOf(shell));
  shell.addCommand('agentSettings', t('settings'), openSettings);
  registerTools(shell.plugin as AgentRegistry, toolsOf(catalog), shell.context, (question) => askUser(shell, question));
  return () => shell.attempt(openSettings);
}

async function connectionOf({ plugin, context }: Shell): Promise<Connection> {
  const cli = `data/plugins/${plugin.name}/cli.cjs`;
  return {
    // A read-only kernel does not say where its workspace is.
    cliPath: (await absolutePath(context.kernel, cli).catch(tolerate('read_only'))) ?? `<workspace>/${cli}`,
    url: getFrontend().startsWith('desktop') ? FIXED_ADDRESS : location.origin,
    token: window.siyuan.config?.api.token ?? '',
  };
}

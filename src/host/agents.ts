import { getFrontend, Setting } from 'siyuan';
import { toolsOf } from '../actions/tools';
import { catalog } from '../catalog';
import { type AgentRegistry, registerTools } from '../features/agents/built-in';
import { askUser, showSettings } from '../features/agents/ui/commands';
import type { Connection } from '../features/agents/ui/connection';
import { t } from '../features/agents/ui/strings';
import type { Shell } from './shell';

/** The desktop app's own port changes with each start. This one leads to the first workspace that is open. */
const FIXED_ADDRESS = 'http://127.0.0.1:6806';

export function addAgents(shell: Shell): void {
  const { plugin } = shell;
  const openSettings = (): void => showSettings(shell, catalog, connectionOf(plugin.name));
  shell.addCommand('agentSettings', t('settings'), openSettings);
  // Having one is what gives the plugin its settings button.
  plugin.setting = new Setting({});
  plugin.openSetting = () => shell.attempt(openSettings);

  registerTools(plugin as AgentRegistry, toolsOf(catalog), shell.context, (question) => askUser(shell, question));
}

function connectionOf(pluginName: string): Connection {
  const { system, api } = window.siyuan.config ?? {};
  const separator = system?.os === 'windows' ? '\\' : '/';
  return {
    cliPath: [system?.dataDir, 'plugins', pluginName, 'cli.cjs'].join(separator),
    url: getFrontend().startsWith('desktop') ? FIXED_ADDRESS : location.origin,
    token: api?.token ?? '',
  };
}

import type { Plugin } from 'siyuan';
import { setLanguage } from '../ui/i18n';
import { addAgents } from './agents';
import { addAssets } from './assets';
import { addExports } from './exports';
import { addRecovery } from './recovery';
import type { loadScript } from './scripts';
import { Shell } from './shell';
import type { Slots } from './slots';
import { addTemplates } from './templates';
import { addTimeline } from './timeline';

// Built as `main.js`, which shares no state with `index.js`: all is handed in.

export interface Started {
  shell: Shell;
  openSettings: () => void;
}

export function start(plugin: Plugin, language: string, slots: Slots, load: typeof loadScript): Started {
  setLanguage(language);
  const shell = new Shell(plugin, slots);
  addTimeline(shell);
  addRecovery(shell);
  addAssets(shell);
  addTemplates(shell, () => load('editor.js'));
  addExports(shell);
  return { shell, openSettings: addAgents(shell) };
}

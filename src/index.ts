import { Plugin } from 'siyuan';
import { addAgents } from './host/agents';
import { addAssets } from './host/assets';
import { addExports } from './host/exports';
import { addRecovery } from './host/recovery';
import { Shell } from './host/shell';
import { addTemplates } from './host/templates';
import { addTimeline } from './host/timeline';
import { setLanguage } from './ui/i18n';
import { ICONS } from './ui/icons';

export default class Archivist extends Plugin {
  private shell: Shell | undefined;

  override onload(): void {
    setLanguage(window.siyuan.config?.lang ?? 'en');
    this.addIcons(ICONS);
    this.shell = new Shell(this);
    for (const add of [addTimeline, addRecovery, addAssets, addTemplates, addExports, addAgents]) add(this.shell);
  }

  override onunload(): void {
    this.shell?.dispose();
  }
}

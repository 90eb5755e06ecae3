import { Plugin } from 'siyuan';
import { addRecovery } from './host/recovery';
import { Shell } from './host/shell';
import { addTimeline } from './host/timeline';
import { setLanguage } from './ui/i18n';
import { ICONS } from './ui/icons';

export default class Archivist extends Plugin {
  private shell: Shell | undefined;

  override onload(): void {
    setLanguage(window.siyuan.config?.lang ?? 'en');
    this.addIcons(ICONS);
    this.shell = new Shell(this);
    addTimeline(this.shell);
    addRecovery(this.shell);
  }

  override onunload(): void {
    this.shell?.dispose();
  }
}

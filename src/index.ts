import * as siyuan from 'siyuan';
import type * as main from './host/main';
import { loadScript } from './host/scripts';
import { Slots } from './host/slots';
import { setLanguage, t } from './ui/i18n';
import { ICONS } from './ui/icons';

/** `main.js` is wrapped in a function, as SiYuan wraps this file, so that each start of the plugin is a fresh one. */
interface Main {
  default: (require: () => typeof siyuan) => typeof main;
}

const language = window.siyuan.config?.lang ?? 'en';

/** SiYuan's start waits for this file, so it only reserves our places. All else is loaded once the window is up. */
export default class Archivist extends siyuan.Plugin {
  private slots!: Slots;
  private starting: Promise<void> | undefined;
  private started: main.Started | undefined;
  private unloaded = false;

  override onload(): void {
    setLanguage(language);
    this.addIcons(ICONS);
    this.slots = new Slots(this);
  }

  override onLayoutReady(): void {
    this.starting ??= this.start().catch((error: unknown) => {
      siyuan.showMessage(t('notLoaded'), 0, 'error');
      throw error;
    });
  }

  override openSetting(): void {
    void this.starting?.then(() => this.started?.openSettings());
  }

  /** By default SiYuan reloads a plugin whose storage was synced, which closes its tabs. We read ours at each use. */
  override onDataChanged(): void {
    return;
  }

  override onunload(): void {
    this.unloaded = true;
    this.slots.closeTabs();
    this.started?.shell.dispose();
  }

  private async start(): Promise<void> {
    const { default: evaluate } = await loadScript<Main>('main.js');
    if (!this.unloaded) this.started = evaluate(() => siyuan).start(this, language, this.slots, loadScript);
  }
}

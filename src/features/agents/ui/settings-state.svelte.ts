import { defaultSettings, readSettings, type Settings, writeSettings } from '../../../actions/settings';
import type { Kernel } from '../../../kernel/client';
import { listNotebooks, type Notebook } from '../../../kernel/notebooks';
import { explainReadOnly } from '../../../kernel/system';
import { showError } from '../../../ui/perform';

/** The settings as the page shows them. Each change is saved at once. */
export class SettingsState {
  settings = $state<Settings>();
  notebooks = $state.raw<Notebook[]>([]);
  error = $state.raw<unknown>();
  private saving = Promise.resolve();

  constructor(private readonly kernel: Kernel) {}

  async load(): Promise<void> {
    try {
      [this.settings, this.notebooks] = await Promise.all([readSettings(this.kernel), listNotebooks(this.kernel)]);
      this.error = undefined;
    } catch (error) {
      this.error = error;
    }
  }

  /** Made on the file as it is now, since another window may have changed something else. */
  change(edit: (settings: Settings) => unknown): void {
    if (this.settings) edit(this.settings);
    const save = async (): Promise<void> => {
      const settings = await readSettings(this.kernel);
      edit(settings);
      await this.write(settings);
    };
    this.saving = this.saving.then(save).catch((error: unknown) => {
      // The page must not show a restriction that does not hold.
      showError(error);
      return this.load();
    });
  }

  async reset(): Promise<void> {
    await this.write(defaultSettings());
    await this.load();
  }

  private write(settings: Settings): Promise<void> {
    return writeSettings(this.kernel, settings).catch((error: unknown) => explainReadOnly(this.kernel, error));
  }
}

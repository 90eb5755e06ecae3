import { tolerate } from '../../../common/errors';
import type { Host } from '../../../ui/host';
import { announce, showError } from '../../../ui/perform';
import { createTemplate, updateTemplate } from '../actions';
import { nameOf } from '../paths';
import { openTemplate, type Template } from '../store';
import { t, worded } from './strings';
import type { Unsaved } from './unsaved.svelte';

/** One template in the editor: its file as last seen, and the unsaved text on top of that. */
export class Editing {
  /** Absent if there is no such file. */
  saved = $state.raw<Template>();
  loaded = $state(false);
  error = $state.raw<unknown>();
  saving = $state(false);

  /** Counts reads and saves, so that a read which either has overtaken is dropped. */
  private turn = 0;

  constructor(
    private readonly host: Host,
    private readonly unsaved: Unsaved,
    readonly path: string,
  ) {}

  get draft(): Template | undefined {
    return this.unsaved.drafts.get(this.path);
  }

  get text(): string {
    return (this.draft ?? this.saved)?.text ?? '';
  }

  /** Whether the file was changed or deleted elsewhere since the editing began. */
  get conflict(): boolean {
    return this.draft !== undefined && this.draft.revision !== this.saved?.revision;
  }

  readonly reload = async (): Promise<void> => {
    if (this.saving) return;
    const turn = ++this.turn;
    try {
      const saved = await openTemplate(this.host.context.kernel, this.path).catch(tolerate('template_not_found'));
      if (turn !== this.turn) return;
      [this.saved, this.loaded, this.error] = [saved, true, undefined];
      if (this.draft) this.edit(this.text);
    } catch (error) {
      if (turn === this.turn) this.error = error;
    }
  };

  edit(text: string, revision = (this.draft ?? this.saved)?.revision ?? ''): void {
    this.unsaved.set(this.path, text === this.saved?.text ? undefined : { path: this.path, text, revision });
  }

  discard(): void {
    this.unsaved.set(this.path, undefined);
  }

  /** `overwrite` gives up what was changed elsewhere, as far as it has been seen here. */
  async save(overwrite = false): Promise<void> {
    const { draft, saved, path, host } = this;
    if (!draft || this.saving) return;
    const request = { path, markdown: draft.text };
    this.saving = true;
    this.turn++;
    try {
      const revision = overwrite ? saved?.revision : draft.revision;
      const outcome = await worded(
        saved ? updateTemplate.run(host.context, { ...request, revision }) : createTemplate.run(host.context, request),
      );
      // More may have been typed meanwhile.
      const { text } = this;
      this.saved = { path, text: draft.text, revision: outcome.revision };
      this.edit(text, outcome.revision);
      announce(host, outcome, t('saved', { name: nameOf(path) }));
    } catch (error) {
      showError(error);
      this.saving = false;
      // The file may have been changed, deleted or created elsewhere.
      await this.reload();
    } finally {
      this.saving = false;
    }
  }
}

import type { Host, OpenDocument, View } from '../../../ui/host';
import type { Answers } from '../language/answers';
import { renderTemplate } from '../render';
import type { Template } from '../store';
import CreateDialog from './CreateDialog.svelte';
import Manager from './Manager.svelte';
import Picker from './Picker.svelte';
import SaveDocumentDialog from './SaveDocumentDialog.svelte';
import { t } from './strings';

export const templatesView: View<object> = {
  type: 'templates',
  icon: 'iconArchivist',
  component: (internals) => Manager(internals, {}),
  title: () => t('templates'),
};

/** A place in an editor. */
export interface Cursor {
  documentId: string;
  /** Throws if there is no inserting there any more. Asked before rendering, which may copy databases. */
  assertOpen: () => void;
  insert: (dom: string) => void;
}

export function askToInsert(host: Host, cursor: Cursor): void {
  const { documentId } = cursor;
  const use = async ({ text }: Template, answers: Answers): Promise<void> => {
    cursor.assertOpen();
    cursor.insert(await renderTemplate(host.context.kernel, text, { id: documentId, preview: false }, answers));
  };
  host.showDialog(t('insertTemplate'), Picker, { documentId, submitLabel: t('insert'), use });
}

export function askToCreateDocument(host: Host): void {
  host.showDialog(t('createDocument'), CreateDialog, { open: host.openDocument() });
}

export function askToSaveDocument(host: Host, source: OpenDocument | undefined): void {
  host.showDialog(t('saveDocument'), SaveDocumentDialog, { source });
}

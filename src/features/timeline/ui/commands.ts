import { sameDocument } from '../../../blocks/diff';
import { tolerate } from '../../../common/errors';
import { readDocument } from '../../../kernel/documents';
import { flush } from '../../../kernel/system';
import type { Host } from '../../../ui/host';
import { overlays } from '../../../ui/overlay-state.svelte';
import { listVersions } from '../../../versions/list';
import { readVersion } from '../../../versions/read';
import { isNamed } from '../../../versions/version';
import SaveDialog from './SaveDialog.svelte';
import { t } from './strings';

export function askToSave(host: Host): void {
  host.showDialog(t('save'), SaveDialog, { open: host.openDocument() });
}

/** The last version is the newest that has a name or differs: an automatic copy of the present would show nothing. */
export async function compareWithLast(host: Host): Promise<void> {
  const { kernel } = host.context;
  const open = host.openDocument();
  if (!open) return overlays.show({ text: t('noDocument') });
  const [live, { versions }] = await Promise.all([
    flush(kernel).then(() => readDocument(kernel, open.id)),
    listVersions(kernel, open.id),
  ]);
  for (const version of versions) {
    const past = await readVersion(kernel, open.id, version.tag).catch(
      tolerate('not_in_version', 'version_missing', 'version_damaged'),
    );
    if (past && (isNamed(version) || !sameDocument(past.root, live.root)))
      return host.showComparison(open.id, version.tag);
  }
  overlays.show({ text: t('noEarlierVersion') });
}

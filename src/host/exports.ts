import * as siyuan from 'siyuan';
import { randomHex } from '../common/bytes';
import { EXPORT_FOLDER } from '../features/exports/resources';
import { ExportCommands } from '../features/exports/ui/commands';
import { type Desk, downloadInBrowser } from '../features/exports/ui/desk';
import { t } from '../features/exports/ui/strings';
import type { Kernel } from '../kernel/client';
import { writeFile } from '../kernel/files';
import { desktopRequire, type Shell } from './shell';

interface Electron {
  dialog: { showOpenDialog: (options: object) => Promise<{ filePaths: string[] }> };
  shell: { openPath: (path: string) => Promise<string>; showItemInFolder: (path: string) => void };
}

export function addExports(shell: Shell): void {
  const commands = new ExportCommands(shell, deskOf(shell.context.kernel));
  for (const [name, label, run] of commands.palette()) shell.addCommand(name, label, run);

  const item = (icon: string, label: string, run: () => unknown): siyuan.IMenu => ({
    icon,
    label,
    click: () => shell.attempt(run),
  });
  const assetsItem = (ids: string[]): siyuan.IMenu =>
    item('iconImage', t('exportAssets'), () => commands.exportAssets(ids));
  const documentItems = (id: string): siyuan.IMenu[] => [
    item('iconMarkdown', t('copy'), () => commands.copy(id)),
    item('iconUpload', t('extract'), () => commands.extract(id)),
    assetsItem([id]),
  ];
  const { eventBus } = shell.plugin;
  eventBus.on('click-editortitleicon', ({ detail }) => {
    for (const entry of documentItems(detail.data.rootID)) detail.menu.addItem(entry);
  });
  eventBus.on('open-menu-doctree', ({ detail: { type, elements, menu } }) => {
    const notebook = elements[0]?.closest<HTMLElement>('[data-url]')?.dataset.url;
    const ids = [...elements].flatMap(({ dataset }) => (dataset.type === 'navigation-file' && dataset.nodeId) || []);
    const [first] = ids;
    if (type === 'notebook' && notebook) menu.addItem(item('iconFolder', t('mirror'), () => commands.mirror(notebook)));
    else if (type === 'doc' && first) for (const entry of documentItems(first)) menu.addItem(entry);
    else if (first) menu.addItem(assetsItem(ids));
  });
}

function deskOf(kernel: Kernel): Desk {
  const require = desktopRequire;
  if (!require) return { download: siyuan.getFrontend() === 'mobile' ? downloadInApp(kernel) : downloadInBrowser };
  const electron = (): Electron => require('@electron/remote') as Electron;
  return {
    download: downloadInBrowser,
    async pickFolder(defaultPath) {
      const properties = ['openDirectory', 'createDirectory'];
      return (await electron().dialog.showOpenDialog({ defaultPath, properties })).filePaths[0];
    },
    reveal: (path, kind) => void electron().shell[kind === 'file' ? 'showItemInFolder' : 'openPath'](path),
  };
}

/** The mobile apps cannot download a blob. They save what the kernel serves from its export folder. */
function downloadInApp(kernel: Kernel): Desk['download'] {
  const { saveExportFile } = siyuan as unknown as { saveExportFile: (uri: string) => Promise<void> };
  return async (name, content) => {
    const file = `${randomHex(8)}-${name}`;
    await writeFile(kernel, `${EXPORT_FOLDER}/${file}`, new Uint8Array(await content.arrayBuffer()));
    await saveExportFile(`/export/${encodeURIComponent(file)}`);
  };
}

import type { IMenu } from 'siyuan';
import { recoveryView } from '../features/recovery/ui/view';
import { askToSave, compareWithLast } from '../features/timeline/ui/commands';
import Dock from '../features/timeline/ui/Dock.svelte';
import { t } from '../features/timeline/ui/strings';
import { blockHistoryView, comparisonView } from '../features/timeline/ui/view';
import { giveKeyboard } from './keyboard';
import type { Shell } from './shell';
import { DOCK } from './slots';

export function addTimeline(shell: Shell): void {
  const onrecovery = (): void => shell.showView(recoveryView, {});
  const { plugin } = shell;
  let removeDock: (() => void) | undefined;
  shell.slots.fill(DOCK, ({ element }) => {
    removeDock?.();
    element.replaceChildren();
    removeDock = shell.mounts.add(element, Dock, { docked: !shell.isMobile, onrecovery }).remove;
    return removeDock;
  });
  shell.addView(comparisonView);
  shell.addView(blockHistoryView);
  shell.on('switched', () => {
    const open = shell.openDocument();
    if (open) shell.retitleView(comparisonView, { documentId: open.id, tag: '', title: open.title });
  });

  shell.addCommand('openTimeline', t('openTimeline'), () => showTimeline(shell, onrecovery));
  shell.addCommand('saveVersion', t('save'), () => askToSave(shell));
  shell.addCommand('compareWithLast', t('compareWithLast'), () => compareWithLast(shell));

  const menuItem = (documentId: string): IMenu => ({
    icon: 'iconArchivist',
    label: t('timeline'),
    click() {
      if (shell.openDocument()?.id !== documentId) shell.showBlock(documentId);
      showTimeline(shell, onrecovery);
    },
  });
  plugin.eventBus.on('click-editortitleicon', ({ detail }) => detail.menu.addItem(menuItem(detail.data.rootID)));
  plugin.eventBus.on('click-blockicon', ({ detail: { menu, blockElements } }) => {
    const id = blockElements.length === 1 ? blockElements[0]?.dataset.nodeId : undefined;
    if (id)
      menu.addItem({
        icon: 'iconArchivist',
        label: t('blockHistory'),
        click: () => shell.showView(blockHistoryView, { id }),
      });
  });
  plugin.eventBus.on('open-menu-doctree', ({ detail }) => {
    const id = detail.elements[0]?.dataset.nodeId;
    if (detail.type === 'doc' && id) detail.menu.addItem(menuItem(id));
  });
}

/** Mobile and detached windows have no dock to open. */
function showTimeline(shell: Shell, onrecovery: () => void): void {
  const button = document.querySelector<HTMLElement>(`.dock__item[data-type="${shell.plugin.name}${DOCK}"]`);
  if (!button) return shell.showPanel(t('timeline'), Dock, { onrecovery });
  if (!button.classList.contains('dock__item--active')) button.click();
  giveKeyboard(document.querySelector<HTMLElement>('.archivist-dock'));
}

import type { IMenu } from 'siyuan';
import { askToSave, compareWithLast } from '../features/timeline/ui/commands';
import Dock from '../features/timeline/ui/Dock.svelte';
import { t } from '../features/timeline/ui/strings';
import { comparisonView } from '../features/timeline/ui/view';
import type { Shell } from './shell';

const DOCK = 'timeline';

export function addTimeline(shell: Shell): void {
  const { plugin } = shell;
  let removeDock: (() => void) | undefined;
  plugin.addDock({
    type: DOCK,
    data: {},
    config: { position: 'RightTop', size: { width: 280, height: 0 }, icon: 'iconArchivist', title: t('timeline') },
    init() {
      removeDock?.();
      this.element.replaceChildren();
      removeDock = shell.mounts.add(this.element, Dock, { docked: !shell.isMobile }).remove;
    },
    destroy: () => removeDock?.(),
  });
  shell.addView(comparisonView);

  shell.addCommand('openTimeline', t('openTimeline'), () => showTimeline(shell));
  shell.addCommand('saveVersion', t('save'), () => askToSave(shell));
  shell.addCommand('compareWithLast', t('compareWithLast'), () => compareWithLast(shell));

  const menuItem = (documentId: string): IMenu => ({
    icon: 'iconArchivist',
    label: t('timeline'),
    click() {
      if (shell.openDocument()?.id !== documentId) shell.showBlock(documentId);
      showTimeline(shell);
    },
  });
  plugin.eventBus.on('click-editortitleicon', ({ detail }) => detail.menu.addItem(menuItem(detail.data.rootID)));
  plugin.eventBus.on('open-menu-doctree', ({ detail }) => {
    const id = detail.elements[0]?.dataset.nodeId;
    if (detail.type === 'doc' && id) detail.menu.addItem(menuItem(id));
  });
}

/** Mobile and detached windows have no dock to open. */
function showTimeline(shell: Shell): void {
  const button = document.querySelector<HTMLElement>(`.dock__item[data-type="${shell.plugin.name}${DOCK}"]`);
  if (!button) shell.showPanel(t('timeline'), Dock, {});
  else if (!button.classList.contains('dock__item--active')) button.click();
}

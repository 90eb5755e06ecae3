import type { IMenu } from 'siyuan';
import { t } from '../features/assets/ui/strings';
import { assetView } from '../features/assets/ui/view';
import { assetPathOf } from '../references/spelling';
import type { Shell } from './shell';

export function addAssets(shell: Shell): void {
  shell.addView(assetView);
  shell.addCommand('auditAssets', t('openAudit'), () => shell.showView(assetView, {}));

  const offer = (menu: { addItem: (item: IMenu) => void }, address = ''): void => {
    if (!assetPathOf(address)) return;
    menu.addItem({
      icon: assetView.icon,
      label: t('showInAudit'),
      click: () => shell.showView(assetView, { address }),
    });
  };
  const { eventBus } = shell.plugin;
  eventBus.on('open-menu-image', ({ detail }) => offer(detail.menu, detail.element.querySelector('img')?.dataset.src));
  eventBus.on('open-menu-link', ({ detail }) => offer(detail.menu, detail.element.dataset.href));
  eventBus.on('open-menu-fileannotationref', ({ detail }) => offer(detail.menu, detail.element.dataset.id));
}

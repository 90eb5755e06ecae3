import { t } from '../../../src/features/assets/ui/strings';
import { assetView } from '../../../src/features/assets/ui/view';
import type { DemoCommand, DemoHost } from '../host.svelte';

export const commands = (host: DemoHost): DemoCommand[] => [[t('openAudit'), () => host.showView(assetView, {})]];

import { templatesView } from '../../../src/features/templates/ui/commands';
import { setPlatform } from '../../../src/features/templates/ui/platform';
import { t } from '../../../src/features/templates/ui/strings';
import type { DemoCommand, DemoHost } from '../host.svelte';

setPlatform({ loadEditor: () => import('../../../src/features/templates/editor/index'), renders: false });

export const commands = (host: DemoHost): DemoCommand[] => [[t('templates'), () => host.showView(templatesView, {})]];

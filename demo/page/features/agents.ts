import { catalog } from '../../../src/catalog';
import { showSettings } from '../../../src/features/agents/ui/commands';
import { t } from '../../../src/features/agents/ui/strings';
import type { DemoCommand, DemoHost } from '../host.svelte';

/** The page is not told the stand-in's own address and token. `npm start` prints them. */
const connection = { cliPath: '<this clone>/dist/cli.cjs', url: '<SIYUAN_API_URL>', token: '<SIYUAN_TOKEN>' };

export const commands = (host: DemoHost): DemoCommand[] => [
  [t('settings'), () => showSettings(host, catalog, connection)],
];

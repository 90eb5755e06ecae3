import { ExportCommands } from '../../../src/features/exports/ui/commands';
import { downloadInBrowser } from '../../../src/features/exports/ui/desk';
import type { DemoCommand, DemoHost } from '../host.svelte';

export const commands = (host: DemoHost): DemoCommand[] =>
  new ExportCommands(host, { download: downloadInBrowser }).palette().map(([, label, run]) => [label, run]);

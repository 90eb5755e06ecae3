import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const NAME = 'siyuan-plugins-mcp-sisyphus';

/** Its CLI wants its plugin in the workspace, and leave to use the notebook. `cli` is `<checkout>/cli/dist/cli.cjs`. */
export function installSisyphus(cli: string, workspace: string, notebook: string): void {
  cpSync(join(cli, '../../../dist'), join(workspace, 'data/plugins', NAME), { recursive: true });
  const storage = join(workspace, 'data/storage/petal', NAME);
  mkdirSync(storage, { recursive: true });
  writeFileSync(join(storage, 'notebookPermissions'), JSON.stringify({ [notebook]: 'rwd' }));
}
